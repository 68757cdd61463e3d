import type { Site } from '../../api/admin/schemas.ts';
import { appClient } from './network/app-client.ts';

let asked: Promise<Site> | undefined;

/** What the operator says of this server. Once it has been heard, it is not asked for again. */
export function readSite(retries = 0): Promise<Site> {
  asked ??= appClient(null)
    .request('GET', '/api/site', { retries })
    .catch((error) => {
      asked = undefined;
      throw error;
    });
  return asked;
}
