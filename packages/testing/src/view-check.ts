import { BitReader, BitWriter, Detail, loadWide, storeWide, type ComponentLayout, type Field } from '@fraynet/schema';
import type { ClientCore } from '@fraynet/client';
import type { RegionState } from '@fraynet/zone';

/** Tier borders have hysteresis, so between the radius and this many times it either answer is right. */
const BORDER = 1.1;
/** What arithmetic in floating point may add to a difference of heights. */
const ROUNDING_M = 1e-9;

/**
 * How a client's view differs from the region's state, in words; empty if it does not. It is for a game with `hide` that
 * has come to rest, and works out what the client should hold from the state alone, sharing no logic with the aoi.
 */
export function viewDifferences(region: RegionState, core: ClientCore): string[] {
  const { replica } = core;
  if (!replica) return ['the client has not joined'];
  const { store } = region.entities;
  const { interest, player } = region.layout;
  const ownId = replica.entity;
  const ownSlot = store.slotOf(ownId);
  const session = region.sessions.byEntity.get(ownId);
  if (ownSlot === undefined || !session) return ['the server has no such player'];
  const differences: string[] = [];
  const isVisible = (slot: number): boolean => slot === ownSlot || (store.visibleTo[slot] & session.groups) !== 0;

  const compare = (slot: number, detail: Detail, held: Int32Array, drawn: object): void => {
    const kind = store.kindAt(slot);
    for (const component of kind.components.slice(0, kind.countAt[detail])) {
      // An entity that falls to the far tier keeps the finer values that it had until a page brings others.
      const details = detail === Detail.far ? [Detail.far, Detail.mid, Detail.near] : [detail];
      const expected = details.flatMap((one) => asSent(region, slot, component, one, isVisible));
      const values = {
        sent: component.struct.load(held, component.at),
        drawn: Reflect.get(drawn, component.name) as unknown,
      };
      for (const [what, value] of Object.entries(values)) {
        const actual = JSON.stringify(value);
        if (!expected.includes(actual))
          differences.push(`${store.ids[slot]}'s ${component.name} is ${what} as ${actual}, not ${expected[0]}`);
      }
    }
  };
  compare(ownSlot, Detail.owner, replica.serverLanes, replica.self);

  const yaw = player.yaw(store.lanesAt(ownSlot), store.bases[ownSlot]);
  for (let slot = 0; slot < store.slotLimit; slot++) {
    const id = store.ids[slot];
    if (id === 0 || slot === ownSlot) continue;
    const distanceM = Math.sqrt(store.squaredDistance(slot, store.x[ownSlot], store.y[ownSlot], store.z[ownSlot]));
    const offAxis = Math.acos(
      Math.cos(Math.atan2(store.x[slot] - store.x[ownSlot], store.z[slot] - store.z[ownSlot]) - yaw),
    );
    const isFaced = distanceM <= interest.allAroundM || !(offAxis > (interest.viewDegrees * Math.PI) / 360);
    const isPromoted = session.promoted.includes(id);
    const remote = replica.view.remotes.get(id);
    if (remote) {
      if (!isVisible(slot)) differences.push(`${id} is hidden, but held`);
      if (distanceM > interest.far.radiusM * BORDER && !isPromoted)
        differences.push(`${id} is ${distanceM} m away, but held`);
      compare(slot, remote.detail, remote.newest, remote.entity);
    } else if (isVisible(slot) && store.kindAt(slot).countAt[Detail.far] > 0) {
      if (isPromoted || (isFaced && distanceM < interest.far.radiusM))
        differences.push(`${id} is in view, but not held`);
    }
  }
  for (const id of replica.view.remotes.keys())
    if (store.slotOf(id) === undefined) differences.push(`${id} is gone, but held`);
  return differences;
}

/**
 * What a client may hold of a component, as JSON: its value at a tier's precision, with references blanked if their
 * entities are hidden, or may be. A height that is within half a step of the ground may be the ground's.
 */
function asSent(
  { entities: { store }, layout }: RegionState,
  slot: number,
  { struct, at, index }: ComponentLayout,
  detail: Detail,
  isVisible: (slot: number) => boolean,
): string[] {
  const lanes = overTheWire(struct, store.lanesAt(slot), store.bases[slot] + at, detail);
  for (const offset of struct.lanesWith('reference')) {
    const target = store.slotOf(loadWide(lanes, offset));
    if (target === undefined || !isVisible(target)) storeWide(0, lanes, offset);
  }
  const values = [JSON.stringify(struct.load(lanes, 0))];
  if (index > 0 || detail === Detail.owner) return values;
  const [x, y, z] = store.kindAt(slot).axes;
  lanes[1] = y.toLane(layout.groundAt(x.toValue(lanes[0]), z.toValue(lanes[2])), 'clamp');
  const isGrounded = Math.abs(y.toValue(lanes[1]) - store.y[slot]) <= y.stepAt(detail) / 2 + ROUNDING_M;
  return isGrounded ? [...values, JSON.stringify(struct.load(lanes, 0))] : values;
}

function overTheWire(struct: Field, from: Int32Array, at: number, detail: Detail): Int32Array {
  const out = new BitWriter();
  struct.write(out, from, at, detail);
  const lanes = new Int32Array(struct.laneCount);
  struct.read(new BitReader().reset(out.toBytes()), lanes, 0, detail);
  return lanes;
}
