import { ANCHOR, BINDING, PROMOTED, TIER_REACH, type RecordForm } from '@fraynet/replication';
import { Detail, type GameLayout } from '@fraynet/schema';
import type { EntityStore } from '@fraynet/world';
import { BatchPacker, type DatagramSize } from './batch-packer.ts';
import type { MirroredPlayer } from './mirror.ts';
import type { Pieces } from './pieces.ts';
import { DESPAWN } from './repair.ts';
import { BOUND, LISTED, MOVING, OWED, SENT, TIER, type Viewer } from './viewer.ts';

// Shares of what the budget leaves after own state. A section may take all but the shares of those after it, and
// whatever it does not use passes on.
const NEAR_SHARE = 0.3;
const MID_SHARE = 0.2;
const FAR_SHARE = 0.15;
/** A debt is forgiven beyond this, so that a budget too small for own state does not silence a view for long after. */
const MAX_DEBT_BYTES = 8192;
const NO_LIMIT = 1 << 29;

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
  #tick = 0;
  #limitBytes = 0;
  #mayOverdraw = false;

  constructor(layout: GameLayout, store: EntityStore, pieces: Pieces) {
    this.#layout = layout;
    this.#store = store;
    this.#pieces = pieces;
    this.#packer = new BatchPacker(pieces);
  }

  write(viewer: Viewer, player: MirroredPlayer, tick: number, size: DatagramSize): void {
    const packer = this.#packer;
    const { near, mid, far } = this.#layout.interest;
    this.#tick = tick;
    const ownMask = this.#store.changedSince(
      viewer.slot,
      this.#layout.player.countAt[Detail.owner],
      viewer.ownAckedTick,
    );
    packer.begin(tick, size, this.#pieces.header(viewer, tick), this.#pieces.own(viewer, player, ownMask));

    const budgetBytes = viewer.budgetBytes - viewer.debtBytes;
    const freeBytes = Math.max(0, budgetBytes - packer.spentBytes);
    const isSolvent = viewer.debtBytes === 0;
    const beforeTiersBytes = budgetBytes - freeBytes * (NEAR_SHARE + MID_SHARE + FAR_SHARE);
    this.#beginSection(beforeTiersBytes, isSolvent);
    this.#writeDespawns(viewer);
    this.#beginSection(beforeTiersBytes, isSolvent);
    this.#writeEvents(viewer);
    this.#beginSection(budgetBytes - freeBytes * (MID_SHARE + FAR_SHARE), isSolvent);
    const nearLeft = this.#writeTracked(viewer, player, Detail.near, viewer.near.turnsForSend(near.everySends));
    this.#beginSection(budgetBytes - freeBytes * FAR_SHARE, isSolvent);
    const midLeft = this.#writeTracked(viewer, player, Detail.mid, viewer.mid.turnsForSend(mid.everySends));
    this.#beginSection(budgetBytes, isSolvent);
    this.#writeFar(viewer, viewer.far.turnsForSend(far.everySends));
    this.#beginSection(budgetBytes, false);
    this.#writeTracked(viewer, player, Detail.near, nearLeft);
    this.#writeTracked(viewer, player, Detail.mid, midLeft);

    packer.finish(viewer);
    viewer.debtBytes = Math.min(MAX_DEBT_BYTES, Math.max(0, packer.spentBytes - budgetBytes));
  }

  /** A section's first item may overdraw the budget, and later sends pay it back; so no record is too large to go. */
  #beginSection(limitBytes: number, mayOverdraw: boolean): void {
    this.#limitBytes = Math.floor(limitBytes);
    this.#mayOverdraw = mayOverdraw;
  }

  #put(viewer: Viewer, piece: number): boolean {
    const limitBytes = this.#mayOverdraw ? NO_LIMIT : this.#limitBytes;
    this.#mayOverdraw = false;
    return this.#packer.put(viewer, piece, limitBytes);
  }

  #writeDespawns(viewer: Viewer): void {
    const { despawns } = viewer;
    let sent = 0;
    for (; sent < despawns.length && this.#put(viewer, this.#pieces.despawn(despawns.items[sent])); sent++) {
      viewer.log.note(despawns.items[sent], DESPAWN);
    }
    despawns.dropFront(sent);
  }

  #writeEvents(viewer: Viewer): void {
    const { events } = viewer;
    let sent = 0;
    while (sent < events.length && this.#put(viewer, this.#pieces.event(viewer, events.items[sent], this.#tick)))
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
    const store = this.#store;
    const { flags, sight } = viewer;
    const list = tier === Detail.near ? viewer.near : viewer.mid;
    const { slots, knownTicks, owedMasks } = list;
    const reachM = (tier === Detail.near ? this.#layout.interest.near : this.#layout.interest.mid).radiusM * TIER_REACH;
    let records = 0;
    let taken = 0;
    for (; taken < turns; taken++) {
      const index = list.indexOfTurn(taken);
      const slot = slots[index];
      if ((flags[slot] & TIER) !== tier) continue;
      let form: RecordForm = tier;
      if (store.squaredDistance(slot, sight.x, sight.y, sight.z) > reachM * reachM) {
        if (tier === Detail.mid || !player.promoted.includes(store.ids[slot])) {
          viewer.isRetierDue = true;
          continue;
        }
        form = PROMOTED;
      }
      const { countAt, maskAt } = store.kindAt(slot);
      const news = store.changedSince(slot, countAt[tier], knownTicks[index]) | (owedMasks[index] & maskAt[tier]);
      if (news === 0 && (flags[slot] & MOVING) === 0) continue;
      if (!this.#putRecord(viewer, form, slot, news)) break;
      knownTicks[index] = this.#tick;
      owedMasks[index] = 0;
      records++;
    }
    list.advance(taken);
    if (tier === Detail.near) this.tally.nearRecords += records;
    else this.tally.midRecords += records;
    return turns - taken;
  }

  /** Newcomers alternate with the lap's turns, so that neither can starve the other. */
  #writeFar(viewer: Viewer, turns: number): void {
    const store = this.#store;
    const { flags, far } = viewer;
    let newcomer = false;
    for (;;) {
      const hasTurn = turns > 0 && far.hasTurns;
      newcomer = far.hasNewcomers && (!newcomer || !hasTurn);
      if (!newcomer && !hasTurn) return;
      const slot = far.peek(newcomer);
      if ((flags[slot] & TIER) === Detail.far && !viewer.seesFar(store, slot, true)) viewer.retire(slot);
      const stays = (flags[slot] & TIER) === Detail.far;
      if (stays) {
        const { countAt, maskAt } = store.kindAt(slot);
        const news =
          flags[slot] & OWED ? maskAt[Detail.far] : store.changedSince(slot, countAt[Detail.far], far.knownTick);
        if (news !== 0 || flags[slot] & MOVING) {
          if (!this.#putRecord(viewer, Detail.far, slot, news)) return;
          this.tally.farRecords++;
        }
      } else {
        flags[slot] &= ~LISTED;
      }
      far.pass(newcomer, stays);
      if (!newcomer) turns--;
    }
  }

  /** `news` is the components that may differ from what the client has. */
  #putRecord(viewer: Viewer, form: RecordForm, slot: number, news: number): boolean {
    const { flags } = viewer;
    let mask = news | (flags[slot] & MOVING ? ANCHOR : 0);
    // Any of an entity's first records may be the one that spawns it on the client, so each can.
    if ((flags[slot] & BOUND) === 0) mask |= BINDING | ANCHOR | this.#store.kindAt(slot).maskAt[Detail.far];
    if (!this.#put(viewer, this.#pieces.record(viewer, form, slot, mask))) return false;
    viewer.log.note(slot, mask);
    flags[slot] = (flags[slot] & ~(OWED | MOVING)) | SENT | (news & ANCHOR ? MOVING : 0);
    return true;
  }
}
