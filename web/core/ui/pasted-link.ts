/** A link's path without the punctuation that followed it in a message, which some apps take for part of it. */
export function withoutPunctuation(path: string): string {
  let end = path.length;
  while (end > 0 && ".,;:!)]'".includes(path[end - 1])) end--;
  return path.slice(0, end);
}
