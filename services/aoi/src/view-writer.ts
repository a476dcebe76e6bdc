import { Detail, type GameLayout } from '@fraynet/schema';
import { firstSlot, type SlotList } from '@fraynet/world';
import type { Audiences } from './audiences.ts';
import type { BatchLog } from './batch-log.ts';
import { BatchPacker, type DatagramSize } from './batch-packer.ts';
import { FarTurns } from './far-turns.ts';
import type { Holdings } from './holdings.ts';
import type { Mirror, MirroredEvent, MirroredPlayer } from './mirror.ts';
import type { Pace } from './pace.ts';
import type { Pieces } from './pieces.ts';
import { RecordWriter } from './record-writer.ts';
import type { Scene } from './scene.ts';
import type { Sight } from './sight.ts';
import { DESPAWN_DUE } from './slot-flags.ts';
import { TrackedTurns } from './tracked-turns.ts';
import type { BytesByUse } from './view-metrics.ts';
import type { Viewer } from './viewer.ts';

// Shares of what the budget leaves after own state. A section may take all but the shares of those after it, and
// whatever it does not use passes on.
const NEAR_SHARE = 0.3;
const MID_SHARE = 0.2;
const FAR_SHARE = 0.08;
/** Of a small budget the far tier has up to twice its share, to reach this. */
const FAR_BYTES = 64;
/** A debt is forgiven beyond this, so that a budget too small for own state does not silence a view for long after. */
const MAX_DEBT_BYTES = 8192;
/** A tier's records are encoded ahead if the last message had this many of them for each slot. */
const RECORDS_PER_SLOT_TO_PREPARE = 2;
/** So that the three tiers leave a message room for the largest send. */
const MAX_PREPARED_SLOTS = 12_288;
/** The most events that wait for a viewer's next send. Later ones are dropped. */
const MAX_HELD_EVENTS = 256;

/** How many records of each tier. */
export interface RecordCounts {
  near: number;
  mid: number;
  far: number;
}

export interface ViewWriterParts {
  readonly layout: GameLayout;
  readonly pace: Pace;
  readonly mirror: Mirror;
  readonly scene: Scene;
  readonly audiences: Audiences;
  readonly holdings: Holdings;
  readonly sight: Sight;
  /** Those that the viewer's tiering has just moved to the far tier. */
  readonly demoted: SlotList;
  readonly pieces: Pieces;
  readonly log: BatchLog;
}

/** Writes one send of a viewer: own state, despawns, events, then each tier's turns, inside its budget. */
export class ViewWriter {
  /** What the last sends held. The owner reads and resets it. */
  readonly tally = { near: 0, mid: 0, far: 0, events: 0, droppedEvents: 0 };
  readonly bytes: BytesByUse = { own: 0, events: 0, near: 0, mid: 0, far: 0 };
  readonly #parts: ViewWriterParts;
  readonly #packer: BatchPacker;
  readonly #records: RecordWriter;
  readonly #near: TrackedTurns;
  readonly #mid: TrackedTurns;
  readonly #far: FarTurns;
  readonly #heldEvents = new WeakMap<Viewer, MirroredEvent[]>();

  constructor(parts: ViewWriterParts) {
    const { layout, mirror, scene, holdings, sight, pieces, log } = (this.#parts = parts);
    const packer = (this.#packer = new BatchPacker(pieces, log));
    const records = (this.#records = new RecordWriter(mirror, pieces, packer, holdings.flags));
    this.#near = new TrackedTurns(Detail.near, layout.interest.near, holdings.near, packer, records);
    this.#mid = new TrackedTurns(Detail.mid, layout.interest.mid, holdings.mid, packer, records);
    this.#far = new FarTurns(layout.interest.far, { store: mirror.store, scene, holdings, sight, packer, records });
  }

  /** Starts a message that is likely to hold about `expected`, `sinceTicks` after the last send. */
  beginMessage(tick: number, sinceTicks: number, expected: Readonly<RecordCounts>): void {
    const { layout, pace, mirror, pieces } = this.#parts;
    const records = this.#records;
    const { slotLimit } = mirror.store;
    records.begin(tick);
    pieces.begin();
    const enough = slotLimit > MAX_PREPARED_SLOTS ? Infinity : RECORDS_PER_SLOT_TO_PREPARE * slotLimit;
    const ageAfter = (sends: number): number => (sinceTicks + (Math.round(sends) - 1) * layout.ticksPerSend) | 0;
    records.expect(Detail.near, ageAfter(layout.interest.near.everySends), expected.near >= enough);
    records.expect(Detail.mid, ageAfter(pace.midEverySends), expected.mid >= enough);
    records.expect(Detail.far, ageAfter(pace.farEverySends), expected.far >= enough);
  }

  /** Keeps the events of a send that the viewer is left out of, for its next. */
  holdEvents(viewer: Viewer): void {
    const { audiences, mirror } = this.#parts;
    const { starts, heard } = audiences;
    if (starts[viewer.slot] === starts[viewer.slot + 1]) return;
    const held = this.#heldEvents.get(viewer) ?? [];
    this.#heldEvents.set(viewer, held);
    for (let at = starts[viewer.slot]; at < starts[viewer.slot + 1]; at++) {
      if (!this.#mayHear(viewer, heard[at])) continue;
      if (held.length < MAX_HELD_EVENTS) held.push(mirror.events[heard[at]]);
      else this.tally.droppedEvents++;
    }
  }

  write(viewer: Viewer, player: MirroredPlayer, tick: number, budgetBytes: number, size: DatagramSize): void {
    const { layout, pace, holdings, demoted, pieces } = this.#parts;
    const { tally, bytes } = this;
    const packer = this.#packer;
    const sends = viewer.skipped + 1;
    packer.begin(tick, size, pieces.header(viewer, tick), pieces.own(viewer, player, this.#ownMask(viewer)));

    bytes.own += packer.spentBytes;
    const limitBytes = budgetBytes - viewer.debtBytes;
    const freeBytes = Math.max(0, limitBytes - packer.spentBytes);
    const isSolvent = viewer.debtBytes === 0;
    const farShareBytes = share(freeBytes, FAR_SHARE);
    const beforeFarBytes = limitBytes - Math.max(farShareBytes, Math.min(2 * farShareBytes, FAR_BYTES));
    const beforeTiersBytes = beforeFarBytes - share(freeBytes, NEAR_SHARE + MID_SHARE);
    packer.beginSection(beforeTiersBytes, isSolvent);
    this.#writeDespawns(viewer);
    bytes.events += packer.sectionBytes;
    packer.beginSection(beforeTiersBytes, isSolvent);
    this.#writeEvents(viewer, tick);
    bytes.events += packer.sectionBytes;
    packer.beginSection(beforeFarBytes - share(freeBytes, MID_SHARE), isSolvent);
    const nearLeft = this.#near.take(
      viewer,
      holdings.near.turnsForSend(Math.max(1, layout.interest.near.everySends / sends)),
    );
    tally.near += packer.sectionItems;
    bytes.near += packer.sectionBytes;
    packer.beginSection(beforeFarBytes, isSolvent);
    const midLeft = this.#mid.take(viewer, holdings.mid.turnsForSend(Math.max(1, pace.midEverySends / sends)));
    tally.mid += packer.sectionItems;
    bytes.mid += packer.sectionBytes;
    packer.beginSection(limitBytes, isSolvent);
    this.#far.take(viewer, demoted, sends === 1 ? pace.farEverySends : Math.max(1, pace.farEverySends / sends));
    demoted.length = 0;
    tally.far += packer.sectionItems;
    bytes.far += packer.sectionBytes;

    packer.beginSection(limitBytes, false);
    if (nearLeft > 0) this.#near.take(viewer, nearLeft);
    tally.near += packer.sectionItems;
    bytes.near += packer.sectionBytes;
    packer.beginSection(limitBytes, false);
    if (midLeft > 0) this.#mid.take(viewer, midLeft);
    tally.mid += packer.sectionItems;
    bytes.mid += packer.sectionBytes;

    packer.finish(viewer);
    viewer.debtBytes = Math.min(MAX_DEBT_BYTES, Math.max(0, packer.spentBytes - limitBytes));
  }

  #ownMask({ slot, ownAckedTick, regroupedTick }: Viewer): number {
    const { layout, mirror } = this.#parts;
    const { countAt, referenceMask } = layout.player;
    return (
      mirror.store.changedSince(slot, countAt[Detail.owner], ownAckedTick) |
      (mirror.privateInput?.changedSince(slot, ownAckedTick) ?? 0) |
      (ownAckedTick < regroupedTick ? referenceMask : 0)
    );
  }

  #writeDespawns(viewer: Viewer): void {
    const { holdings, pieces } = this.#parts;
    const { flags } = holdings;
    for (; viewer.despawnsFrom < viewer.despawnsTo; viewer.despawnsFrom++) {
      for (let due = flags.word(DESPAWN_DUE, viewer.despawnsFrom); due !== 0; due &= due - 1) {
        const slot = firstSlot(viewer.despawnsFrom, due);
        const piece = pieces.despawn(slot);
        if (!this.#packer.put(viewer, piece)) return;
        this.#packer.awaitVerdictOn(piece);
        flags.clear(DESPAWN_DUE, slot);
      }
    }
  }

  #writeEvents(viewer: Viewer, tick: number): void {
    const { audiences, pieces } = this.#parts;
    const { starts, heard, openTo } = audiences;
    let fits = viewer.skipped === 0 || this.#writeHeldEvents(viewer, tick);
    for (let at = starts[viewer.slot], end = starts[viewer.slot + 1]; at < end; at++) {
      const index = heard[at];
      const isOpen = (openTo[index] & viewer.groups) !== 0;
      if (!isOpen && !this.#mayHear(viewer, index)) continue;
      fits &&= this.#packer.put(viewer, isOpen ? pieces.event(index, tick) : pieces.eventFor(viewer, index, tick));
      if (fits) this.tally.events++;
      else this.tally.droppedEvents++;
    }
  }

  /** Returns false if they do not all fit. */
  #writeHeldEvents(viewer: Viewer, tick: number): boolean {
    let fits = true;
    for (const event of this.#heldEvents.get(viewer)?.splice(0) ?? []) {
      fits &&= this.#packer.put(viewer, this.#parts.pieces.earlierEventFor(viewer, event, tick));
      if (fits) this.tally.events++;
      else this.tally.droppedEvents++;
    }
    return fits;
  }

  #mayHear(viewer: Viewer, index: number): boolean {
    const { entity, visibleTo } = this.#parts.mirror.events[index];
    return (visibleTo & viewer.groups) !== 0 || entity === viewer.entity;
  }
}

function share(bytes: number, fraction: number): number {
  return Math.ceil(bytes * fraction) | 0;
}
