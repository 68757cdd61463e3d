import { serveJobs } from '../../core/fair/serve-jobs.ts';
import { drawPicture } from './draw.ts';
import type { PainterJobs } from './picture.ts';

serveJobs({ drawPicture } satisfies PainterJobs);
