import { type Review, reviewMatch, type Step } from '../../../shared-sim/internal.ts';

/** The share that is done, again and again, and then the review. */
export type ReviewProgress = number | Review;

addEventListener('message', ({ data }: MessageEvent<Step[]>) =>
  postMessage(reviewMatch(data, (share) => postMessage(share))),
);
