/** Hands an address to the browser's own download. With no file name, the server's is used. */
export function download(href: string, fileName = ''): void {
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
}
