const GOOGLE = ['fcm.googleapis.com', 'jmt17.google.com'];
const PUSH_SERVICES = [...GOOGLE, 'updates.push.services.mozilla.com'];
const PUSH_DOMAINS = ['.push.apple.com', '.notify.windows.com'];

/** A stranger supplies the endpoint and we POST to it, so it may only be a browser's push service. Null if it is not. */
export function parseEndpoint(endpoint: string, alsoAllowed: string[]): URL | null {
  const url = URL.parse(endpoint);
  if (!url || /[\s\p{Cc}\p{Cs}]/u.test(endpoint)) return null;
  if (url.username || url.password || !/^https?:$/.test(url.protocol)) return null;
  if (alsoAllowed.includes(url.origin)) return url;
  const known = PUSH_SERVICES.includes(url.host) || PUSH_DOMAINS.some((domain) => url.host.endsWith(domain));
  return known && url.protocol === 'https:' ? url : null;
}

/** One name for all of a service's hosts, or whoever made up many hosts would get many shares of the outbox's worker. */
export function serviceOf({ host, origin }: URL): string {
  return PUSH_DOMAINS.find((domain) => host.endsWith(domain))?.slice(1) ?? origin;
}

/**
 * With a topic, a newer push replaces one that the service has not yet delivered. But Google keeps only four topics for
 * a phone that is offline, and would lose a fifth match's turn. There the tag does the replacing, on the phone.
 */
export function topicHeader({ host }: URL, tag: string): { Topic?: string } {
  return GOOGLE.includes(host) ? {} : { Topic: tag.replaceAll('-', '') };
}
