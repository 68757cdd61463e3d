import { isSeatOnly } from './identity.ts';
import { hiddenByHost } from './place.ts';

/** A host app may have its own way of doing these, and a seat that a link gave may do none of them. */
export const isOffered = (feature: 'block' | 'report' | 'watch'): boolean =>
  !isSeatOnly() && !hiddenByHost.includes(feature);
