/** Why this browser cannot be notified, whatever the player taps here. */
export type Obstacle = 'insecure' | 'not-installed' | 'unsupported' | 'denied';

/** An iPad says that it is a Mac, but no Mac has a touch screen. */
function isAppleHandheld(): boolean {
  const { userAgent, maxTouchPoints } = navigator;
  return /iPhone|iPad|iPod/.test(userAgent) || (/Macintosh/.test(userAgent) && maxTouchPoints > 1);
}

export function isInstalled(): boolean {
  return matchMedia('(display-mode: standalone)').matches || ('standalone' in navigator && !!navigator.standalone);
}

export function findObstacle(): Obstacle | null {
  if (!isSecureContext) return 'insecure';
  if (isAppleHandheld() && !isInstalled()) return 'not-installed';
  if (!(navigator.serviceWorker && 'PushManager' in globalThis && 'Notification' in globalThis)) return 'unsupported';
  return Notification.permission === 'denied' ? 'denied' : null;
}
