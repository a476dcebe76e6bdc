// Keeps a match's peers in step: the slow catch up with the fastest, and any who cannot are reported as late.
import { memberAt, WINDOW_MS, type MatchRecord, type RollbackLayout } from '@fraynet/rooms/rollback';
import type { InputHistory, MemberProgress } from './input-history.ts';

/** Time enough for news of a change to reach a peer, and for its answer to come back, over a link that loses packets. */
const GRACE_MS = 2 * WINDOW_MS;
/** When all the others seem late, the fault is more likely ours. We wait this many windows, so they can say so first. */
const DOUBT_WINDOWS = 3;
/** Each peer's lead is the least seen in this long, since loss and jitter only add to it. */
const PERIOD_MS = 1000;
/** How much faster it runs to make up a measured lead. Players do not notice this. */
const GENTLE_GAIN = 0.1;

/** A peer's place in the match, in ticks. It runs faster while another peer is ahead, and never slower. */
export class ChaseClock {
  position: number;
  readonly #tickMs: number;
  readonly #startMs: number;
  #lastMs: number;
  #periodMs: number;
  /** The highest tick that any peer has told of. */
  #heardTick = 0;
  readonly #leads = new Map<number, number>();
  #owedTicks = 0;

  constructor(layout: RollbackLayout, tick: number, nowMs: number) {
    this.#tickMs = layout.tickMs;
    this.position = tick;
    this.#startMs = this.#lastMs = this.#periodMs = nowMs;
  }

  /** Call for each datagram: its sender was at `tick`, and had our inputs up to `ackTick`. */
  hear(seat: number, tick: number, ackTick: number, nowMs: number): void {
    this.#heardTick = Math.max(this.#heardTick, tick);
    const ownTick = Math.floor(this.position + (nowMs - this.#lastMs) / this.#tickMs);
    // Each sees the other late by the same delay, so half the difference is the true lead.
    const lead = (tick - ackTick - (ownTick - tick)) / 2;
    this.#leads.set(seat, Math.min(lead, this.#leads.get(seat) ?? Infinity));
  }

  advance(nowMs: number): void {
    const elapsed = Math.max(0, nowMs - this.#lastMs) / this.#tickMs;
    this.#lastMs = Math.max(this.#lastMs, nowMs);
    if (nowMs - this.#periodMs >= PERIOD_MS) {
      // A lead of one tick may be rounding, and peers that chased it would drive each other ever faster.
      this.#owedTicks = Math.max(1, ...this.#leads.values()) - 1;
      this.#leads.clear();
      this.#periodMs = nowMs;
    }
    const gain = Math.min(this.#owedTicks, GENTLE_GAIN * elapsed);
    this.#owedTicks -= gain;
    this.position += elapsed + gain;
    // A newcomer jumps. Anyone else at most doubles its speed, or the rest would look late to it.
    const mostTicks = nowMs - this.#startMs < GRACE_MS ? Infinity : elapsed;
    this.position += Math.min(Math.max(0, this.#heardTick - this.position), mostTicks);
  }
}

/** Returns the seats that hold the match up, by being silent or deaf. */
export function lateSeats(layout: RollbackLayout, history: InputHistory, match: MatchRecord, nowMs: number): number[] {
  const { own, tick, completeTick, vote, epochMs } = history;
  const others = history.members.filter((member) => member !== own && memberAt(match, member.seat));
  const isSilent = ({ haveTick, admittedMs }: MemberProgress, windows: number): boolean =>
    nowMs - admittedMs > GRACE_MS && tick - haveTick > windows * layout.windowTicks;
  // When a third peer's outage ends, many ticks become complete at once, and the others need time to say so too.
  const isBehind = (member: MemberProgress): boolean =>
    completeTick - member.completeTick > layout.windowTicks && history.aheadMs(member, nowMs) > WINDOW_MS;
  // A deaf peer still sends, but does not receive: it has not voted, or has stopped acknowledging ticks.
  const isDeaf = (member: MemberProgress): boolean =>
    vote
      ? nowMs - vote.atMs > GRACE_MS && memberAt(match, member.seat)?.vote === null
      : nowMs - epochMs > GRACE_MS && isBehind(member);
  const isAlone = others.length > 1 && others.every((member) => isSilent(member, 0.5));
  return others
    .filter((member) => isSilent(member, isAlone ? DOUBT_WINDOWS : 1) || isDeaf(member))
    .map(({ seat }) => seat);
}
