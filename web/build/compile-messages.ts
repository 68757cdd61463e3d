import compile from 'icu-minify/compile';
import { type Plugin, parseSync, Visitor } from 'vite';

const COMPILER = 'icu-minify/compile';
const READER = '\0compiled-message';

/** In braces, so that it is still seen to be a message with placeholders. */
const compiled = (source: string): string => (source.includes('{') ? JSON.stringify({ icu: compile(source) }) : source);

function compileCalls(code: string, id: string): string {
  const edits: { start: number; end: number; value: string }[] = [];
  let callEnd = 0;
  new Visitor({
    CallExpression({ callee, end }): void {
      if (callee.type === 'Identifier' && callee.name === 'messages') callEnd = end;
    },
    // Those that the server says too are declared apart from their call.
    VariableDeclarator({ id: name, end }): void {
      if (name.type === 'Identifier' && name.name.endsWith('_TEXT')) callEnd = end;
    },
    TemplateLiteral({ end }): void {
      if (end < callEnd) throw new Error(`${id}: a message must be a plain string, or it cannot be compiled.`);
    },
    Literal({ start, end, value }): void {
      if (end < callEnd && typeof value === 'string') edits.push({ start, end, value });
    },
  }).visit(parseSync(id, code).program);
  return edits.reduceRight(
    (done, { start, end, value }) => done.slice(0, start) + JSON.stringify(compiled(value)) + done.slice(end),
    code,
  );
}

/** Parses every message as the app is built. The parser is larger than all of the first screen's text. */
export function compileMessages(): Plugin {
  return {
    name: 'compile-messages',
    apply: 'build',
    enforce: 'pre',
    resolveId: (source) => (source === COMPILER ? READER : null),
    load: (id) => (id === READER ? `export default (text) => (text[0] === '{' ? JSON.parse(text).icu : text);` : null),
    transform: {
      filter: { id: /\/(web\/core\/text\/|common\/(translations\/|[\w-]+-text\.ts))/ },
      handler(code, id): string {
        if (!id.includes('.json')) return compileCalls(code, id);
        return JSON.stringify(JSON.parse(code), (_, value) => (typeof value === 'string' ? compiled(value) : value));
      },
    },
  };
}
