// Calls between browser contexts, with a fake microphone and no packet that leaves 127.0.0.1.
import { networkInterfaces } from 'node:os';
import type { Browser, BrowserContext, Page } from 'playwright-core';
import { launchBrowser } from '../../../harness/browser.ts';

declare global {
  var calls: { connections: RTCPeerConnection[]; microphones: MediaStream[]; losesCandidates: boolean };
}

export type Heard = { bytes: number; energy: number };

export function launchCallingBrowser(): Promise<Browser> {
  const hasNetwork = Object.values(networkInterfaces()).some((addresses) => addresses?.some((each) => !each.internal));
  return launchBrowser([
    '--use-fake-device-for-media-stream',
    '--allow-loopback-in-peer-connection',
    // One unbound port in place of one for each interface, so that what is sent to 127.0.0.1 also comes from there.
    ...(hasNetwork ? ['--force-webrtc-ip-handling-policy=default_public_and_private_interfaces'] : []),
    ...(hasNetwork ? ['--webrtc-ip-handling-policy=default_public_and_private_interfaces'] : []),
  ]);
}

/** Notes each microphone and connection that a page opens, and lets a connection learn of no address but 127.0.0.1. */
export async function confineCalls(context: BrowserContext, { relayed = false } = {}): Promise<void> {
  await context.addInitScript((isRelayed) => {
    globalThis.calls = { connections: [], microphones: [], losesCandidates: false };
    globalThis.RTCPeerConnection = class extends RTCPeerConnection {
      constructor(configuration: RTCConfiguration) {
        super({ ...configuration, ...(isRelayed ? { iceTransportPolicy: 'relay' } : { iceServers: [] }) });
        calls.connections.push(this);
      }
      override async addIceCandidate(init: RTCIceCandidateInit): Promise<void> {
        const candidate = init.candidate?.replace(/ udp (\d+) [\d.]+ /, ' udp $1 127.0.0.1 ') ?? '';
        if (calls.losesCandidates || !/ udp \d+ 127\.0\.0\.1 /.test(candidate)) return;
        await super.addIceCandidate({ ...init, candidate });
      }
      override setRemoteDescription({ type, sdp }: RTCSessionDescriptionInit): Promise<void> {
        return super.setRemoteDescription({ type, sdp: sdp?.replace(/^a=candidate:.*\r\n/gm, '') });
      }
    };
    const { mediaDevices } = navigator;
    if (!mediaDevices) return;
    const open = mediaDevices.getUserMedia.bind(mediaDevices);
    mediaDevices.getUserMedia = async (constraints) => {
      calls.microphones.push(await open(constraints));
      return calls.microphones[calls.microphones.length - 1];
    };
  }, relayed);
}

/** The audio that has arrived on each of a page's open connections. */
export function heardOn(page: Page): Promise<Heard[]> {
  return page.evaluate(() => {
    const open = calls.connections.filter(({ connectionState }) => connectionState === 'connected');
    return Promise.all(
      open.map(async (connection) => {
        const reports = [...(await connection.getStats()).values()];
        const audio = reports.find(({ type }) => type === 'inbound-rtp');
        return { bytes: audio?.bytesReceived ?? 0, energy: audio?.totalAudioEnergy ?? 0 };
      }),
    );
  });
}

/** What has become of each microphone that a page has opened. */
export function microphonesOn(page: Page): Promise<('on' | 'muted' | 'closed')[]> {
  return page.evaluate(() =>
    calls.microphones.map((stream) => {
      const [{ readyState, enabled }] = stream.getAudioTracks();
      if (readyState === 'ended') return 'closed';
      return enabled ? 'on' : 'muted';
    }),
  );
}
