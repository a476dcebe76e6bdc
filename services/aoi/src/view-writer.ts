import { Detail, type GameLayout } from '@fraynet/schema';
import { END, type Audiences } from './audiences.ts';
import { despawnEntry, NO_ENTRY } from './batch-log.ts';
import { BatchPacker, type DatagramSize } from './batch-packer.ts';
import { FarTurns } from './far-turns.ts';
import type { Mirror, MirroredPlayer } from './mirror.ts';
import type { Pace } from './pace.ts';
import type { Pieces } from './pieces.ts';
import { RecordWriter } from './record-writer.ts';
import { TrackedTurns } from './tracked-turns.ts';
import type { Viewer } from './viewer.ts';

// Shares of what the budget leaves after own state. A section may take all but the shares of those after it, and
// whatever it does not use passes on.
const NEAR_SHARE = 0.3;
const MID_SHARE = 0.2;
const FAR_SHARE = 0.15;
/** A debt is forgiven beyond this, so that a budget too small for own state does not silence a view for long after. */
const MAX_DEBT_BYTES = 8192;

/** Writes one send of a viewer: own state, despawns, events, then each tier's turns, inside its budget. */
export class ViewWriter {
  /** What the last sends held. The owner reads and resets it. */
  readonly tally = { near: 0, mid: 0, far: 0, events: 0, droppedEvents: 0 };
  readonly #layout: GameLayout;
  readonly #pace: Pace;
  readonly #mirror: Mirror;
  readonly #audiences: Audiences;
  readonly #pieces: Pieces;
  readonly #packer: BatchPacker;
  readonly #records: RecordWriter;
  readonly #near: TrackedTurns;
  readonly #mid: TrackedTurns;
  readonly #far: FarTurns;

  constructor(layout: GameLayout, pace: Pace, mirror: Mirror, audiences: Audiences, pieces: Pieces) {
    this.#pace = pace;
    this.#layout = layout;
    this.#mirror = mirror;
    this.#audiences = audiences;
    this.#pieces = pieces;
    const packer = (this.#packer = new BatchPacker(pieces.message));
    const records = (this.#records = new RecordWriter(mirror, pieces, packer));
    const parts = { store: mirror.store, packer, records };
    this.#near = new TrackedTurns(Detail.near, layout.interest.near, parts);
    this.#mid = new TrackedTurns(Detail.mid, layout.interest.mid, parts);
    this.#far = new FarTurns(parts);
  }

  write(viewer: Viewer, player: MirroredPlayer, tick: number, budgetBytes: number, size: DatagramSize): void {
    const { tally } = this;
    const packer = this.#packer;
    const pieces = this.#pieces;
    const { near } = this.#layout.interest;
    this.#records.tick = tick;
    packer.begin(
      tick,
      size,
      pieces.header(viewer, tick),
      pieces.own(viewer, player, this.#ownMask(viewer)),
      pieces.lengths,
    );

    const limitBytes = budgetBytes - viewer.debtBytes;
    const freeBytes = Math.max(0, limitBytes - packer.spentBytes);
    const isSolvent = viewer.debtBytes === 0;
    const beforeTiersBytes = limitBytes - Math.ceil(freeBytes * (NEAR_SHARE + MID_SHARE + FAR_SHARE));
    packer.beginSection(beforeTiersBytes, isSolvent);
    this.#writeDespawns(viewer);
    packer.beginSection(beforeTiersBytes, isSolvent);
    this.#writeEvents(viewer, tick);
    packer.beginSection(limitBytes - Math.ceil(freeBytes * (MID_SHARE + FAR_SHARE)), isSolvent);
    const nearLeft = this.#near.take(viewer, viewer.near, player.promoted, viewer.near.turnsForSend(near.everySends));
    tally.near += packer.sectionItems;
    packer.beginSection(limitBytes - Math.ceil(freeBytes * FAR_SHARE), isSolvent);
    const midLeft = this.#mid.take(
      viewer,
      viewer.mid,
      player.promoted,
      viewer.mid.turnsForSend(this.#pace.midEverySends),
    );
    tally.mid += packer.sectionItems;
    packer.beginSection(limitBytes, isSolvent);
    this.#far.take(viewer, viewer.far.turnsForSend(this.#pace.farEverySends));
    tally.far += packer.sectionItems;

    packer.beginSection(limitBytes, false);
    if (nearLeft > 0) this.#near.take(viewer, viewer.near, player.promoted, nearLeft);
    tally.near += packer.sectionItems;
    packer.beginSection(limitBytes, false);
    if (midLeft > 0) this.#mid.take(viewer, viewer.mid, player.promoted, midLeft);
    tally.mid += packer.sectionItems;

    packer.finish(viewer);
    viewer.debtBytes = Math.min(MAX_DEBT_BYTES, Math.max(0, packer.spentBytes - limitBytes));
  }

  #ownMask({ slot, ownAckedTick, regroupedTick }: Viewer): number {
    const { countAt, referenceMask } = this.#layout.player;
    return (
      this.#mirror.store.changedSince(slot, countAt[Detail.owner], ownAckedTick) |
      (ownAckedTick < regroupedTick ? referenceMask : 0)
    );
  }

  #put(viewer: Viewer, piece: number, entry: number): boolean {
    return this.#packer.put(viewer, piece, this.#pieces.lengths[piece], entry);
  }

  #writeDespawns(viewer: Viewer): void {
    const { despawns } = viewer;
    let sent = 0;
    for (; sent < despawns.length; sent++) {
      const slot = despawns.items[sent];
      if (!this.#put(viewer, this.#pieces.despawn(slot), despawnEntry(slot))) break;
      this.#packer.awaitLast();
    }
    despawns.dropFront(sent);
  }

  #writeEvents(viewer: Viewer, tick: number): void {
    const { firstLinks, links } = this.#audiences;
    let fits = true;
    for (let link = firstLinks[viewer.slot]; link !== END; link = links.items[link + 1]) {
      const index = links.items[link];
      const { entity, visibleTo } = this.#mirror.events[index];
      if ((visibleTo & viewer.groups) === 0 && entity !== viewer.entity) continue;
      fits &&= this.#put(viewer, this.#pieces.event(viewer, index, tick), NO_ENTRY);
      if (fits) this.tally.events++;
      else this.tally.droppedEvents++;
    }
  }
}
