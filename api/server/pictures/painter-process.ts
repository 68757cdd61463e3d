import { drawPicture } from './draw.ts';
import type { Subject } from './picture.ts';

process.on('message', (subject: Subject) => process.send?.(drawPicture(subject)));
