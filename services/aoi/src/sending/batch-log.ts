import { piecesOfRow } from '@fraynet/bus';
import { grown, type SlotList } from '@fraynet/world';
import { NO_ENTRY } from '../viewers/tracked-list.ts';
import type { Viewer } from '../viewers/viewer.ts';

/*
 * Each batch has a note in one ring, in the order of writing, and a viewer's notes are chained:
 *
 *   | the viewer's next note | its row in its message | has own state | its tick's low bits | count | awaited entries |
 *
 * Delivery matters only for the few awaited entries, which are bindings and despawns. What else a batch held is needed
 * only if it is lost, and is then read back from the message that carried it. Positions in the ring wrap at 2^32.
 */
const NEXT = 0;
const ROW = 1;
const HAS_OWN_STATE = 2;
const TICK = 3;
const AWAITED_COUNT = 4;
const HEAD_WORDS = 5;
/** Buffers kept for later messages. A send frees about as many as it needs. */
const MAX_SPARE_MESSAGES = 16;

/** A copy of a bus message's rows, and the entry of each of its pieces. */
interface SentMessage {
  send: number;
  /** Where its batches' notes end. */
  end: number;
  rows: Uint8Array;
  entries: Int32Array;
}

/** What every viewer's batches held, kept until their verdicts come. A viewer's verdicts are taken in order. */
export class BatchLog {
  readonly #patienceSends: number;
  /** Oldest first. */
  readonly #messages: SentMessage[] = [];
  readonly #spare: SentMessage[] = [];
  #ring = new Int32Array(1024);
  #start = 0;
  #end = 0;
  #sends = 0;
  /** Notes before `#overdueEnd` are overdue. No viewer in this send so far has a pending note before `#neededFrom`. */
  #overdueEnd = 0;
  #neededFrom = 0;

  /** A batch with no verdict after `patienceSends` is overdue, which bounds the log. */
  constructor(patienceSends: number) {
    this.#patienceSends = patienceSends;
  }

  /** Notes a batch of the open message, and returns its number. */
  add(viewer: Viewer, row: number, hasOwnState: boolean, tick: number, awaited: SlotList): number {
    const at = this.#end;
    const words = HEAD_WORDS + awaited.length;
    while (((at - this.#start) | 0) + words > this.#ring.length) this.#grow();
    const ring = this.#ring;
    const wrap = ring.length - 1;
    ring[(at + ROW) & wrap] = row;
    ring[(at + HAS_OWN_STATE) & wrap] = hasOwnState ? 1 : 0;
    ring[(at + TICK) & wrap] = tick;
    ring[(at + AWAITED_COUNT) & wrap] = awaited.length;
    for (let i = 0; i < awaited.length; i++) ring[(at + HEAD_WORDS + i) & wrap] = awaited.items[i];
    this.#end = (at + words) | 0;
    if (viewer.pendingBatches === 0) viewer.oldestLogAt = at;
    else ring[(viewer.newestLogAt + NEXT) & wrap] = at;
    viewer.newestLogAt = at;
    return (viewer.oldestBatch + viewer.pendingBatches++) >>> 0;
  }

  /** Keeps the message that holds the batches added since the last one. */
  addMessage(rows: Uint8Array, entries: Int32Array): void {
    const message = this.#spare.pop() ?? { send: 0, end: 0, rows: new Uint8Array(0), entries: new Int32Array(0) };
    message.send = this.#sends;
    message.end = this.#end;
    message.rows = grown(message.rows, rows.length);
    message.rows.set(rows);
    message.entries = grown(message.entries, entries.length);
    message.entries.set(entries);
    this.#messages.push(message);
  }

  isOverdue(viewer: Viewer): boolean {
    return viewer.pendingBatches > 0 && isBefore(viewer.oldestLogAt, this.#overdueEnd);
  }

  /** Each send must call this for every viewer, once its verdicts are taken. */
  keepPending(viewer: Viewer): void {
    if (viewer.pendingBatches > 0 && isBefore(viewer.oldestLogAt, this.#neededFrom))
      this.#neededFrom = viewer.oldestLogAt;
  }

  /** Forgets what no viewer needs any more. */
  endSend(): void {
    const messages = this.#messages;
    this.#start = this.#overdueEnd = this.#neededFrom;
    this.#neededFrom = this.#end;
    this.#sends++;
    const needed = messages.findIndex(({ end }) => isBefore(this.#start, end));
    for (const message of messages.splice(0, needed < 0 ? messages.length : needed))
      if (this.#spare.length < MAX_SPARE_MESSAGES) this.#spare.push(message);
    for (let i = 0; i < messages.length && this.#sends - messages[i].send > this.#patienceSends; i++)
      this.#overdueEnd = messages[i].end;
  }

  /** Forgets the viewer's oldest batch, leaving its awaited entries in `out`. Returns its own state's tick, or -1. */
  takeDelivered(viewer: Viewer, out: SlotList, nowTick: number): number {
    const at = viewer.oldestLogAt;
    out.length = 0;
    for (let i = 0, count = this.#word(at + AWAITED_COUNT); i < count; i++) out.push(this.#word(at + HEAD_WORDS + i));
    this.#forgetOldest(viewer);
    return this.#word(at + HAS_OWN_STATE) === 0 ? -1 : nowTick - ((nowTick - this.#word(at + TICK)) | 0);
  }

  /** Forgets the viewer's oldest batch, leaving all its entries in `out`. */
  takeLost(viewer: Viewer, out: SlotList): void {
    const at = viewer.oldestLogAt;
    const message = this.#messages.find(({ end }) => isBefore(at, end));
    if (!message) throw new Error(`the log has no message for batch ${viewer.oldestBatch}`);
    const { rows, entries } = message;
    out.length = 0;
    piecesOfRow(rows, this.#word(at + ROW), (piece) => {
      if (entries[piece] !== NO_ENTRY) out.push(entries[piece]);
    });
    this.#forgetOldest(viewer);
  }

  #forgetOldest(viewer: Viewer): void {
    viewer.oldestLogAt = this.#word(viewer.oldestLogAt + NEXT);
    viewer.oldestBatch = (viewer.oldestBatch + 1) >>> 0;
    viewer.pendingBatches--;
  }

  #word(at: number): number {
    return this.#ring[at & (this.#ring.length - 1)];
  }

  /** Two copies of the ring have every note at its position modulo the new length. */
  #grow(): void {
    const ring = new Int32Array(2 * this.#ring.length);
    ring.set(this.#ring);
    ring.set(this.#ring, this.#ring.length);
    this.#ring = ring;
  }
}

function isBefore(position: number, other: number): boolean {
  return ((position - other) | 0) < 0;
}
