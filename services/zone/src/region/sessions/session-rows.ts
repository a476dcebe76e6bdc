import type { PlayerRow } from '@fraynet/bus';
import type { InputCodec, InputMessage } from '@fraynet/replication';
import type { EntityId, GameLayout, Row } from '@fraynet/schema';
import type { Policy } from '@fraynet/transport';
import { grown } from '@fraynet/world';
import type { Link } from '../rewind/sightline.ts';
import type { SnapshotReader, SnapshotWriter } from '../stored/snapshot-io.ts';
import { JitterBuffers } from './jitter-buffer.ts';
import type { Ending } from './sessions.ts';

/** Ties a view of an input to a seat's lanes. */
export class InputRow implements Row {
  table: Pick<JitterBuffers, 'lanes'>;
  base: number;

  constructor(inputs: JitterBuffers, seat: number) {
    this.table = inputs;
    this.base = inputs.baseOf(seat);
  }

  get lanes(): Int32Array {
    return this.table.lanes;
  }

  touch(): never {
    throw new TypeError('input is read-only');
  }

  /** The game may still hold the view, and the seat is about to be another's. */
  detach(laneCount: number): void {
    this.table = { lanes: this.lanes.slice(this.base, this.base + laneCount) };
    this.base = 0;
  }
}

/**
 * What each tick needs of every session, as columns indexed by seat, so that the passes over a crowd read a few arrays
 * in order and no objects. A seat is a small number that is reused. A column is replaced when it grows.
 */
export class SessionRows {
  /** Those that are taken, oldest first. */
  readonly order: number[] = [];
  readonly inputs: JitterBuffers;
  readonly timings: InputTimings;
  readonly conduct = new Conduct();
  /** The player's entity, which is zero if the seat is free, and its slot in the store. */
  entities = new Float64Array(0);
  slots = new Int32Array(0);
  /** How many of the region's past ticks it has yet to step through, having been handed over late. */
  lagTicks = new Int32Array(0);
  /** The client's last ack that its outbox has taken. */
  acks = new Float64Array(0);
  /** 1 once the game's hooks have given its session groups or promotions. */
  hooked = new Uint8Array(0);
  readonly #byEntity = new Map<EntityId, number>();
  readonly #free: number[] = [];
  /** Inputs come in much the same order each tick. By seat: the one that was found next, the last time. */
  #successors = new Int32Array(0);
  #lastFound = 0;

  constructor(layout: GameLayout, codec: InputCodec) {
    this.inputs = new JitterBuffers(layout, codec);
    this.timings = new InputTimings(layout);
  }

  take(entity: EntityId, slot: number): number {
    const seat = this.#free.pop() ?? this.#newSeat();
    this.entities[seat] = entity;
    this.slots[seat] = slot;
    this.lagTicks[seat] = this.acks[seat] = this.hooked[seat] = 0;
    this.inputs.open(seat);
    this.timings.open(seat);
    this.conduct.open(seat);
    this.#byEntity.set(entity, seat);
    this.order.push(seat);
    return seat;
  }

  release(seat: number): void {
    if (!this.#byEntity.delete(this.entities[seat])) throw new Error(`seat ${seat} is free`);
    this.entities[seat] = 0;
    this.order.splice(this.order.indexOf(seat), 1);
    this.#free.push(seat);
  }

  find(entity: EntityId): number | undefined {
    if (this.order.length === 0 || entity === 0) return undefined;
    const expected = this.#successors[this.#lastFound];
    const seat = this.entities[expected] === entity ? expected : this.#byEntity.get(entity);
    if (seat === undefined) return undefined;
    this.#successors[this.#lastFound] = seat;
    return (this.#lastFound = seat);
  }

  /** Whether more than `share` of them have no input for the tick yet. */
  lackInputs(tick: number, share: number): boolean {
    let allowed = Math.floor(share * this.order.length);
    for (const seat of this.order) if (!this.inputs.has(seat, tick) && allowed-- === 0) return true;
    return false;
  }

  #newSeat(): number {
    const count = this.order.length + 1;
    this.entities = grown(this.entities, count);
    this.slots = grown(this.slots, count);
    this.lagTicks = grown(this.lagTicks, count);
    this.acks = grown(this.acks, count);
    this.hooked = grown(this.hooked, count);
    this.#successors = grown(this.#successors, count);
    return count - 1;
  }
}

// A seat's row:  | round trip | jitter | seconds of lagging | seconds of idling |
const RTT_MS = 0;
const JITTER_MS = 1;
const LAGGING_SECONDS = 2;
const IDLE_SECONDS = 3;
const ROW_LENGTH = 4;

/** What a seat has shown since the last review. */
export const Sign = { heard: 1, measured: 2, active: 4 } as const;

/**
 * Each seat's link as its gateway measures it, and how long it has lagged or idled. A second counts only if word of the
 * player came in it, so an outage on the server's side never does.
 */
export class Conduct {
  /** By seat, as bits of `Sign`. It is replaced when it grows. */
  signs = new Uint8Array(0);
  #rows = new Int32Array(0);

  open(seat: number): void {
    const row = seat * ROW_LENGTH;
    this.#rows = grown(this.#rows, row + ROW_LENGTH).fill(0, row, row + ROW_LENGTH);
    this.signs = grown(this.signs, seat + 1).fill(0, seat, seat + 1);
  }

  noteLink(seat: number, rttMs: number, jitterMs: number): void {
    this.#rows[seat * ROW_LENGTH + RTT_MS] = rttMs;
    this.#rows[seat * ROW_LENGTH + JITTER_MS] = jitterMs;
    this.signs[seat] |= Sign.measured;
  }

  linkOf(seat: number): Link {
    return { rttMs: this.#rows[seat * ROW_LENGTH + RTT_MS], jitterMs: this.#rows[seat * ROW_LENGTH + JITTER_MS] };
  }

  /** Call once a second. Returns how the session ends, if it is to. */
  review(seat: number, policy: Policy): Ending | undefined {
    const { rejectRttMs, lagKickSeconds, idleKick, idleSeconds, idleBanSeconds } = policy;
    const rows = this.#rows;
    const row = seat * ROW_LENGTH;
    const signs = this.signs[seat];
    this.signs[seat] = 0;
    if (signs & Sign.measured) {
      const step = rows[row + RTT_MS] > rejectRttMs ? 1 : -1;
      rows[row + LAGGING_SECONDS] = Math.max(0, rows[row + LAGGING_SECONDS] + step);
    }
    if (signs & Sign.active || idleKick === 0) rows[row + IDLE_SECONDS] = 0;
    else if (signs & Sign.heard) rows[row + IDLE_SECONDS]++;
    if (lagKickSeconds === 0) rows[row + LAGGING_SECONDS] = 0;
    else if (rows[row + LAGGING_SECONDS] >= lagKickSeconds)
      return { reason: 'lagging', detail: `the round trip was over ${rejectRttMs} ms for ${lagKickSeconds} s` };
    if (rows[row + IDLE_SECONDS] < idleSeconds) return undefined;
    return { reason: 'idle', detail: `the player did nothing for ${idleSeconds} s`, banSeconds: idleBanSeconds };
  }

  save(seat: number, out: SnapshotWriter): void {
    out.lanes(this.#rows, seat * ROW_LENGTH, ROW_LENGTH);
    out.varuint(this.signs[seat]);
  }

  load(seat: number, input: SnapshotReader): void {
    input.lanes(this.#rows, seat * ROW_LENGTH, ROW_LENGTH);
    this.signs[seat] = input.varuint();
  }
}

// A seat's row:  | input tick | slack | newest tick |
/** The newest input of the least early message since the last report, or 0 if none has come; see `PlayerRow`. */
const INPUT_TICK = 0;
const SLACK_MS = 1;
const NEWEST_TICK = 2;
const TIMING_LENGTH = 3;

/** How early each seat's inputs arrive, which its client sets its clock by. It is no part of the simulation. */
export class InputTimings {
  readonly #layout: GameLayout;
  #rows = new Float64Array(0);

  constructor(layout: GameLayout) {
    this.#layout = layout;
  }

  open(seat: number): void {
    const row = seat * TIMING_LENGTH;
    this.#rows = grown(this.#rows, row + TIMING_LENGTH).fill(0, row, row + TIMING_LENGTH);
  }

  /**
   * A message is as early as the oldest input that is news in it. So one that stands in for others, which were lost or
   * overtaken on the way, shows how late those have turned out to be.
   */
  note(seat: number, { newestTick, count }: InputMessage, nextTick: number, waitedMs: number): void {
    const { tickMs, ticksPerSend } = this.#layout;
    const rows = this.#rows;
    const row = seat * TIMING_LENGTH;
    const knownTick = rows[row + NEWEST_TICK];
    if (newestTick <= knownTick) return;
    const news = Math.min(count, knownTick === 0 ? ticksPerSend : newestTick - knownTick);
    const slackMs = Math.round((newestTick - news + 1 - nextTick) * tickMs + waitedMs);
    rows[row + NEWEST_TICK] = newestTick;
    if (rows[row + INPUT_TICK] !== 0 && slackMs >= rows[row + SLACK_MS]) return;
    rows[row + INPUT_TICK] = newestTick;
    rows[row + SLACK_MS] = slackMs;
  }

  /** Writes what has been noted since the last report. */
  report(seat: number, out: Pick<PlayerRow, 'inputTick' | 'slackMs'>): void {
    const rows = this.#rows;
    const row = seat * TIMING_LENGTH;
    out.inputTick = rows[row + INPUT_TICK];
    out.slackMs = rows[row + SLACK_MS];
    rows[row + INPUT_TICK] = 0;
  }
}
