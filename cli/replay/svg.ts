const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** Markup that is already well formed. A plain string, by contrast, is always escaped. */
export type Markup = { readonly xml: string };

export type Attributes = Record<string, string | number>;

function escaped(text: string | number): string {
  return String(text).replace(/[&<>"]/g, (character) => ENTITIES[character]);
}

export function element(name: string, attributes: Attributes, content: string | Markup[] = []): Markup {
  const opening = [name, ...Object.entries(attributes).map(([key, value]) => `${key}="${escaped(value)}"`)].join(' ');
  if (typeof content === 'string') return { xml: `<${opening}>${escaped(content)}</${name}>` };
  if (content.length === 0) return { xml: `<${opening}/>` };
  return { xml: [`<${opening}>`, ...content.map(({ xml }) => xml), `</${name}>`].join('\n') };
}
