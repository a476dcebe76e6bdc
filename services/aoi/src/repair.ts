import { wasDelivered, type ViewerReport } from '@fraynet/proto';
import { BINDING } from '@fraynet/replication';
import { Detail } from '@fraynet/schema';
import { grown } from '@fraynet/world';
import type { TrackedList } from './tracked-list.ts';
import { BOUND, OWED, RETIRING, SENT, TIER, type Viewer } from './viewer.ts';

/** The mask that a viewer's log has for a despawn. */
export const DESPAWN = 0;

/** Acts on verdicts: what was delivered is confirmed, and what was lost is owed again. */
export class Repair {
  lostBatches = 0;
  /** By slot, and all zeros between calls. */
  #lostMasks = new Int32Array(0);

  takeReport(viewer: Viewer, report: Readonly<ViewerReport>): void {
    const { log } = viewer;
    while (log.pending > 0 && ((report.resolved - log.oldest) | 0) > 0) {
      if (wasDelivered(report, log.oldest)) this.#confirmOldest(viewer);
      else this.loseOldest(viewer);
    }
  }

  loseOldest(viewer: Viewer): void {
    const { log, flags } = viewer;
    const { items } = log.entries;
    const end = log.oldestEnd;
    const lostMasks = (this.#lostMasks = grown(this.#lostMasks, flags.length));
    for (let at = log.oldestStart; at < end; at += 2) {
      const slot = items[at];
      if (items[at + 1] === DESPAWN) viewer.despawns.push(slot);
      else if ((flags[slot] & TIER) === Detail.far) flags[slot] |= OWED;
      else lostMasks[slot] = items[at + 1] & ~BINDING;
    }
    this.#owe(viewer.near);
    this.#owe(viewer.mid);
    for (let at = log.oldestStart; at < end; at += 2) lostMasks[items[at]] = 0;
    log.dropOldest();
    this.lostBatches++;
  }

  #owe(list: TrackedList): void {
    for (let i = 0; i < list.length; i++) list.owedMasks[i] |= this.#lostMasks[list.slots[i]];
  }

  #confirmOldest(viewer: Viewer): void {
    const { log, flags } = viewer;
    const { items } = log.entries;
    for (let at = log.oldestStart, end = log.oldestEnd; at < end; at += 2) {
      const mask = items[at + 1];
      if (mask === DESPAWN) flags[items[at]] &= ~RETIRING;
      else if (mask & BINDING && flags[items[at]] & SENT) flags[items[at]] |= BOUND;
    }
    viewer.ownAckedTick = Math.max(viewer.ownAckedTick, log.oldestOwnTick);
    log.dropOldest();
  }
}
