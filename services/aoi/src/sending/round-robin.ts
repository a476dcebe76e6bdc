import {
  ANCHOR,
  BODY_WORD_BITS,
  CHUNK_BITS,
  CONTEXT_KIND_AT,
  HEAD_BITS,
  HEAD_MASK,
  ITEM_BITS,
  type BatchWriter,
} from '@fraynet/replication';
import { Detail, type GameLayout } from '@fraynet/schema';
import type { Scene } from '../scene/scene.ts';
import { BOUND } from '../viewers/holdings.ts';
import {
  componentsOf,
  ENTRY,
  entryOf,
  KNOWN_TICK,
  MEMBER_WORDS,
  NEWCOMER,
  SLOT_SHIFT,
  slotOf,
  STATE_BITS,
  UNBOUND,
  WAS_MOVING,
  type Members,
} from '../viewers/members.ts';
import type { Viewer } from '../viewers/viewer.ts';
import { Sent, type BatchLog } from './batch-log.ts';
import type { BatchPacker } from './batch-packer.ts';
import type { Censor } from './censor.ts';
import {
  BODY,
  COMPLETE_SINCE,
  HEADER,
  IS_GROUNDED,
  KIND_SHIFT,
  LOSS_ENTRY,
  MOVED,
  QUIET,
  ROW_SHIFT,
  STATUS,
  X,
  Y,
  Z,
  RecordCache,
} from './record-cache.ts';
import type { TierMetrics } from './send-metrics.ts';

/** What a context that is not open asks of a status. No row has it. */
const NO_CONTEXT = 4;
const BELOW_KIND = (1 << KIND_SHIFT) - 1;
/** The most bits that go into the output at once, as in `BitWriter.short`. */
const STEP_BITS = 24;
/** Room for a context, a record's head and gap, and the end of the batch. */
const SPARE_BYTES = 9;

/** What writing any tier needs. */
export interface SendParts {
  readonly scene: Scene;
  readonly writer: BatchWriter;
  readonly packer: BatchPacker;
  readonly log: BatchLog;
  readonly censor: Censor;
}

/**
 * Goes round the near or the mid tier of a viewer. A visit to a member sends what has changed since its last visit. The
 * next send goes on where this one stopped, so a tight budget slows all members alike.
 */
export class RoundRobin {
  readonly #cache: RecordCache;
  readonly #parts: SendParts;
  readonly #metrics: TierMetrics;
  readonly #ticksPerSend: number;
  /** How many members have been visited in this send. */
  #visits = 0;

  constructor(layout: GameLayout, detail: RecordCache['detail'], parts: SendParts, metrics: TierMetrics) {
    this.#cache = new RecordCache(layout, detail, parts.scene, parts.censor);
    this.#parts = parts;
    this.#metrics = metrics;
    this.#ticksPerSend = layout.ticksPerSend;
  }

  /** Most viewers' rounds take `everySends` sends. */
  beginSend(everySends: number): void {
    this.#cache.begin(this.#parts.scene.lastTick - (Math.round(everySends) - 1) * this.#ticksPerSend, this.#visits);
    this.#visits = 0;
  }

  /**
   * Writes a section with each newcomer, and then the members that are due, or only those that cannot wait. Returns false
   * if not all fit.
   */
  advance(viewer: Viewer, members: Members, isUrgentOnly: boolean, limitBytes: number, mayOverdraw: boolean): boolean {
    const due = Math.min(members.length, members.dueVisits(isUrgentOnly));
    if (due === 0 && !members.hasNewcomers) return true;
    const { packer } = this.#parts;
    packer.beginSection(limitBytes, mayOverdraw);
    const isDone = this.#visitNewcomers(viewer, members) && this.#goRound(viewer, members, due);
    this.#metrics.records += packer.sectionItems;
    this.#metrics.bytes.count += packer.endSection();
    return isDone;
  }

  #visitNewcomers(viewer: Viewer, members: Members): boolean {
    const { words, length } = members;
    for (let at = 0; members.hasNewcomers && at < length * MEMBER_WORDS; at += MEMBER_WORDS)
      if (words[at + ENTRY] & NEWCOMER && !this.#visit(viewer, members, at)) return false;
    members.hasNewcomers = false;
    return true;
  }

  #goRound(viewer: Viewer, members: Members, due: number): boolean {
    const { words, length } = members;
    while (due > 0) {
      if (members.cursor >= length) members.cursor = 0;
      const stop = Math.min(length, members.cursor + due) * MEMBER_WORDS;
      let at = members.cursor * MEMBER_WORDS;
      this.#prepare(members, slotOf(words[at + ENTRY]));
      while (at < stop && (at = this.#visitCached(words, at, stop)) < stop) {
        if (this.#prepare(members, slotOf(words[at + ENTRY]))) continue;
        if (!this.#visit(viewer, members, at)) break;
        at += MEMBER_WORDS;
      }
      const visits = (at >> 1) - members.cursor;
      members.noteVisits(visits);
      this.#visits += visits;
      due -= visits;
      if (at < stop) return false;
    }
    return true;
  }

  /** Readies the slot's row, and a context if the tier has none open. Returns false if there was nothing to do. */
  #prepare(members: Members, slot: number): boolean {
    const { writer, packer } = this.#parts;
    const cache = this.#cache;
    const wasStale = cache.prepare(slot);
    const status = cache.rows[(slot << ROW_SHIFT) + STATUS];
    if (
      writer.codec?.detail === cache.detail ||
      status === QUIET ||
      writer.byteLength + SPARE_BYTES > packer.writerRoomBytes
    )
      return wasStale;
    writer.openUsualContext(cache.codecOf(slot), (status & IS_GROUNDED) !== 0, members);
    return true;
  }

  /**
   * The aoi's hottest loop. It goes on for as long as the cached record is the right one, suits the open window and fits,
   * and returns where it stopped. It writes the same bits as `BatchWriter.record`, but makes no call, because V8 decides
   * whether to inline one from how often it ran while players were still joining.
   */
  #visitCached(words: Int32Array, from: number, stop: number): number {
    const { scene, writer, packer, log } = this.#parts;
    const { out, codec, window, gapOrder, contextBits } = writer;
    const { rows, detail } = this.#cache;
    const bodies = this.#cache.bodies.words;
    const { ring } = log;
    const now = scene.tick | 0;
    const { low: lowX, bits: bitsX } = window.x;
    const { low: lowZ, bits: bitsZ } = window.z;
    const bitsY = window.isGrounded ? 0 : window.y.bits;
    const isOpen = codec?.detail === detail && Math.max(bitsX, bitsY, bitsZ, contextBits) <= STEP_BITS;
    const handleMask = (1 << writer.handleBits) - 1;
    const view = out.viewFor(packer.writerRoomBytes);
    const lastBit = (8 * (packer.writerRoomBytes - SPARE_BYTES) - bitsX - bitsY - bitsZ) | 0;
    let suited = isOpen ? this.#cache.statusOf(codec, window.isGrounded) : NO_CONTEXT;
    let bitAt = out.bitLength | 0;
    let pending = view.getUint8(bitAt >> 3);
    let lastSlot = writer.lastHandle | 0;
    let logAt = log.end | 0;
    let records = 0;
    let at = from | 0;
    for (; at < stop; at = (at + MEMBER_WORDS) | 0) {
      const entry = words[at | ENTRY];
      const row = (entry >>> SLOT_SHIFT) << ROW_SHIFT;
      const status = rows[row | STATUS];
      const mismatch = status ^ (suited | (entry & STATE_BITS));
      if (((words[at | KNOWN_TICK] - rows[row | COMPLETE_SINCE]) | 0) < 0) break;
      if ((mismatch & BELOW_KIND) !== 0) {
        if (status !== QUIET || (entry & STATE_BITS) !== 0) break;
        words[at | KNOWN_TICK] = now;
        continue;
      }
      const x = (rows[row | X] - lowX) | 0;
      const z = (rows[row | Z] - lowZ) | 0;
      const y = bitsY === 0 ? 0 : (rows[row | Y] - window.y.low) | 0;
      const head = rows[row | HEADER] & HEAD_MASK;
      let bodyBits = rows[row | HEADER] >> HEAD_BITS;
      const code = ((((row >> ROW_SHIFT) - lastSlot - 1) & handleMask) + (1 << gapOrder)) | 0;
      const codeBits = 31 - Math.clz32(code);
      // The tag of a record that is not brief has only more zeros after its head.
      const oneAt = (HEAD_BITS + ITEM_BITS * ((head + 1) >> HEAD_BITS) + codeBits - gapOrder) | 0;
      let bits = (oneAt + 1 + codeBits) | 0;
      const isOutside = ((x >> bitsX) | (z >> bitsZ) | (y >> bitsY)) !== 0;
      if (isOutside || ((bitAt + bodyBits) | 0) > lastBit) break;
      if (mismatch !== 0) {
        writer.contextWord ^= (mismatch >>> KIND_SHIFT) << CONTEXT_KIND_AT;
        suited ^= mismatch;
        view.setInt32(bitAt >> 3, (pending |= writer.contextWord << (bitAt & 7)), true);
        pending >>= ((bitAt & 7) + contextBits) & ~7;
        bitAt = (bitAt + contextBits) | 0;
      }
      let word = head | (1 << oneAt) | ((code ^ (1 << codeBits)) << (oneAt + 1));
      if (bits > STEP_BITS) {
        view.setInt32(bitAt >> 3, (pending |= (head | (1 << oneAt)) << (bitAt & 7)), true);
        pending >>= ((bitAt & 7) + oneAt + 1) & ~7;
        bitAt = (bitAt + oneAt + 1) | 0;
        word = code ^ (1 << codeBits);
        bits = codeBits;
      }
      view.setInt32(bitAt >> 3, (pending |= word << (bitAt & 7)), true);
      pending >>= ((bitAt & 7) + bits) & ~7;
      bitAt = (bitAt + bits) | 0;
      word = x | (z << bitsX);
      bits = (bitsX + bitsZ) | 0;
      if (bits > STEP_BITS) {
        view.setInt32(bitAt >> 3, (pending |= x << (bitAt & 7)), true);
        pending >>= ((bitAt & 7) + bitsX) & ~7;
        bitAt = (bitAt + bitsX) | 0;
        word = z;
        bits = bitsZ;
      }
      view.setInt32(bitAt >> 3, (pending |= word << (bitAt & 7)), true);
      pending >>= ((bitAt & 7) + bits) & ~7;
      bitAt = (bitAt + bits) | 0;
      if (bitsY > 0) {
        view.setInt32(bitAt >> 3, (pending |= y << (bitAt & 7)), true);
        pending >>= ((bitAt & 7) + bitsY) & ~7;
        bitAt = (bitAt + bitsY) | 0;
      }
      // Whether a record has a body, or needs repair, follows no pattern. So both are written in any case.
      word = rows[row | BODY];
      for (let body = word; bodyBits > BODY_WORD_BITS; bodyBits = (bodyBits - BODY_WORD_BITS) | 0) {
        view.setInt32(bitAt >> 3, (pending |= bodies[++body] << (bitAt & 7)), true);
        pending >>= BODY_WORD_BITS;
        bitAt = (bitAt + BODY_WORD_BITS) | 0;
        word = bodies[body + 1];
      }
      view.setInt32(bitAt >> 3, (pending |= word << (bitAt & 7)), true);
      pending >>= ((bitAt & 7) + bodyBits) & ~7;
      bitAt = (bitAt + bodyBits) | 0;
      const lossEntry = (ring[logAt & (ring.length - 1)] = rows[row | LOSS_ENTRY]);
      logAt = (logAt + ((lossEntry | ((0 - lossEntry) | 0)) >>> 31)) | 0;
      words[at | KNOWN_TICK] = now;
      lastSlot = row >> ROW_SHIFT;
      records = (records + 1) | 0;
    }
    out.moveTo(bitAt);
    if (isOpen) writer.codec = this.#cache.codecOfKind(suited >>> KIND_SHIFT);
    writer.lastHandle = lastSlot;
    log.end = logAt;
    packer.sectionItems += records;
    return at;
  }

  /** Visits any member. Returns false if its record does not fit. */
  #visit(viewer: Viewer, members: Members, at: number): boolean {
    const { scene, log } = this.#parts;
    const cache = this.#cache;
    const { words } = members;
    const entry = words[at + ENTRY];
    const knownTick = scene.tickOf(words[at + KNOWN_TICK]);
    const slot = slotOf(entry);
    cache.prepare(slot);
    const { maskAt } = cache.codecOf(slot).kind;
    const isBound = (entry & UNBOUND) === 0 || viewer.holdings.has(BOUND, slot);
    const owed = componentsOf(entry) & maskAt[cache.detail];
    // A second record in the tick of a newcomer's first could not show a stop.
    if (owed === 0 && knownTick === scene.tick) return true;
    const news = owed === maskAt[cache.detail] ? MOVED | owed : cache.newsSince(viewer, slot, knownTick) | owed;
    const hasMoved = (news & (MOVED | ANCHOR)) !== 0;
    if (news !== 0 || entry & WAS_MOVING) {
      // Any of an entity's first records may be the one that spawns it on the client, so each can.
      const mask = (news & ~MOVED) | (isBound ? 0 : ANCHOR | maskAt[Detail.far]);
      if (!this.#write(viewer, members, slot, cache.bodyOf(viewer, slot, mask, isBound))) return false;
      if (mask !== 0) log.addRecord(slot, mask);
      if (!hasMoved && entry & WAS_MOVING) log.add(Sent.stop, slot, knownTick);
      if (!isBound) {
        viewer.holdings.hold(slot >> CHUNK_BITS, 1 << slot);
        log.add(Sent.binding, slot >> CHUNK_BITS, 1 << slot);
      }
    }
    words[at + ENTRY] = entryOf(slot, 0) | (hasMoved ? WAS_MOVING : 0) | (isBound ? 0 : UNBOUND);
    words[at + KNOWN_TICK] = scene.tick;
    return true;
  }

  #write(viewer: Viewer, members: Members, slot: number, body: number): boolean {
    const { writer, packer } = this.#parts;
    const codec = this.#cache.codecOf(slot);
    const pose = this.#cache.poseOf(slot);
    const bodies = this.#cache.bodies.words;
    while (!writer.record(slot, codec, pose, members, bodies, body, packer.writerRoomBytes))
      if (!packer.makeRoom(viewer, writer.maxBytesOf(codec, bodies[body]))) return false;
    packer.sectionItems++;
    return true;
  }
}
