import { chooseAction } from '../../../shared-sim/index.ts';

export type Question = Parameters<typeof chooseAction>;

addEventListener('message', ({ data, ports }: MessageEvent<Question>) => ports[0].postMessage(chooseAction(...data)));
