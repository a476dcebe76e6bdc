// A rollback match as a game sees it.
import type { Rollback, RollbackEvent, RollbackEventName, RollbackInput, RollbackState } from '@fraynet/rooms/rollback';

export type MatchStatus =
  /** It waits to be admitted, or for the host's state. */
  | 'joining'
  | 'playing'
  /** Its history is full of unconfirmed ticks, so it waits for the others. */
  | 'stalled'
  /** The others play on without it, until it joins again. */
  | 'dropped'
  /** A step called `finish`, on a tick that is now confirmed. */
  | 'finished'
  | 'desynced'
  /** Nobody who had the state is left, the host has ended it, or this player has left its room. */
  | 'abandoned';

export interface MatchStats {
  rollbacks: number;
  replayedTicks: number;
  /** How often the match has become `stalled`. */
  stalls: number;
  /** Datagrams and states that were dropped as unreadable. */
  malformed: number;
  /** Datagrams and states that were dropped for being of another match, or from an earlier holder of the seat. */
  stale: number;
}

export type MatchListener<R extends Rollback, Name extends RollbackEventName<R>> = (
  data: RollbackEvent<R, Name>,
  tick: number,
) => void;

/**
 * One player's view of a rollback match. Each `on…` returns the way to stop listening.
 * @example
 * match.update(performance.now(), { pull: isSpaceDown });
 * drawRope(match.state.rope);
 */
export interface Match<R extends Rollback = Rollback> {
  readonly seat: number;
  readonly status: MatchStatus;
  /** The predicted state, frozen. While a joiner waits, it is the last that it had, or that of tick 0. */
  readonly state: RollbackState<R>;
  readonly tick: number;
  /** No rollback goes back past this tick. */
  readonly confirmedTick: number;
  /** The checksum of the match up to the confirmed tick. */
  readonly checksum: number;
  readonly stats: Readonly<MatchStats>;
  /** Call each frame. It runs the ticks that are due with `input`, and then the listeners. */
  update(nowMs: number, input: RollbackInput<R>): void;
  /** An event fires once: when its tick is confirmed or, if it is `predicted`, when a step first emits it. */
  onEvent<Name extends RollbackEventName<R>>(name: Name, listener: MatchListener<R, Name>): () => void;
  /** A predicted event has fired, and a rollback has undone it. */
  onCancel<Name extends RollbackEventName<R>>(name: Name, listener: MatchListener<R, Name>): () => void;
  /** Two peers first differed at `tick`, which ends the match. `seat` is one whose state is not ours, if any is known. */
  onDesync(listener: (tick: number, seat: number) => void): () => void;
}
