// What views are compared with: where each bot really was, and when each tick's state should have come.
import type { EntityId, GameLayout, Vec3 } from '@fraynet/schema';

/** A client draws two update intervals in the past, so this covers intervals of up to 4 s. */
const HISTORY_SECONDS = 8;
/** How many lost states in a row are bridged by a straight line, on either side of a moment. */
const MAX_LOST_SENDS = 4;

// An entry of the history:
const TICK = 0;
const X = 1;
const Y = 2;
const Z = 3;
const ENTRY_LENGTH = 4;

/** Stands for the entity of a bystander, which is never looked up. */
const BYSTANDER = -1;
const NUMBERS_PER_PLACE = 3;

/**
 * Where each bot really is and was, from the state that the server sends to that bot itself. After this process's own
 * bots come the bystanders: those of other workers, which take up ranks but, as if they stood still, give no samples.
 */
export class TruePositions {
  /** With the bystanders. */
  readonly count: number;
  readonly ownCount: number;
  /** How many of its own bots are in the world. */
  inWorld = 0;
  /** By bot, from its newest state. The entity is 0 while the bot is not in the world. */
  readonly entities: Float64Array;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly z: Float64Array;
  readonly yaw: Float64Array;
  /** 1 if its two newest states have different positions. */
  readonly isMoving: Uint8Array;
  readonly #layout: GameLayout;
  readonly #sends: number;
  /** A ring of sends, each with an entry per bot. */
  readonly #history: Float64Array;
  /** When tick 0 would have arrived. */
  #originMs = Infinity;

  constructor(layout: GameLayout, ownCount: number, bystanders = 0) {
    const count = (this.count = ownCount + bystanders);
    this.ownCount = ownCount;
    this.entities = new Float64Array(count);
    this.x = new Float64Array(count);
    this.y = new Float64Array(count);
    this.z = new Float64Array(count);
    this.yaw = new Float64Array(count);
    this.isMoving = new Uint8Array(count);
    this.#layout = layout;
    this.#sends = 2 ** Math.ceil(Math.log2(HISTORY_SECONDS * layout.sendHz));
    this.#history = new Float64Array(this.#sends * ownCount * ENTRY_LENGTH).fill(NaN);
  }

  /** Takes a bot's own state, which is newer than its last. */
  put(bot: number, entity: EntityId, tick: number, lanes: Int32Array, base = 0): void {
    const { player, ticksPerSend } = this.#layout;
    const x = player.axes[0].toValue(lanes[base]);
    const y = player.axes[1].toValue(lanes[base + 1]);
    const z = player.axes[2].toValue(lanes[base + 2]);
    const hasMoved = x !== this.x[bot] || y !== this.y[bot] || z !== this.z[bot];
    this.isMoving[bot] = hasMoved && this.entities[bot] !== 0 ? 1 : 0;
    if (this.entities[bot] === 0) this.inWorld++;
    this.entities[bot] = entity;
    this.yaw[bot] = player.yaw(lanes, base);
    const at = this.#entryAt(bot, Math.floor(tick / ticksPerSend));
    this.#history[at + TICK] = tick;
    this.#history[at + X] = this.x[bot] = x;
    this.#history[at + Y] = this.y[bot] = y;
    this.#history[at + Z] = this.z[bot] = z;
  }

  remove(bot: number): void {
    if (this.entities[bot] !== 0) this.inWorld--;
    this.entities[bot] = 0;
    // It may come back elsewhere, and that jump is not to be bridged.
    for (let send = 0; send < this.#sends; send++) this.#history[this.#entryAt(bot, send) + TICK] = NaN;
  }

  noteArrival(tick: number, nowMs: number): void {
    this.#originMs = Math.min(this.#originMs, nowMs - tick * this.#layout.tickMs);
  }

  /**
   * When a tick's state would reach the bots if nothing were late: on one even timeline through the earliest arrival of
   * the run. A server that falls behind does not move that, so its lateness counts against the age of its data.
   */
  msOf(tick: number): number {
    return this.#originMs + tick * this.#layout.tickMs;
  }

  /** The x, y and z of each of this process's bots that is in the world. */
  ownPlaces(): Float32Array {
    const places = new Float32Array(this.ownCount * NUMBERS_PER_PLACE);
    let length = 0;
    for (let bot = 0; bot < this.ownCount; bot++) {
      if (this.entities[bot] === 0) continue;
      places[length++] = this.x[bot];
      places[length++] = this.y[bot];
      places[length++] = this.z[bot];
    }
    return places.subarray(0, length);
  }

  /** Takes the `ownPlaces` of all the other workers, joined. */
  putBystanders(places: Float32Array): void {
    for (let bot = this.ownCount, at = 0; bot < this.count; bot++, at += NUMBERS_PER_PLACE) {
      this.entities[bot] = at < places.length ? BYSTANDER : 0;
      if (at >= places.length) continue;
      this.x[bot] = places[at];
      this.y[bot] = places[at + 1];
      this.z[bot] = places[at + 2];
    }
  }

  /** How far `position` is from where the bot was at `tick`, which may have a fraction. NaN if that is not known. */
  errorM(bot: number, tick: number, position: Readonly<Vec3>): number {
    const sends = tick / this.#layout.ticksPerSend;
    const from = this.#nearestKnown(bot, Math.floor(sends), -1);
    const to = this.#nearestKnown(bot, Math.ceil(sends), 1);
    if (from < 0 || to < 0) return NaN;
    const history = this.#history;
    const share = from === to ? 0 : (tick - history[from + TICK]) / (history[to + TICK] - history[from + TICK]);
    const dx = history[from + X] + (history[to + X] - history[from + X]) * share - position.x;
    const dy = history[from + Y] + (history[to + Y] - history[from + Y]) * share - position.y;
    const dz = history[from + Z] + (history[to + Z] - history[from + Z]) * share - position.z;
    return Math.sqrt(dx * dx + dy * dy + dz * dz);
  }

  #nearestKnown(bot: number, firstSend: number, direction: 1 | -1): number {
    for (let lost = 0, send = firstSend; lost <= MAX_LOST_SENDS; lost++, send += direction) {
      const at = this.#entryAt(bot, send);
      if (Math.floor(this.#history[at + TICK] / this.#layout.ticksPerSend) === send) return at;
    }
    return -1;
  }

  #entryAt(bot: number, send: number): number {
    return ((send & (this.#sends - 1)) * this.ownCount + bot) * ENTRY_LENGTH;
  }
}
