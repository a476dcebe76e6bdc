import type { EntityId, GameLayout, Vec3 } from '@fraynet/schema';

/** A client draws two update intervals in the past, so this covers intervals of up to 4 s. */
const HISTORY_SECONDS = 8;
/** How many lost states in a row are bridged by a straight line, on either side of a moment. */
const MAX_LOST_SENDS = 4;

const TICK = 0;
const X = 1;
const Y = 2;
const Z = 3;
const ENTRY_LENGTH = 4;

/** Where each bot really is and was, from the state that the server sends to that bot itself. */
export class TruePositions {
  readonly count: number;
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

  constructor(layout: GameLayout, count: number) {
    this.count = count;
    this.entities = new Float64Array(count);
    this.x = new Float64Array(count);
    this.y = new Float64Array(count);
    this.z = new Float64Array(count);
    this.yaw = new Float64Array(count);
    this.isMoving = new Uint8Array(count);
    this.#layout = layout;
    this.#sends = 2 ** Math.ceil(Math.log2(HISTORY_SECONDS * layout.sendHz));
    this.#history = new Float64Array(this.#sends * count * ENTRY_LENGTH).fill(NaN);
  }

  /** Takes a bot's own state, which is newer than its last. */
  put(bot: number, entity: EntityId, tick: number, lanes: Int32Array, base = 0): void {
    const { player, ticksPerSend } = this.#layout;
    const x = player.axes[0].toValue(lanes[base]);
    const y = player.axes[1].toValue(lanes[base + 1]);
    const z = player.axes[2].toValue(lanes[base + 2]);
    const hasMoved = x !== this.x[bot] || y !== this.y[bot] || z !== this.z[bot];
    this.isMoving[bot] = hasMoved && this.entities[bot] !== 0 ? 1 : 0;
    this.entities[bot] = entity;
    this.yaw[bot] = player.yaw(lanes, base);
    const at = this.#entryAt(bot, Math.floor(tick / ticksPerSend));
    this.#history[at + TICK] = tick;
    this.#history[at + X] = this.x[bot] = x;
    this.#history[at + Y] = this.y[bot] = y;
    this.#history[at + Z] = this.z[bot] = z;
  }

  remove(bot: number): void {
    this.entities[bot] = 0;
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
    return ((send & (this.#sends - 1)) * this.count + bot) * ENTRY_LENGTH;
  }
}
