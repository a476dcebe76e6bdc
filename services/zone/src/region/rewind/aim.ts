import type { EntityId } from '@fraynet/schema';
import type { RegionState } from '../region-state.ts';
import type { Session } from '../session.ts';

/** A new target costs the aoi a search and a whole record, so a sweep across a crowd promotes only a few. */
const SWITCH_MS = 200;
/** A target stays promoted for this long after the aim has left it. */
const LINGER_MS = 1000;
/** The aoi sends what the player has lately faced, and the entity is drawn where it was. */
const MARGIN_DEGREES = 20;

/** Follows a player's aim, and returns the entity to promote for it, or 0. */
export function followAim(state: RegionState, session: Session): EntityId {
  const { tick } = state.time;
  const { tickMs } = state.layout;
  const { sightline } = session;
  const { aim, target } = sightline;
  const maySwitch = (tick - sightline.targetTick) * tickMs >= SWITCH_MS;
  if ((aim === target || maySwitch) && isInView(state, session, aim)) {
    if (aim !== target) sightline.targetTick = tick;
    sightline.target = aim;
    sightline.aimedTick = tick;
  } else if ((tick - sightline.aimedTick) * tickMs >= LINGER_MS) {
    sightline.target = 0;
  }
  return sightline.target;
}

/** A client may name any id, and must not learn of what it could not see anyway. */
function isInView({ layout, entities, sessions }: RegionState, { seat, groups }: Session, id: EntityId): boolean {
  const { store } = entities;
  const { far, allAroundM, viewDegrees, near, mid } = layout.interest;
  const own = sessions.seats.slots[seat];
  const slot = store.slotOf(id);
  if (slot === undefined || slot === own || (store.visibleTo[slot] & groups) === 0) return false;
  const distanceM = Math.sqrt(store.squaredDistance(slot, store.x[own], store.y[own], store.z[own]));
  if (distanceM > [0, near.radiusM, mid.radiusM, far.radiusM][store.reaches[slot]]) return false;
  const bearing = Math.atan2(store.x[slot] - store.x[own], store.z[slot] - store.z[own]);
  const turn = bearing - layout.player.yaw(store.lanesAt(own), store.bases[own]);
  const degreesOff = (Math.acos(Math.cos(turn)) * 180) / Math.PI;
  // A player with no facing gives NaN, and sees all around.
  return distanceM <= allAroundM || !(degreesOff > viewDegrees / 2 + MARGIN_DEGREES);
}
