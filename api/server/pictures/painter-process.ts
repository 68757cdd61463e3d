import { constants, setPriority } from 'node:os';
import { drawPicture } from './draw.ts';
import type { Subject } from './picture.ts';

setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
process.on('message', (subject: Subject) => process.send?.(drawPicture(subject)));
