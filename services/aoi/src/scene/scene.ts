import { ANCHOR, CHUNK_BITS, CHUNK_SIZE } from '@fraynet/replication';
import { Detail, type GameLayout } from '@fraynet/schema';
import { grown, SlotList, type EntityStore } from '@fraynet/world';
import { Chunks } from './chunks.ts';
import { Neighbours } from './neighbours.ts';

/** An entity is at rest once its anchor has not changed for this many of the far tier's intervals. */
const REST_INTERVALS = 2;
const EVERY_COMPONENT = -1;

/** A set of slots that is visited a chunk at a time, and is cheap to empty. */
export class SlotSet {
  /** Those that have any of its slots. */
  readonly chunks = new SlotList();
  #masks = new Int32Array(0);

  add(slot: number): void {
    const chunk = slot >> CHUNK_BITS;
    this.#masks = grown(this.#masks, chunk + 1);
    if (this.#masks[chunk] === 0) this.chunks.push(chunk);
    this.#masks[chunk] |= 1 << slot;
  }

  maskOf(chunk: number): number {
    return chunk < this.#masks.length ? this.#masks[chunk] : 0;
  }

  clear(): void {
    for (let i = 0; i < this.chunks.length; i++) this.#masks[this.chunks.items[i]] = 0;
    this.chunks.length = 0;
  }
}

/**
 * The mirror's entities, arranged once in each send for the questions that every viewer asks. `neighbours` finds those
 * close to a point, and `chunks` those of the far tier.
 *
 * Call `begin` and `end` around each send. `begin` visits only the chunks in which something has changed or is still
 * coming to rest, so an entity at rest costs nothing.
 */
export class Scene {
  /** The ticks of this send and the last. */
  tick = 0;
  lastTick = 0;
  readonly store: EntityStore;
  readonly chunks: Chunks;
  readonly neighbours: Neighbours;
  /** Since the last send: the slots that were freed, and those whose entities changed who may see them. */
  readonly freed = new SlotSet();
  readonly reshown = new SlotSet();
  /** The slots whose entities have spawned, teleported or changed who may see them. */
  readonly appeared = new SlotSet();
  appearedCount = 0;
  /** The slots whose entities have come or changed. */
  readonly changed = new SlotList();
  /** No entity has ever weighed less. */
  leastWeight = 1;
  readonly #restTicks: number;
  /** By slot: the send that first had its entity, or 0 if none has yet; and the last send at which it came to rest. */
  #firstTicks = new Float64Array(0);
  #restedTicks = new Float64Array(0);

  constructor(layout: GameLayout, store: EntityStore) {
    const { far } = layout.interest;
    this.store = store;
    this.chunks = new Chunks(store, far.radiusM);
    this.neighbours = new Neighbours(store, this.chunks);
    this.#restTicks = REST_INTERVALS * far.everySends * layout.ticksPerSend;
  }

  /** Call before the slot is freed. */
  noteRemoval(slot: number): void {
    this.freed.add(slot);
    this.neighbours.unsettle(slot);
    if (slot < this.#firstTicks.length) this.#firstTicks[slot] = 0;
  }

  hasRestedSince(slot: number, tick: number): boolean {
    return this.#restedTicks[slot] > tick;
  }

  /** The tick whose low 32 bits these are. It is not after the present send's. */
  tickOf(lowBits: number): number {
    return this.tick - ((this.tick - lowBits) | 0);
  }

  /** It empties `appeared`. */
  begin(tick: number, appeared: SlotList): void {
    // A second send for one tick would find no changes, and take every moving entity to have stopped.
    if (tick <= this.tick) throw new Error(`the send of tick ${tick} follows that of tick ${this.tick}`);
    const { store, chunks, freed, reshown } = this;
    this.lastTick = this.tick;
    this.tick = tick;
    this.#firstTicks = grown(this.#firstTicks, store.slotLimit);
    this.#restedTicks = grown(this.#restedTicks, store.slotLimit);
    chunks.cover();
    for (let chunk = 0; chunk < chunks.count; chunk++) {
      const isStirred = (chunks.movingIn(chunk) | freed.maskOf(chunk) | reshown.maskOf(chunk)) !== 0;
      if (isStirred || store.groupTicks[chunk] > this.lastTick) this.#loadChunk(chunk);
    }
    this.neighbours.sort();
    for (let i = 0; i < appeared.length; i++) this.appeared.add(appeared.items[i]);
    this.appearedCount = appeared.length;
    appeared.length = 0;
  }

  end(): void {
    this.freed.clear();
    this.reshown.clear();
    this.appeared.clear();
    this.changed.length = 0;
  }

  #loadChunk(chunk: number): void {
    const { store, chunks, tick } = this;
    const wasMoving = chunks.movingIn(chunk);
    let moving = 0;
    for (let slot = chunk << CHUNK_BITS, end = Math.min(store.slotLimit, slot + CHUNK_SIZE); slot < end; slot++) {
      if (store.ids[slot] === 0) continue;
      if (store.changedTicks[slot] > this.lastTick) this.#loadChanges(slot);
      const movedTick = store.changedTick(slot, 0);
      if (movedTick > this.#firstTicks[slot] && tick - movedTick < this.#restTicks) {
        moving |= 1 << slot;
      } else if (wasMoving & (1 << slot)) {
        this.#restedTicks[slot] = tick;
        chunks.noteNews(chunk, tick);
      }
    }
    chunks.load(chunk, moving);
  }

  #loadChanges(slot: number): void {
    const { store, tick } = this;
    const kind = store.kindAt(slot);
    const isNew = this.#firstTicks[slot] === 0;
    const changed = isNew ? EVERY_COMPONENT : store.changedSince(slot, kind.countAt[Detail.far] || 1, this.lastTick);
    if (isNew) this.#firstTicks[slot] = tick;
    if (store.weights[slot] < this.leastWeight) this.leastWeight = store.weights[slot];
    if (changed & ANCHOR || store.weights[slot] > 1) this.neighbours.unsettle(slot);
    this.changed.push(slot);
    // After a stall, a whole move can lie between two sends, and no send has seen the entity moving.
    const hasMovedUnseen = changed & ANCHOR && tick - store.changedTick(slot, 0) >= this.#restTicks;
    if (hasMovedUnseen) this.#restedTicks[slot] = tick;
    if (hasMovedUnseen || changed & kind.maskAt[Detail.far] & ~ANCHOR) this.chunks.noteNews(slot >> CHUNK_BITS, tick);
  }
}
