import { wasDelivered, type ViewerReport } from '@fraynet/proto';
import { Detail } from '@fraynet/schema';
import { grown, SlotList } from '@fraynet/world';
import { componentsOf, slotOf } from './batch-log.ts';
import { BOUND, OWED, RETIRING, SENT, TIER, type Viewer } from './viewer.ts';

/** Acts on verdicts: what was delivered is confirmed, and what was lost is owed again. */
export class Repair {
  lostBatches = 0;
  readonly #entries = new SlotList();
  /** By slot, and all zeros between calls. */
  #lostMasks = new Int32Array(0);
  readonly #lostMaskOf = (slot: number): number => this.#lostMasks[slot];

  takeReport(viewer: Viewer, report: Readonly<ViewerReport>, tick: number): void {
    const { log } = viewer;
    while (log.pending > 0 && ((report.resolved - log.oldest) | 0) > 0) {
      if (wasDelivered(report, log.oldest)) this.#confirmOldest(viewer, tick);
      else this.#loseOldest(viewer);
    }
    while (log.isFull) this.#loseOldest(viewer);
  }

  #loseOldest(viewer: Viewer): void {
    const { flags } = viewer;
    const lostMasks = (this.#lostMasks = grown(this.#lostMasks, flags.length));
    viewer.log.takeLost(this.#entries);
    const { items, length } = this.#entries;
    for (let i = 0; i < length; i++) {
      const slot = slotOf(items[i]);
      const components = componentsOf(items[i]);
      if (components === 0) viewer.despawns.push(slot);
      else if ((flags[slot] & TIER) === Detail.far) flags[slot] |= OWED;
      else lostMasks[slot] = components;
    }
    viewer.near.owe(this.#lostMaskOf);
    viewer.mid.owe(this.#lostMaskOf);
    for (let i = 0; i < length; i++) lostMasks[slotOf(items[i])] = 0;
    this.lostBatches++;
  }

  #confirmOldest(viewer: Viewer, tick: number): void {
    viewer.ownAckedTick = Math.max(viewer.ownAckedTick, viewer.log.takeDelivered(this.#entries, tick));
    const { items, length } = this.#entries;
    for (let i = 0; i < length; i++) {
      const slot = slotOf(items[i]);
      if (componentsOf(items[i]) === 0) viewer.flags[slot] &= ~RETIRING;
      else if (viewer.flags[slot] & SENT) viewer.flags[slot] |= BOUND;
    }
  }
}
