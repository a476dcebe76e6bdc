// The points and rays that the map's parts share. They pass numbers in the fields of these reused objects, because V8
// allocates a fractional number that is the argument or result of a call which it has not inlined.
import { shown, type Vec3 } from '@fraynet/schema';

/** A point or a vector, seen from above. */
export class Flat {
  x = 0;
  z = 0;
}

export class Square extends Flat {
  halfM = 0;
}

/** The stretch of a ray that lies in each of some bands, as distances along it. It is empty if `inM` is past `outM`. */
export class Span {
  inM = 0;
  outM = 0;
  /** The next band: the ray's offset from its middle, how fast that changes, and half its width. */
  start = 0;
  slope = 0;
  half = 0;

  reset(): void {
    this.inM = 0;
    this.outM = Infinity;
  }

  clip(): void {
    const { start, slope, half } = this;
    if (slope === 0) {
      if (Math.abs(start) > half) this.outM = -1;
      return;
    }
    const nearSide = slope > 0 ? -half : half;
    this.inM = Math.max(this.inM, (nearSide - start) / slope);
    this.outM = Math.min(this.outM, (-nearSide - start) / slope);
  }
}

/** A ray that is being cast. Whatever it hits cuts it short. */
export class MapRay {
  x = 0;
  y = 0;
  z = 0;
  /** A unit vector. */
  dx = 0;
  dy = 0;
  dz = 0;
  lengthM = 0;
  hasHit = false;

  aim(origin: Readonly<Vec3>, direction: Readonly<Vec3>, rangeM: number): void {
    const { x, y, z } = origin;
    if (!Number.isFinite(x + y + z)) throw notFinite("the ray's origin", origin);
    const largest = Math.max(Math.abs(direction.x), Math.abs(direction.y), Math.abs(direction.z));
    if (!Number.isFinite(largest)) throw notFinite("the ray's direction", direction);
    if (largest === 0) throw new RangeError("the ray's direction has no length");
    if (!Number.isFinite(rangeM) || rangeM < 0)
      throw new RangeError(`the ray's range must be a finite number of metres, 0 or more, not ${shown(rangeM)}`);
    // Scaled first, so that the squares neither overflow nor vanish.
    const dx = direction.x / largest;
    const dy = direction.y / largest;
    const dz = direction.z / largest;
    const length = Math.sqrt(dx * dx + dy * dy + dz * dz);
    this.x = x;
    this.y = y;
    this.z = z;
    this.dx = dx / length;
    this.dy = dy / length;
    this.dz = dz / length;
    this.lengthM = rangeM;
    this.hasHit = false;
  }
}

export function notFinite(what: string, { x, y, z }: Readonly<Vec3>): RangeError {
  return new RangeError(`${what} must have a finite x, y and z, not ${[x, y, z].map(shown).join(', ')}`);
}
