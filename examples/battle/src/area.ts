import type { Vec3 } from 'fraynet';

/** The map is a square of this many metres either way from the origin. */
export const HALF_MAP_M = 1024;

/** A square of the map. */
export interface Area {
  readonly centre: Readonly<Vec3>;
  readonly halfSideM: number;
}

export const BATTLEFIELD: Area = { centre: { x: 567, y: 0, z: 567 }, halfSideM: 50 };
/** Where the four regions meet. */
export const CROSSROADS: Area = { centre: { x: 0, y: 0, z: 0 }, halfSideM: 50 };
export const WHOLE_FIELD: Area = { centre: { x: 0, y: 0, z: 0 }, halfSideM: 1000 };

/** As token data, by which a backend says where a player starts: x, z and half the side, in 16 bits each. */
export function encodeArea({ centre, halfSideM }: Area): Uint8Array {
  const view = new DataView(new ArrayBuffer(6));
  [centre.x, centre.z, halfSideM].forEach((metres, index) => view.setInt16(2 * index, metres, true));
  return new Uint8Array(view.buffer);
}

/** A token that names no area starts its player on the battlefield. */
export function decodeArea(data: Uint8Array): Area {
  if (data.length !== 6) return BATTLEFIELD;
  const view = new DataView(data.buffer, data.byteOffset);
  const centre = { x: view.getInt16(0, true), y: 0, z: view.getInt16(2, true) };
  return { centre, halfSideM: Math.min(view.getInt16(4, true), HALF_MAP_M) };
}

export function pointIn({ centre, halfSideM }: Area, random: () => number): Vec3 {
  return { x: centre.x + (2 * random() - 1) * halfSideM, y: 0, z: centre.z + (2 * random() - 1) * halfSideM };
}

/** How far a point is inside the nearest edge; negative outside. */
export function depthIn({ centre, halfSideM }: Area, x: number, z: number): number {
  return halfSideM - Math.max(Math.abs(x - centre.x), Math.abs(z - centre.z));
}
