import type { EntityId, Vec3 } from 'fraynet';
import { RANGE_M } from './game.ts';
import { map } from './map.ts';

export const HIT_RADIUS_M = 0.5;
const CHEST_M = 1.3;

interface Body {
  readonly position: Readonly<Vec3>;
  readonly yaw: number;
}

interface Fighter {
  readonly id: EntityId;
  readonly body: Body;
  /** A client has none for those in the far tier, which cannot be hit. */
  readonly action: { readonly current: string } | undefined;
}

/** Players aim only by turning, so a shot rises or falls to be chest high at the end of its range. */
export function rayOf({ position, yaw }: Body): { origin: Vec3; direction: Vec3 } {
  const x = Math.sin(yaw) * RANGE_M;
  const z = Math.cos(yaw) * RANGE_M;
  return {
    origin: { x: position.x, y: position.y + CHEST_M, z: position.z },
    direction: { x, y: map.groundAt(position.x + x, position.z + z) - position.y, z },
  };
}

/** Where a shot seems to end, for drawing it. The server alone says who is hit. */
export function lineOfFire(shooter: Fighter, others: Iterable<Fighter>): { end: Vec3; target?: EntityId } {
  const { origin, direction } = rayOf(shooter.body);
  const [sin, cos] = [direction.x / RANGE_M, direction.z / RANGE_M];
  let lengthM = map.raycast(origin, direction, RANGE_M) ?? RANGE_M;
  let target: EntityId | undefined;
  for (const { id, body, action } of others) {
    if (!action || action.current === 'dead' || id === shooter.id) continue;
    const x = body.position.x - origin.x;
    const z = body.position.z - origin.z;
    const alongM = x * sin + z * cos;
    if (alongM <= 0 || alongM >= lengthM || Math.abs(x * cos - z * sin) > HIT_RADIUS_M) continue;
    lengthM = alongM;
    target = id;
  }
  return { end: { x: origin.x + sin * lengthM, y: origin.y, z: origin.z + cos * lengthM }, target };
}
