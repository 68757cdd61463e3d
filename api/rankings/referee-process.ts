import { dailyBoard } from '../../shared-sim/internal.ts';
import { serveJobs } from '../core/fair/serve-jobs.ts';
import { faultInWin } from './check-win.ts';
import { scoreAttempt } from './score-attempt.ts';

const jobs = { dailyBoard, faultInWin, scoreAttempt };
export type RefereeJobs = typeof jobs;

serveJobs(jobs);
