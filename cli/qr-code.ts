import QRCode from 'qrcode';

export function qrCode(url: string): Promise<string> {
  return QRCode.toString(url, { type: process.stdout.isTTY ? 'terminal' : 'utf8', small: true });
}
