const MOST_LINE_CHARACTERS = 16 * 1024 * 1024;

export class BadLine extends Error {
  constructor(number: number, fault: string) {
    super(`line ${number} ${fault}`);
  }
}

export const toJsonLine = (value: unknown): string => `${JSON.stringify(value)}\n`;

/** Reads one JSON value from each line that is not blank. */
export async function* readJsonLines(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<unknown> {
  const decoder = new TextDecoder();
  let number = 0;
  let rest = '';

  function* parse(line: string, fault: string): Generator<unknown> {
    number++;
    if (line.trim() === '') return;
    let value: unknown;
    try {
      value = JSON.parse(line);
    } catch {
      throw new BadLine(number, fault);
    }
    yield value;
  }

  for await (const chunk of chunks) {
    const lines = decoder.decode(chunk, { stream: true }).split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    for (const line of lines) yield* parse(line, 'is not JSON');
    if (rest.length > MOST_LINE_CHARACTERS) throw new BadLine(number + 1, 'is too long');
  }
  yield* parse(rest, 'is cut short');
}
