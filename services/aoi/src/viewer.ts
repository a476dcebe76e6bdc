import type { EntityId } from '@fraynet/schema';
import { EVERYONE_GROUP } from '@fraynet/world';
import { MAX_SLOTS } from './scratch.ts';

export const NOT_FACING = -1;
/** As a far cursor. */
export const LAP_IS_OVER = MAX_SLOTS;

/**
 * One player's view, apart from its row in `Holdings`. A viewer's memory is cold at each send, and V8 keeps a fraction
 * or an object a cache miss away from its owner, so this holds small whole numbers alone.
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

  promotions = 0;
  /** It starts at a different count for each viewer, which staggers the work. */
  sendsToRetier = 0;
  isRetierDue = true;
  /** How far out the last search had to go, and how close an entity must be to get into the near tier. */
  searchCm = 1600;
  nearEdgeSquared = 0;

  farCount = 0;
  /** The slot that the far tier's lap has come to. */
  farCursor = LAP_IS_OVER;
  /** Sends since this lap began; at first, more than any lap takes. */
  lapSends = 1 << 20;
  /** When this lap began, and the one before it; -1 until one has. */
  lapTick = -1;
  lastLapTick = -1;

  /** Which slots of the cursor's group were in sight. They stay in reach until `Places.travelCm` passes the last. */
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

  /** Trusts nothing that it has seen, as after a send that passed it over. */
  lookAfresh(): void {
    this.isRetierDue = true;
    this.sightedGroup = -1;
  }
}
