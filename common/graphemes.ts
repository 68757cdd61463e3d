/** Each step of a segmenter costs as much as all the text that it was given, so it is given a little at a time. */
const WINDOW = 128;

/** A text's characters as a reader would count them, in time that grows only with what is read. */
export function* graphemesOf(text: string, segmenter: Intl.Segmenter): Generator<string> {
  for (let start = 0, size = WINDOW; start < text.length; ) {
    // Never between the halves of a code point.
    const end = start + size + Number((text.codePointAt(start + size - 1) ?? 0) > 0xffff);
    const from = start;
    for (const { segment } of segmenter.segment(text.slice(start, end))) {
      // The last may go on beyond the window.
      if (start + segment.length === end && end < text.length) break;
      start += segment.length;
      yield segment;
      if (size > WINDOW) break;
    }
    size = start === from ? size * 2 : WINDOW;
  }
}
