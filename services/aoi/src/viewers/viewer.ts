import type { EntityId } from '@fraynet/schema';
import { EVERYONE_GROUP } from '@fraynet/world';
import { MAX_SLOTS } from '../mirror/mirror.ts';

export const NOT_FACING = -1;
/** The value of `farCursor` between two sweeps. */
export const SWEEP_IS_OVER = MAX_SLOTS;

/**
 * One player's view, apart from its row in the `TierTable`. A viewer has left the CPU's cache by its next send, and V8
 * stores a fraction or an object apart from its owner, at the cost of another miss. So this holds only small integers.
 */
export class Viewer {
  readonly connection: number;
  readonly view: number;
  readonly entity: EntityId;
  readonly row: number;
  /** Its own entity's slot, as of the present send. */
  slot = -1;
  /** The last send for which its gateway listed it, and where in that list. */
  listedTick = -1;
  position = 0;
  /** What earlier sends took beyond their budgets. */
  debtBytes = 0;
  /** How many sends it has been left out of since its last. */
  skipped = 0;
  /** The visibility groups that it is in, and the tick at which they last changed. */
  groups = EVERYONE_GROUP;
  regroupedTick = -1;
  /** Own state is sent against the last that was acked, so that each one is whole and can check a prediction. */
  ownAckedTick = -1;

  /** The number of the oldest batch that has no verdict, which wraps at 2^32, and how many have none. */
  oldestBatch = 0;
  pendingBatches = 0;
  /** Where the first and the last of those are in the batch log. */
  oldestLogAt = 0;
  newestLogAt = 0;

  /** Where it faces, and how far the directions that it has lately faced reach on either side, in `Sight`'s units. */
  facing = NOT_FACING;
  facedLeft = 0;
  facedRight = 0;

  /** The `MirroredPlayer.promotions` that its tiers were last chosen with. */
  promotions = 0;
  /** Sends until its tiers are chosen again. Each viewer starts at another count, which staggers the work. */
  sendsToRetier = 0;
  isRetierDue = true;
  /** How far out the last search had to go, and how close an entity must be to get into the near tier. */
  searchCm = 1600;
  nearEdgeSquared = 0;

  farCount = 0;
  /** The slot that the far sweep has come to. */
  farCursor = SWEEP_IS_OVER;
  /** Sends since this sweep began. It starts higher than any sweep takes, so that the first begins at once. */
  sweepSends = 1 << 20;
  /** When this sweep began, and the one before it; -1 until one has. */
  sweepTick = -1;
  lastSweepTick = -1;

  /** Which slots of the cursor's group were in sight. They stay in reach until `SpatialIndex.travelCm` passes the last. */
  sightedGroup = -1;
  sightedBits = 0;
  sightedUntilCm = 0;

  /** Every despawn that is due lies in the groups of slots from the first of these up to the second. */
  despawnsFrom = 0;
  despawnsTo = 0;

  constructor(connection: number, view: number, entity: EntityId, row: number) {
    this.connection = connection;
    this.view = view;
    this.entity = entity;
    this.row = row;
  }

  /** Discards what it has cached of its surroundings, as after a send that left it out. */
  invalidate(): void {
    this.isRetierDue = true;
    this.sightedGroup = -1;
  }
}
