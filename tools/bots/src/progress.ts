import { sums } from './report/figures.ts';
import { PHASES, type BotProgress } from './run-phases.ts';

/** Workers together are in the earliest phase that any of them is in. */
export function joinProgress(workers: readonly BotProgress[]): BotProgress {
  const { phase, elapsedSeconds } = workers.reduce((a, b) =>
    PHASES.indexOf(b.phase) < PHASES.indexOf(a.phase) ? b : a,
  );
  return { phase, elapsedSeconds, ...sums(workers, ['count', 'inWorld', 'failed', 'dropped', 'commandsInFlight']) };
}

/** `seconds` is the measured time that was asked for. */
export function progressText(progress: BotProgress, seconds: number): string {
  const { phase, count, inWorld, failed, dropped, commandsInFlight, elapsedSeconds } = progress;
  const parts = [`${inWorld} of ${count} bots in the world`];
  if (failed > 0) parts.push(`${failed} failed`);
  if (dropped > 0) parts.push(`${dropped} dropped`);
  if (phase === 'draining') parts.push(`${commandsInFlight} commands in flight`);
  if (phase === 'measuring')
    parts.push(`${Math.floor(elapsedSeconds)}${Number.isFinite(seconds) ? ` of ${seconds}` : ''} s`);
  return parts.join(', ');
}
