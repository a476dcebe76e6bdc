import { component, defineGame, layoutOf, q, type Random, type Vec3 } from '@fraynet/schema';
import type { Box } from '../boxes.ts';
import type { GroundOptions } from '../ground.ts';
import type { Character } from '../mover.ts';

export const WALKER: Character = { radiusM: 0.4, heightM: 1.8, stepM: 0.3 };

export const vec = (x: number, y: number, z: number): Vec3 => ({ x, y, z });
export const box = (centre: Vec3, sizeM: Vec3, yaw = 0): Box => ({ centre, sizeM, yaw });
export const between = (random: Random, low: number, high: number): number => low + random.next() * (high - low);

export function turned({ x, y, z }: Vec3, yaw: number): Vec3 {
  return vec(x * Math.cos(yaw) + z * Math.sin(yaw), y, z * Math.cos(yaw) - x * Math.sin(yaw));
}

/** A position as a game has it, which rounds each write. */
export function stored(at: Vec3, step = 0.01): Vec3 {
  const body = component({ position: q.vec3({ step, max: 10_000 }) });
  const kind = layoutOf(defineGame({ entities: { player: { body } }, input: {}, step() {} })).kinds.named('player');
  const view = kind.components[0].makeView({ lanes: new Int32Array(3), base: 0, touch() {} });
  return Object.assign((view as { position: Vec3 }).position, at);
}

/** How far a point is outside a box: seen from above, and below its bottom or over its top. */
export function outside(
  { centre, sizeM, yaw = 0 }: Box,
  point: Vec3,
): { asideM: number; belowM: number; overM: number } {
  const { x, y, z } = turned(vec(point.x - centre.x, point.y - centre.y, point.z - centre.z), -yaw);
  const asideM = Math.hypot(Math.max(0, Math.abs(x) - sizeM.x / 2), Math.max(0, Math.abs(z) - sizeM.z / 2));
  return { asideM, belowM: -y - sizeM.y / 2, overM: y - sizeM.y / 2 };
}

/** Hills and boxes of all shapes, floating and sunk, within 10 m of the origin. */
export function jumble(random: Random, boxCount: number): { ground: GroundOptions; boxes: Box[] } {
  const any = (low: number, high: number): number => between(random, low, high);
  const side = (): number => (random.next() < 0.3 ? 0.002 : any(0.2, 4));
  return {
    ground: { heights: Array.from({ length: 63 }, () => any(0, 2)), columns: 9, sizeM: { x: 16, z: 20 } },
    boxes: Array.from({ length: boxCount }, () =>
      box(vec(any(-9, 9), any(0, 4), any(-9, 9)), vec(side(), side(), side()), random.next() < 0.3 ? 0 : any(0, 7)),
    ),
  };
}
