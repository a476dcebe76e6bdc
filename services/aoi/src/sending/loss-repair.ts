import { wasDelivered, type ViewerReport } from '@fraynet/bus';
import { SlotList } from '@fraynet/world';
import { MAX_SLOTS } from '../mirror/mirror.ts';
import { BOUND, FAR, OWED, RETIRING, SENT, type TierTable } from '../viewers/tier-table.ts';
import { COMPONENT_BITS, slotOf } from '../viewers/tracked-list.ts';
import type { Viewer } from '../viewers/viewer.ts';
import type { BatchLog } from './batch-log.ts';

/** By slot: the components that a lost batch held, as in an entry. All zeros between batches. */
const lostBits = new Int32Array(MAX_SLOTS);

function lostBitsOf(slot: number): number {
  return lostBits[slot];
}

/** Acts on verdicts: what was delivered is confirmed, and what was lost is owed again. */
export class LossRepair {
  lostBatches = 0;
  readonly #log: BatchLog;
  readonly #tiers: TierTable;
  readonly #entries = new SlotList();

  constructor(log: BatchLog, tiers: TierTable) {
    this.#log = log;
    this.#tiers = tiers;
  }

  takeReport(viewer: Viewer, report: Readonly<ViewerReport>, tick: number): void {
    while (viewer.pendingBatches > 0 && ((report.resolved - viewer.oldestBatch) | 0) > 0) {
      if (wasDelivered(report, viewer.oldestBatch)) this.#confirmOldest(viewer, tick);
      else this.#loseOldest(viewer);
    }
    while (this.#log.isOverdue(viewer)) this.#loseOldest(viewer);
    this.#log.keepPending(viewer);
  }

  #loseOldest(viewer: Viewer): void {
    const { flags, near, mid } = this.#tiers;
    this.#log.takeLost(viewer, this.#entries);
    const { items, length } = this.#entries;
    for (let i = 0; i < length; i++) {
      const slot = slotOf(items[i]);
      const bits = items[i] & COMPONENT_BITS;
      if (bits === 0) this.#tiers.oweDespawn(viewer, slot);
      else if (flags.has(FAR, slot)) flags.set(OWED, slot);
      else lostBits[slot] |= bits;
    }
    near.owe(lostBitsOf);
    mid.owe(lostBitsOf);
    for (let i = 0; i < length; i++) lostBits[slotOf(items[i])] = 0;
    this.lostBatches++;
  }

  #confirmOldest(viewer: Viewer, tick: number): void {
    const { flags } = this.#tiers;
    viewer.ownAckedTick = Math.max(viewer.ownAckedTick, this.#log.takeDelivered(viewer, this.#entries, tick));
    const { items, length } = this.#entries;
    for (let i = 0; i < length; i++) {
      const slot = slotOf(items[i]);
      if ((items[i] & COMPONENT_BITS) === 0) flags.clear(RETIRING, slot);
      else if (flags.has(SENT, slot)) flags.set(BOUND, slot);
    }
  }
}
