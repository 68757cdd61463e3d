/** Who can open a link: only this machine, only its network, or anyone. */
type Reach = 'machine' | 'network' | 'anywhere';

const MACHINE = /^(.+\.)?localhost$|^127(\.\d+){3}$|^0\.0\.0\.0$|^\[::1?\]$/;
const PRIVATE_V4 =
  /^(10\.\d+|192\.168|172\.(1[6-9]|2\d|3[01])|169\.254|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))(\.\d+){2}$/;
const PRIVATE_V6 = /^\[(f[cd]..|fe[89ab].):/;
const PRIVATE_NAME = /^[^.[]+$|\.(local|lan|home|internal|test|home\.arpa)$/;

export function reachOf(url: string): Reach {
  const { hostname } = new URL(url);
  if (MACHINE.test(hostname)) return 'machine';
  return [PRIVATE_V4, PRIVATE_V6, PRIVATE_NAME].some((pattern) => pattern.test(hostname)) ? 'network' : 'anywhere';
}
