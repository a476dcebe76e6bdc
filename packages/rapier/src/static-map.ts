import type { Vec3 } from '@fraynet/schema';
import { lengthOf, scaled, UNTURNED, ZERO } from './geometry.ts';
import type { Triangles } from './gltf/triangles.ts';
import { setRaw, type Rapier, type RawRotation, type RawShape, type RawVector } from './bindings.ts';
import type { Placed } from './options.ts';
import { toRapier } from './shapes.ts';

/** What never moves, as at most two shapes. Each has its own search tree, which is built once and never changes. */
export class StaticMap {
  readonly shapes: RawShape[] = [];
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
      const positions = parts.map(({ position }) => position);
      const rotations = parts.map(({ rotation }) => rotation);
      this.shapes.push(new rapier.Compound(shapes, positions, rotations).intoRaw());
    }
    if (mesh) {
      // Without this, a body catches on the edges between the triangles of a flat floor.
      const flags = rapier.TriMeshFlags.FIX_INTERNAL_EDGES_TWO_SIDED;
      this.shapes.push(new rapier.TriMesh(mesh.vertices, mesh.indices, flags).intoRaw());
    }
  }

  raycast(origin: Readonly<Vec3>, direction: Readonly<Vec3>, rangeM: number): number | undefined {
    const length = lengthOf(direction);
    if (!(length > 0 && rangeM >= 0 && Number.isFinite(length + lengthOf(origin)))) return undefined;
    setRaw(this.#origin, origin);
    setRaw(this.#direction, scaled(direction, 1 / length));
    let nearestM: number | undefined;
    for (const shape of this.shapes) {
      const hitM = shape.castRay(this.#zero, this.#unturned, this.#origin, this.#direction, nearestM ?? rangeM, true);
      if (hitM >= 0) nearestM = hitM;
    }
    return nearestM;
  }
}
