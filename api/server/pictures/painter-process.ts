import { serveJobs } from '../../core/fair/serve-jobs.ts';
import { drawPicture } from './draw.ts';

const jobs = { drawPicture };
export type PainterJobs = typeof jobs;

serveJobs(jobs);
