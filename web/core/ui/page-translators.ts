// A browser's page translation swaps each text node for a <font>. Preact goes on writing to the node that it made, so
// the words on screen would freeze. Here that node stays in the page, empty, until Preact next touches it.

/** By parent: the text nodes that a translation stands in for, and what they said. */
const translated = new WeakMap<Node, Map<Text, string>>();

const isFont = (node: Node): boolean => node.nodeName === 'FONT';

function keepEmptied(parent: Node, text: Text, next: Node | null): void {
  translated.set(parent, (translated.get(parent) ?? new Map()).set(text, text.data));
  text.data = '';
  parent.insertBefore(text, next?.parentNode === parent ? next : null);
}

/** The browser then translates the new words. */
function showOriginal(parent: Node, rewritten: Set<Node>): void {
  const texts = translated.get(parent);
  if (!texts) return;
  translated.delete(parent);
  for (const font of [...parent.childNodes].filter(isFont)) font.remove();
  for (const [text, words] of texts) if (!rewritten.has(text)) text.data = words;
}

export function toleratePageTranslators(): void {
  const observer = new MutationObserver((records) => {
    const swapped = new Set(
      records.filter(({ addedNodes }) => [...addedNodes].some(isFont)).map(({ target }) => target),
    );
    const touched = new Set(records.map(({ target }) => target));
    // Newest first, so that each node's neighbour is back before it is.
    for (const { type, target, removedNodes, nextSibling } of records.reverse()) {
      if (!swapped.has(target)) showOriginal(type === 'childList' ? target : (target.parentNode ?? target), touched);
      else
        for (const node of removedNodes)
          if (node instanceof Text && !node.parentNode) keepEmptied(target, node, nextSibling);
    }
    observer.takeRecords();
  });
  observer.observe(document.body, { subtree: true, childList: true, characterData: true });
}
