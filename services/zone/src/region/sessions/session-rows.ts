import type { PlayerRow } from '@fraynet/bus';
import type { InputCodec, InputMessage } from '@fraynet/replication';
import type { EntityId, GameLayout } from '@fraynet/schema';
import type { Policy } from '@fraynet/transport';
import { IdIndex, withZeroRow } from '@fraynet/world';
import { Sightings, type Link } from '../rewind/sightline.ts';
import type { SnapshotReader, SnapshotWriter } from '../stored/snapshot-io.ts';
import { JitterBuffers } from './jitter-buffer.ts';

// A row of `#health`:  | round trip | jitter | seconds of lagging | seconds of idling |
const RTT_MS = 0;
const JITTER_MS = 1;
const LAGGING_SECONDS = 2;
const IDLE_SECONDS = 3;
const HEALTH_LENGTH = 4;

// A row of `#timings`:  | input tick | slack | newest tick |
// The first two describe the least early message since the last report; the tick is 0 if none has come.
const INPUT_TICK = 0;
const SLACK_MS = 1;
const NEWEST_TICK = 2;
const TIMING_LENGTH = 3;

/** Since the last review, a message has come from the player, its link has been measured, or it has done something. */
export const Sign = { heard: 1, measured: 2, active: 4 } as const;

/**
 * What each tick needs of every session, as columns, so that a pass over a crowd reads a few arrays in order and no
 * objects. A session's row is a small number that is reused. A column is replaced when it grows.
 */
export class SessionRows {
  /** The rows in use, oldest first. */
  readonly order: number[] = [];
  readonly inputs: JitterBuffers;
  readonly sightings: Sightings;
  /** The player's entity, which is zero if the row is free, and its slot in the entity store. */
  entities = new Float64Array(0);
  slots = new Int32Array(0);
  /** How many of the region's past ticks the player has yet to step through, because its handoff came late. */
  lagTicks = new Int32Array(0);
  /** The client's last ack that its outbox has taken. */
  acks = new Float64Array(0);
  /** 1 once the game's hooks have given the session groups or promotions. */
  hooked = new Uint8Array(0);
  /** Bits of `Sign`. */
  signs = new Uint8Array(0);
  #health = new Int32Array(0);
  /** How early the inputs arrive, which the client sets its clock by. The simulation does not read this. */
  #timings = new Float64Array(0);
  readonly #layout: GameLayout;
  readonly #byEntity = new IdIndex();
  readonly #free: number[] = [];
  /** Inputs come in much the same order each tick, so `find` first tries the row that came next the last time. */
  #successors = new Int32Array(0);
  #lastFound = 0;
  /** The last tick that had enough inputs, and how many it lacked. Only a new session can raise that count. */
  #servedTick = 0;
  #lacking = 0;

  constructor(layout: GameLayout, codec: InputCodec) {
    this.#layout = layout;
    this.inputs = new JitterBuffers(layout, codec);
    this.sightings = new Sightings(layout);
  }

  take(entity: EntityId, slot: number): number {
    const row = this.#free.pop() ?? this.order.length;
    (this.entities = withZeroRow(this.entities, row))[row] = entity;
    (this.slots = withZeroRow(this.slots, row))[row] = slot;
    this.lagTicks = withZeroRow(this.lagTicks, row);
    this.acks = withZeroRow(this.acks, row);
    this.hooked = withZeroRow(this.hooked, row);
    this.signs = withZeroRow(this.signs, row);
    this.#health = withZeroRow(this.#health, row, HEALTH_LENGTH);
    this.#timings = withZeroRow(this.#timings, row, TIMING_LENGTH);
    this.#successors = withZeroRow(this.#successors, row);
    this.inputs.open(row);
    this.sightings.open(row);
    this.#servedTick = 0;
    this.#byEntity.set(entity, row);
    this.order.push(row);
    return row;
  }

  release(row: number): void {
    if (!this.#byEntity.delete(this.entities[row])) throw new Error(`session row ${row} is free`);
    this.entities[row] = 0;
    this.order.splice(this.order.indexOf(row), 1);
    this.#free.push(row);
  }

  find(entity: EntityId): number | undefined {
    if (this.order.length === 0 || entity === 0) return undefined;
    const expected = this.#successors[this.#lastFound];
    const row = this.entities[expected] === entity ? expected : this.#byEntity.get(entity);
    if (row === undefined) return undefined;
    this.#successors[this.#lastFound] = row;
    return (this.#lastFound = row);
  }

  /** Whether more than `share` of the sessions have no input for the tick yet. */
  lackInputs(tick: number, share: number): boolean {
    const allowed = Math.floor(share * this.order.length);
    if (tick === this.#servedTick && allowed >= this.#lacking) return false;
    this.#servedTick = this.#lacking = 0;
    for (const row of this.order) if (!this.inputs.has(row, tick) && this.#lacking++ === allowed) return true;
    this.#servedTick = tick;
    return false;
  }

  /**
   * A message is as early as the oldest new input in it. So one that stands in for others, which were lost or overtaken
   * on the way, shows how late those have turned out to be.
   */
  noteTiming(row: number, { newestTick, count }: InputMessage, nextTick: number, waitedMs: number): void {
    const { tickMs, ticksPerSend } = this.#layout;
    const timings = this.#timings;
    const at = row * TIMING_LENGTH;
    const knownTick = timings[at + NEWEST_TICK];
    if (newestTick <= knownTick) return;
    const news = Math.min(count, knownTick === 0 ? ticksPerSend : newestTick - knownTick);
    const slackMs = Math.round((newestTick - news + 1 - nextTick) * tickMs + waitedMs);
    timings[at + NEWEST_TICK] = newestTick;
    if (timings[at + INPUT_TICK] !== 0 && slackMs >= timings[at + SLACK_MS]) return;
    timings[at + INPUT_TICK] = newestTick;
    timings[at + SLACK_MS] = slackMs;
  }

  /** Writes what `noteTiming` has found since the last report. */
  reportTiming(row: number, out: Pick<PlayerRow, 'inputTick' | 'slackMs'>): void {
    const at = row * TIMING_LENGTH;
    out.inputTick = this.#timings[at + INPUT_TICK];
    out.slackMs = this.#timings[at + SLACK_MS];
    this.#timings[at + INPUT_TICK] = 0;
  }

  /** Takes a gateway's measure of a player's link. */
  noteLink(entity: EntityId, rttMs: number, jitterMs: number): void {
    const row = this.find(entity);
    if (row === undefined) return;
    this.#health[row * HEALTH_LENGTH + RTT_MS] = rttMs;
    this.#health[row * HEALTH_LENGTH + JITTER_MS] = jitterMs;
    this.signs[row] |= Sign.measured;
  }

  linkOf(row: number): Link {
    const at = row * HEALTH_LENGTH;
    return { rttMs: this.#health[at + RTT_MS], jitterMs: this.#health[at + JITTER_MS] };
  }

  /**
   * Call once a second. Returns why the session must end, if it must. A second of lagging or idling counts only if
   * there was a sign of the player in it, so an outage on the server's side never does.
   */
  review(row: number, { rejectRttMs, lagKickSeconds, idleKick, idleSeconds }: Policy): 'lagging' | 'idle' | undefined {
    const health = this.#health;
    const at = row * HEALTH_LENGTH;
    const signs = this.signs[row];
    this.signs[row] = 0;
    if (signs & Sign.measured) {
      const step = health[at + RTT_MS] > rejectRttMs ? 1 : -1;
      health[at + LAGGING_SECONDS] = Math.max(0, health[at + LAGGING_SECONDS] + step);
    }
    if (signs & Sign.active || idleKick === 0) health[at + IDLE_SECONDS] = 0;
    else if (signs & Sign.heard) health[at + IDLE_SECONDS]++;
    if (lagKickSeconds === 0) health[at + LAGGING_SECONDS] = 0;
    else if (health[at + LAGGING_SECONDS] >= lagKickSeconds) return 'lagging';
    return health[at + IDLE_SECONDS] < idleSeconds ? undefined : 'idle';
  }

  save(row: number, out: SnapshotWriter): void {
    this.inputs.save(row, out);
    out.lanes(this.#health, row * HEALTH_LENGTH, HEALTH_LENGTH);
    out.varuint(this.signs[row]);
  }

  load(row: number, input: SnapshotReader): void {
    this.inputs.load(row, input);
    input.lanes(this.#health, row * HEALTH_LENGTH, HEALTH_LENGTH);
    this.signs[row] = input.varuint();
  }
}
