// The inputs of a match: ours as the game gives them, the other peers' as they arrive, and how far they are final.
import { InputRing, type InputCodec } from '@fraynet/replication';
import {
  inputAt,
  MAX_SEATS,
  memberAt,
  type Datagram,
  type DatagramCodec,
  type InputRun,
  type MatchRecord,
  type RollbackLayout,
} from '@fraynet/rooms/rollback';
import { FieldError } from '@fraynet/schema';

/** The longest that our vote waits, from the start of an epoch. The others allow `GRACE_MS` for it. */
const CATCH_UP_MS = 750;

/** What is known of one member of the epoch. */
export interface MemberProgress {
  readonly seat: number;
  readonly since: number;
  readonly firstTick: number;
  readonly admittedMs: number;
  /** Its inputs are here up to this tick, with none missing. */
  haveTick: number;
  /** It has our inputs up to this tick. */
  ackTick: number;
  /** It has everyone's inputs up to this tick. */
  completeTick: number;
}

/**
 * Everyone's inputs, from our admission until we are dropped. A tick is complete for a peer once it has everyone's
 * inputs for it, and confirmed once it is complete for all. None of this needs the game's state.
 */
export class InputHistory {
  readonly own: MemberProgress;
  /** One for each member, ourselves included. */
  members: readonly MemberProgress[] = [];
  epoch: number;
  epochMs: number;
  /** Every member has every input up to here, so no change of roster can undo it. */
  confirmedTick: number;
  /** Our vote for the cut, while the roster changes. */
  vote: { readonly tick: number; readonly atMs: number } | undefined;
  readonly inputs: InputRing;
  readonly #layout: RollbackLayout;
  readonly #codec: DatagramCodec;
  /** Which tick each place of `inputs` holds, since inputs come out of order. */
  readonly #ticks: Int32Array;
  /** Who played on each confirmed tick. */
  readonly #seats: Uint8Array;
  /** When we came to have everyone's inputs for each tick. */
  readonly #completedMs: Float64Array;
  /** Where the last run of older inputs ended. */
  #resentTick = 0;

  constructor(layout: RollbackLayout, codec: DatagramCodec, match: MatchRecord, seat: number, nowMs: number) {
    this.#layout = layout;
    this.#codec = codec;
    // A history ahead of the confirmed tick, and one behind it for a state that is slow to arrive.
    this.inputs = new InputRing(layout, 2 * layout.historyTicks + 2, MAX_SEATS);
    this.#ticks = new Int32Array(this.inputs.size * MAX_SEATS);
    this.#seats = new Uint8Array(this.inputs.size);
    this.#completedMs = new Float64Array(this.inputs.size);
    this.confirmedTick = match.cutTick;
    this.epoch = match.epoch;
    this.epochMs = nowMs;
    this.members = this.#rosterOf(match, nowMs);
    const own = this.progressOf(seat);
    if (!own) throw new Error(`seat ${seat} is not in the match`);
    this.own = own;
  }

  /** The tick of our newest input. */
  get tick(): number {
    return this.own.haveTick;
  }

  /** We may not run past this tick, since the history holds no more unconfirmed ticks. */
  get limitTick(): number {
    return this.confirmedTick + this.#layout.historyTicks;
  }

  get completeTick(): number {
    return this.vote?.tick ?? this.members.reduce((tick, { haveTick }) => Math.min(tick, haveTick), Infinity);
  }

  progressOf(seat: number): MemberProgress | undefined {
    return this.members.find((member) => member.seat === seat);
  }

  /** Call with each new record, and often between them. */
  follow(match: MatchRecord, nowMs: number): void {
    if (match.epoch > this.epoch) {
      this.confirm(match.cutTick);
      this.members = this.#rosterOf(match, nowMs);
      // What the members had called complete took no account of the new members' inputs.
      for (const member of this.members) member.completeTick = match.cutTick;
      this.epoch = match.epoch;
      this.epochMs = nowMs;
      this.vote = undefined;
    }
    if (!match.isChanging || this.vote) return;
    if (nowMs - this.epochMs >= CATCH_UP_MS || this.#hasCaughtUp(match))
      this.vote = { tick: this.completeTick, atMs: nowMs };
  }

  /** For how long we have had a tick complete that the member has not told of. */
  aheadMs({ completeTick }: MemberProgress, nowMs: number): number {
    return completeTick < this.own.completeTick ? nowMs - this.#completedMs[this.inputs.indexOf(completeTick + 1)] : 0;
  }

  /** Adds our input for the next tick. */
  push(input: Int32Array): void {
    const tick = ++this.own.haveTick;
    this.inputs.put(tick, input, this.own.seat);
    this.#ticks[this.#placeOf(tick, this.own.seat)] = tick;
  }

  /** `datagram` must be the last that the codec has read. */
  take(member: MemberProgress, datagram: Datagram): void {
    const { received } = this.#codec;
    const { seat } = member;
    datagram.runs.forEach(({ newestTick, count }, run) => {
      const lastTick = Math.min(newestTick, this.limitTick);
      for (let tick = Math.max(newestTick - count, member.haveTick) + 1; tick <= lastTick; tick++) {
        this.inputs.put(tick, received.lanes.subarray(received.at(tick, run)), seat);
        this.#ticks[this.#placeOf(tick, seat)] = tick;
      }
    });
    while (this.#has(member.haveTick + 1, seat)) member.haveTick++;
    if (datagram.epoch >= this.own.since)
      member.ackTick = Math.max(member.ackTick, Math.min(datagram.acks[this.own.seat] ?? 0, this.tick));
    if (datagram.epoch === this.epoch) member.completeTick = Math.max(member.completeTick, datagram.completeTick);
  }

  /** Confirms each tick that every member has called complete. */
  settle(nowMs: number): void {
    const { own, completeTick } = this;
    for (let tick = own.completeTick + 1; tick <= completeTick; tick++)
      this.#completedMs[this.inputs.indexOf(tick)] = nowMs;
    own.completeTick = completeTick;
    this.confirm(this.members.reduce((tick, { completeTick }) => Math.min(tick, completeTick), Infinity));
  }

  confirm(tick: number): void {
    for (const lastTick = Math.min(tick, this.completeTick); this.confirmedTick < lastTick; this.confirmedTick++)
      this.#seats[this.inputs.indexOf(this.confirmedTick + 1)] = this.#seatsAt(this.confirmedTick + 1);
  }

  /** Fills `row` with the tick's inputs. One that is missing repeats that in `before`, the row of the tick before. */
  fillRow(tick: number, before: Int32Array, row: Int32Array): void {
    const { laneCount } = this.#layout.input;
    const seats = this.#seatsAt(tick);
    row.fill(0)[0] = seats;
    for (let seat = 0; seats >> seat !== 0; seat++) {
      if (((seats >> seat) & 1) === 0) continue;
      const at = inputAt(this.#layout, seat);
      const isKnown = this.#has(tick, seat);
      const source = isKnown ? this.inputs.lanes : before;
      const sourceAt = isKnown ? this.inputs.at(tick, seat) : at;
      for (let i = 0; i < laneCount; i++) row[at + i] = source[sourceAt + i];
      // A zone lets go of held controls after a long gap. Here a long gap only means a distant peer, so they stay held.
      if (!isKnown) this.#codec.inputs.fillGap(row, 1, at);
    }
  }

  /** Our newest inputs that anyone lacks. If not all fit, the second run cycles through the older ones. */
  nextRuns(): [InputRun, InputRun] {
    const { maxRunTicks } = this.#codec;
    const { own, tick } = this;
    const leastTick = Math.max(this.confirmedTick, own.firstTick - 1);
    const acks = this.members.map((member) => (member === own ? tick : Math.max(member.ackTick, leastTick)));
    const ackedTick = Math.min(...acks);
    const count = Math.min(maxRunTicks, tick - ackedTick);
    const afterTick = this.#resentTick > ackedTick && this.#resentTick < tick - count ? this.#resentTick : ackedTick;
    this.#resentTick = Math.min(afterTick + maxRunTicks, tick - count);
    return [
      { newestTick: tick, count },
      { newestTick: this.#resentTick, count: this.#resentTick - afterTick },
    ];
  }

  /**
   * Whether a vote would be about as high now as later. A joiner plays from the last cut, so votes that did not wait for
   * its first inputs would cut there again, and joins in a row would confirm nothing until the history was full.
   */
  #hasCaughtUp(match: MatchRecord): boolean {
    const leavers = this.members.filter(({ seat }) => !memberAt(match, seat));
    const recentTick = Math.max(match.cutTick + 3, this.tick - this.#layout.windowTicks / 2);
    return this.completeTick >= Math.min(recentTick, ...leavers.map(({ haveTick }) => haveTick));
  }

  #rosterOf({ members, cutTick }: MatchRecord, nowMs: number): MemberProgress[] {
    return members.map(({ seat, since, firstTick }) => {
      const known = this.progressOf(seat);
      if (known?.since === since) return known;
      // The seat's last holder may have sent inputs for ticks after the cut.
      for (let at = seat; at < this.#ticks.length; at += MAX_SEATS) if (this.#ticks[at] > cutTick) this.#ticks[at] = 0;
      const haveTick = Math.max(cutTick, firstTick - 1);
      return { seat, since, firstTick, admittedMs: nowMs, haveTick, ackTick: cutTick, completeTick: cutTick };
    });
  }

  #seatsAt(tick: number): number {
    if (tick <= this.confirmedTick) return this.#seats[this.inputs.indexOf(tick)];
    return this.members.reduce((seats, { seat, firstTick }) => (tick < firstTick ? seats : seats | (1 << seat)), 0);
  }

  #has(tick: number, seat: number): boolean {
    return this.#ticks[this.#placeOf(tick, seat)] === tick;
  }

  #placeOf(tick: number, seat: number): number {
    return this.inputs.indexOf(tick) * MAX_SEATS + seat;
  }
}

/** Turns the game's input for each frame into one for each tick. A press counts once, at any frame rate. */
export class LocalInput {
  readonly #layout: RollbackLayout;
  readonly #codec: InputCodec;
  readonly #lanes: Int32Array;
  readonly #staged: Int32Array;
  #gapTicks = 0;

  constructor(layout: RollbackLayout, codec: InputCodec) {
    this.#layout = layout;
    this.#codec = codec;
    this.#lanes = new Int32Array(layout.input.laneCount);
    this.#staged = this.#lanes.slice();
  }

  /** Throws `FieldError`. */
  set(input: unknown): void {
    try {
      this.#layout.input.store(input, this.#staged, 0, 'clamp');
    } catch (error) {
      throw FieldError.within('input', error);
    }
    for (const lane of this.#codec.pressLanes) this.#staged[lane] |= this.#lanes[lane];
    this.#lanes.set(this.#staged);
    this.#gapTicks = 0;
  }

  /** Returns the next tick's input, in an array that the next call reuses. */
  take(): Int32Array {
    this.#staged.set(this.#lanes);
    this.#codec.fillGap(this.#lanes, ++this.#gapTicks);
    return this.#staged;
  }
}
