import type { Vec3 } from '@fraynet/schema';
import { MapRay } from '@fraynet/world/map';
import { setRaw, toRapier, type Rapier, type RawRotation, type RawShape, type RawVector } from './bindings.ts';
import { UNTURNED, ZERO } from './body-state.ts';
import type { Triangles } from './gltf/triangles.ts';
import type { Placed } from './options.ts';

/**
 * Rounding can let a ray slip between two triangles. So a second goes beside it, a hundredth of a millimetre for each
 * metre, in a direction that no edge is likely to have.
 */
const NUDGE = { x: 3.7e-6, y: 8.1e-6, z: -4.5e-6 };
const CLEARLY_NEARER = 0.999;

/** What never moves, as at most two shapes. Each has its own search tree, which is built once and never changes. */
export class StaticMap {
  readonly shapes: RawShape[] = [];
  readonly #mesh: RawShape | undefined;
  readonly #ray = new MapRay();
  readonly #zero: RawVector;
  readonly #unturned: RawRotation;
  readonly #origin: RawVector;
  readonly #direction: RawVector;

  constructor(rapier: Rapier, parts: readonly Placed[], mesh: Triangles | undefined) {
    this.#zero = rapier.VectorOps.intoRaw(ZERO);
    this.#unturned = rapier.RotationOps.intoRaw(UNTURNED);
    this.#origin = rapier.VectorOps.intoRaw(ZERO);
    this.#direction = rapier.VectorOps.intoRaw(ZERO);
    if (parts.length > 0) {
      const shapes = parts.map((part) => toRapier(rapier, part));
      const centres = parts.map(({ centre }) => centre);
      const rotations = parts.map(({ rotation }) => rotation);
      this.shapes.push(new rapier.Compound(shapes, centres, rotations).intoRaw());
    }
    if (mesh) {
      // Without this, a body catches on the edges between the triangles of a flat floor.
      const flags = rapier.TriMeshFlags.FIX_INTERNAL_EDGES_TWO_SIDED;
      this.#mesh = new rapier.TriMesh(mesh.vertices, mesh.indices, flags).intoRaw();
      this.shapes.push(this.#mesh);
    }
  }

  raycast(origin: Readonly<Vec3>, direction: Readonly<Vec3>, rangeM: number): number | undefined {
    this.#ray.aim(origin, direction, rangeM);
    setRaw(this.#origin, origin);
    const unit = { x: this.#ray.dx, y: this.#ray.dy, z: this.#ray.dz };
    let nearestM: number | undefined;
    for (const shape of this.shapes) nearestM = this.#cast(shape, unit, nearestM ?? rangeM) ?? nearestM;
    if (!this.#mesh || nearestM === 0) return nearestM;
    const beside = { x: unit.x + NUDGE.x, y: unit.y + NUDGE.y, z: unit.z + NUDGE.z };
    return this.#cast(this.#mesh, beside, nearestM === undefined ? rangeM : nearestM * CLEARLY_NEARER) ?? nearestM;
  }

  #cast(shape: RawShape, direction: Vec3, rangeM: number): number | undefined {
    const raw = setRaw(this.#direction, direction);
    const hitM = shape.castRay(this.#zero, this.#unturned, this.#origin, raw, rangeM, /* solid */ true);
    return hitM >= 0 ? hitM : undefined;
  }
}
