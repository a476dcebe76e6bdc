import { PROMOTED, TIER_REACH } from '@fraynet/replication';
import { Detail, type GameLayout } from '@fraynet/schema';
import type { EntityStore } from '@fraynet/world';
import { despawnEntry, NO_ENTRY } from './batch-log.ts';
import { BatchPacker, type DatagramSize } from './batch-packer.ts';
import type { SlotQueue } from './far-laps.ts';
import type { Mirror, MirroredPlayer } from './mirror.ts';
import type { Pieces } from './pieces.ts';
import { RecordWriter } from './record-writer.ts';
import { ENTRY_WORDS, KNOWN_TICK, OWED_MASK, SLOT } from './tracked-list.ts';
import { LISTED, OWED, TIER, type Viewer } from './viewer.ts';

// Shares of what the budget leaves after own state. A section may take all but the shares of those after it, and
// whatever it does not use passes on.
const NEAR_SHARE = 0.3;
const MID_SHARE = 0.2;
const FAR_SHARE = 0.15;
/** A debt is forgiven beyond this, so that a budget too small for own state does not silence a view for long after. */
const MAX_DEBT_BYTES = 8192;
const EVERY_COMPONENT = -1;

/** What the last sends held. The owner reads and resets it. */
export interface SendTally {
  nearRecords: number;
  midRecords: number;
  farRecords: number;
  events: number;
  droppedEvents: number;
}

/** Writes one send of a viewer: own state, despawns, events, then each tier's turns, inside its budget. */
export class ViewWriter {
  readonly tally: SendTally = { nearRecords: 0, midRecords: 0, farRecords: 0, events: 0, droppedEvents: 0 };
  readonly #layout: GameLayout;
  readonly #store: EntityStore;
  readonly #pieces: Pieces;
  readonly #packer: BatchPacker;
  readonly #records: RecordWriter;
  #tick = 0;

  constructor(layout: GameLayout, mirror: Mirror, pieces: Pieces) {
    this.#layout = layout;
    this.#store = mirror.store;
    this.#pieces = pieces;
    this.#packer = new BatchPacker(pieces.message);
    this.#records = new RecordWriter(mirror, pieces, this.#packer);
  }

  write(viewer: Viewer, player: MirroredPlayer, tick: number, size: DatagramSize): void {
    const packer = this.#packer;
    const pieces = this.#pieces;
    const { near, mid, far } = this.#layout.interest;
    this.#tick = tick;
    const ownMask = this.#store.changedSince(
      viewer.slot,
      this.#layout.player.countAt[Detail.owner],
      viewer.ownAckedTick,
    );
    packer.begin(tick, size, pieces.header(viewer, tick), pieces.own(viewer, player, ownMask), pieces.lengths);

    const budgetBytes = viewer.budgetBytes - viewer.debtBytes;
    const freeBytes = Math.max(0, budgetBytes - packer.spentBytes);
    const isSolvent = viewer.debtBytes === 0;
    const beforeTiersBytes = budgetBytes - freeBytes * (NEAR_SHARE + MID_SHARE + FAR_SHARE);
    packer.beginSection(beforeTiersBytes, isSolvent);
    this.#writeDespawns(viewer);
    packer.beginSection(beforeTiersBytes, isSolvent);
    this.#writeEvents(viewer);
    packer.beginSection(budgetBytes - freeBytes * (MID_SHARE + FAR_SHARE), isSolvent);
    const nearLeft = this.#writeTracked(viewer, player, Detail.near, viewer.near.turnsForSend(near.everySends));
    packer.beginSection(budgetBytes - freeBytes * FAR_SHARE, isSolvent);
    const midLeft = this.#writeTracked(viewer, player, Detail.mid, viewer.mid.turnsForSend(mid.everySends));
    packer.beginSection(budgetBytes, isSolvent);
    this.#writeFar(viewer, viewer.far.turnsForSend(far.everySends));
    packer.beginSection(budgetBytes, false);
    if (nearLeft > 0) this.#writeTracked(viewer, player, Detail.near, nearLeft);
    if (midLeft > 0) this.#writeTracked(viewer, player, Detail.mid, midLeft);

    packer.finish(viewer);
    viewer.debtBytes = Math.min(MAX_DEBT_BYTES, Math.max(0, packer.spentBytes - budgetBytes));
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

  #writeEvents(viewer: Viewer): void {
    const { events } = viewer;
    let sent = 0;
    while (
      sent < events.length &&
      this.#put(viewer, this.#pieces.event(viewer, events.items[sent], this.#tick), NO_ENTRY)
    )
      sent++;
    this.tally.events += sent;
    this.tally.droppedEvents += events.length - sent;
    events.length = 0;
  }

  /** Takes up to `turns` turns of a tier, and returns how many the budget left untaken. */
  #writeTracked(
    viewer: Viewer,
    player: MirroredPlayer,
    tier: typeof Detail.near | typeof Detail.mid,
    turns: number,
  ): number {
    const records = this.#records;
    const tick = this.#tick;
    const tickBits = tick | 0;
    const { x: xs, y: ys, z: zs } = this.#store;
    const { flags } = viewer;
    const { x, y, z } = viewer.sight;
    const isNear = tier === Detail.near;
    const list = isNear ? viewer.near : viewer.mid;
    const reachSquared = ((isNear ? this.#layout.interest.near : this.#layout.interest.mid).radiusM * TIER_REACH) ** 2;
    const { entries, end } = list;
    let at = list.cursor;
    let left = turns;
    records.count = 0;
    for (; left > 0; left--, at = at + ENTRY_WORDS === end ? 0 : at + ENTRY_WORDS) {
      const slot = entries[at + SLOT];
      if ((flags[slot] & TIER) !== tier) continue;
      const knownTick = tick - ((tickBits - entries[at + KNOWN_TICK]) | 0);
      const owedMask = entries[at + OWED_MASK];
      const dx = xs[slot] - x;
      const dy = ys[slot] - y;
      const dz = zs[slot] - z;
      if (dx * dx + dy * dy + dz * dz <= reachSquared) {
        const fits =
          owedMask === 0
            ? records.writeChanges(viewer, flags, tier, slot, knownTick)
            : records.write(viewer, tier, slot, knownTick, owedMask);
        if (!fits) break;
      } else if (isNear && player.promoted.includes(this.#store.ids[slot])) {
        if (!records.write(viewer, PROMOTED, slot, knownTick, owedMask)) break;
      } else {
        viewer.isRetierDue = true;
        continue;
      }
      entries[at + KNOWN_TICK] = tickBits;
      entries[at + OWED_MASK] = 0;
    }
    list.cursor = at;
    list.newcomers = Math.max(0, list.newcomers - (turns - left));
    if (isNear) this.tally.nearRecords += records.count;
    else this.tally.midRecords += records.count;
    return left;
  }

  /** Newcomers alternate with the lap's turns, so that neither can starve the other. */
  #writeFar(viewer: Viewer, turns: number): void {
    const { far } = viewer;
    this.#records.count = 0;
    let fits = true;
    for (; fits && far.newcomers.isWaiting; turns--) {
      fits = this.#writeFarTurns(viewer, far.newcomers, 1) && this.#writeFarTurns(viewer, far.lap, Math.min(1, turns));
    }
    if (fits) this.#writeFarTurns(viewer, far.lap, turns);
    this.tally.farRecords += this.#records.count;
  }

  /** Returns false if the budget ran out first. */
  #writeFarTurns(viewer: Viewer, queue: SlotQueue, turns: number): boolean {
    const records = this.#records;
    const { x, y, z } = this.#store;
    const { flags, sight } = viewer;
    const { knownTick, nextLap } = viewer.far;
    const { items } = queue;
    const end = Math.min(queue.length, queue.cursor + turns);
    let at = queue.cursor;
    for (; at < end; at++) {
      const slot = items[at];
      if ((flags[slot] & TIER) === Detail.far) {
        if (sight.sees(x[slot], y[slot], z[slot], true)) {
          const fits =
            flags[slot] & OWED
              ? records.write(viewer, Detail.far, slot, knownTick, EVERY_COMPONENT)
              : records.writeChanges(viewer, flags, Detail.far, slot, knownTick);
          if (!fits) break;
          nextLap.push(slot);
          continue;
        }
        viewer.retire(slot);
      }
      flags[slot] &= ~LISTED;
    }
    queue.cursor = at;
    return at >= end;
  }
}
