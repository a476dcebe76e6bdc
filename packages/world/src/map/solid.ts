import { checkKeys, type Vec3 } from '@fraynet/schema';
import type { Flat } from './flat.ts';
import { checkMetres, checkVector } from './map-checks.ts';
import type { MapRay } from './ray.ts';
import { Span } from './span.ts';

const MIN_SIZE_M = 0.001;
/** Engines differ in the last bits of a sine, so it is rounded to far fewer. */
const SINE_STEPS = 2 ** 24;

export interface Box {
  readonly centre: Readonly<Vec3>;
  /** Whole widths, before it is turned. */
  readonly sizeM: Readonly<Vec3>;
  /** Radians about y, from +z toward +x. */
  readonly yaw?: number;
}

const span = new Span();

/** An upright prism on a rectangle that is grown by `roundM`. A box is not grown, and a cylinder's has no size. */
export class Solid {
  x = 0;
  z = 0;
  halfX = 0;
  halfZ = 0;
  roundM = 0;
  sin = 0;
  cos = 1;
  bottom = 0;
  top = 0;
  /** How far a box reaches from its centre along the world's axes. */
  reachX = 0;
  reachZ = 0;
  /** What was last measured, as seen from above; negative inside. */
  distanceM = 0;

  static ofBox(what: string, box: Box): Solid {
    checkKeys(what, box, ['centre', 'sizeM', 'yaw']);
    const centre = checkVector(`${what}.centre`, box.centre);
    const size = checkVector(`${what}.sizeM`, box.sizeM, MIN_SIZE_M);
    const yaw = checkMetres(`${what}.yaw`, box.yaw ?? 0);
    const sin = Math.floor(Math.sin(yaw) * SINE_STEPS + 0.5);
    const cos = Math.floor(Math.cos(yaw) * SINE_STEPS + 0.5);
    const length = Math.sqrt(sin * sin + cos * cos);
    const solid = new Solid();
    solid.x = centre.x;
    solid.z = centre.z;
    solid.halfX = size.x / 2;
    solid.halfZ = size.z / 2;
    solid.sin = sin / length;
    solid.cos = cos / length;
    solid.bottom = centre.y - size.y / 2;
    solid.top = centre.y + size.y / 2;
    solid.reachX = Math.abs(solid.cos) * solid.halfX + Math.abs(solid.sin) * solid.halfZ;
    solid.reachZ = Math.abs(solid.sin) * solid.halfX + Math.abs(solid.cos) * solid.halfZ;
    return solid;
  }

  toBox(): Required<Box> {
    return {
      centre: { x: this.x, y: (this.bottom + this.top) / 2, z: this.z },
      sizeM: { x: 2 * this.halfX, y: this.top - this.bottom, z: 2 * this.halfZ },
      yaw: Math.atan2(this.sin, this.cos),
    };
  }

  describe(): number[] {
    return [this.x, this.z, this.halfX, this.halfZ, this.sin, this.cos, this.bottom, this.top];
  }

  measure(point: Flat): void {
    const x = point.x - this.x;
    const z = point.z - this.z;
    const outU = Math.abs(x * this.cos - z * this.sin) - this.halfX;
    const outV = Math.abs(x * this.sin + z * this.cos) - this.halfZ;
    const outM = outU > 0 && outV > 0 ? Math.sqrt(outU * outU + outV * outV) : outU > outV ? outU : outV;
    this.distanceM = outM - this.roundM;
  }

  /** The unit vector in which the distance grows fastest. */
  normalAt(point: Flat, normal: Flat): void {
    const { sin, cos } = this;
    const u = (point.x - this.x) * cos - (point.z - this.z) * sin;
    const v = (point.x - this.x) * sin + (point.z - this.z) * cos;
    const outU = Math.abs(u) - this.halfX;
    const outV = Math.abs(v) - this.halfZ;
    const cornerM = outU > 0 && outV > 0 ? Math.sqrt(outU * outU + outV * outV) : 0;
    const alongU = (u < 0 ? -1 : 1) * (cornerM > 0 ? outU / cornerM : outU > outV ? 1 : 0);
    const alongV = (v < 0 ? -1 : 1) * (cornerM > 0 ? outV / cornerM : outU > outV ? 0 : 1);
    normal.x = alongU * cos + alongV * sin;
    normal.z = alongV * cos - alongU * sin;
  }

  /** How close a path comes to a corner. One that stays out of the rectangle is closest there, or at an end. */
  measureCorners(from: Flat, path: Flat): void {
    const { sin, cos } = this;
    const u = (from.x - this.x) * cos - (from.z - this.z) * sin;
    const v = (from.x - this.x) * sin + (from.z - this.z) * cos;
    const du = path.x * cos - path.z * sin;
    const dv = path.x * sin + path.z * cos;
    const squaredLength = du * du + dv * dv;
    const corners = this.halfX > 0 ? 4 : 1;
    let least = Infinity;
    for (let corner = 0; corner < corners; corner++) {
      const toU = (corner & 1 ? this.halfX : -this.halfX) - u;
      const toV = (corner & 2 ? this.halfZ : -this.halfZ) - v;
      const along = toU * du + toV * dv;
      const share = along <= 0 ? 0 : along >= squaredLength ? 1 : along / squaredLength;
      const missU = toU - du * share;
      const missV = toV - dv * share;
      least = Math.min(least, missU * missU + missV * missV);
    }
    this.distanceM = Math.sqrt(least) - this.roundM;
  }

  /** For a box. */
  cast(ray: MapRay): void {
    const { sin, cos } = this;
    span.reset();
    span.start = (ray.x - this.x) * cos - (ray.z - this.z) * sin;
    span.slope = ray.dx * cos - ray.dz * sin;
    span.half = this.halfX;
    span.clip();
    span.start = (ray.x - this.x) * sin + (ray.z - this.z) * cos;
    span.slope = ray.dx * sin + ray.dz * cos;
    span.half = this.halfZ;
    span.clip();
    span.start = ray.y - (this.top + this.bottom) / 2;
    span.slope = ray.dy;
    span.half = (this.top - this.bottom) / 2;
    span.clip();
    if (span.inM >= span.outM || span.inM > ray.lengthM) return;
    ray.lengthM = span.inM;
    ray.hasHit = true;
  }
}

/** A list that is refilled again and again, and keeps its storage. */
export class SolidList {
  readonly items: Solid[] = [];
  length = 0;

  push(solid: Solid): void {
    this.items[this.length++] = solid;
  }
}
