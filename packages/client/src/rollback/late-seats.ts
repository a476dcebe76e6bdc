import { memberAt, WINDOW_MS, type MatchRecord, type RollbackLayout } from '@fraynet/rooms/rollback';
import type { Stream, Timeline } from './timeline.ts';

/** For word of a change to reach a peer and its answer to come back, through loss. */
export const GRACE_MS = 2 * WINDOW_MS;
/** When all the others seem late, the fault is likelier ours. This many windows give them time to say so first. */
const DOUBT_WINDOWS = 3;

/** The seats that hold the match up. */
export function lateSeats(layout: RollbackLayout, timeline: Timeline, match: MatchRecord, nowMs: number): number[] {
  const { own, tick, completeTick, vote, epochMs } = timeline;
  const others = timeline.streams.filter((stream) => stream !== own && memberAt(match, stream.seat));
  const isSilent = ({ haveTick, admittedMs }: Stream, windows: number): boolean =>
    nowMs - admittedMs > GRACE_MS && tick - haveTick > windows * layout.windowTicks;
  // When a third peer's outage ends, many ticks become complete at once, and the others need time to say so too.
  const isBehind = (stream: Stream): boolean =>
    completeTick - stream.completeTick > layout.windowTicks && timeline.aheadMs(stream, nowMs) > WINDOW_MS;
  // It sends, but does not receive.
  const isDeaf = (stream: Stream): boolean =>
    vote
      ? nowMs - vote.atMs > GRACE_MS && memberAt(match, stream.seat)?.vote === null
      : nowMs - epochMs > GRACE_MS && isBehind(stream);
  const isAlone = others.length > 1 && others.every((stream) => isSilent(stream, 0.5));
  return others
    .filter((stream) => isSilent(stream, isAlone ? DOUBT_WINDOWS : 1) || isDeaf(stream))
    .map(({ seat }) => seat);
}
