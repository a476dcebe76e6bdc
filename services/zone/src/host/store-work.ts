import type { RunningJob } from '../storage/jobs.ts';

/** How long a player's work rests after the store has failed it. */
export const RETRY_MS = 500;

/** One player's turn at the store, which takes one job at a time. */
export interface Work {
  job: RunningJob | undefined;
  notBeforeMs: number;
}
