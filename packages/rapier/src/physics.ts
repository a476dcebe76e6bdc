import { checkNumber, shown, type Vec3 } from '@fraynet/schema';
import { withMapErrors } from '@fraynet/world/map';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { loadRapier, RAPIER_VERSION, reachOf, type Rapier } from './bindings.ts';
import { copyOf, resisted, UNTURNED, ZERO, type PhysicalEntity } from './body-state.ts';
import type { Triangles } from './gltf/triangles.ts';
import { resolveOptions, type PhysicsOptions, type Settings } from './options.ts';
import { StaticMap } from './static-map.ts';
import { solidOf, Stepper, type Solid } from './stepper.ts';

/** A map and the bodies that move in it. It remembers nothing, so any number of regions and clients can share one. */
export interface Physics<Kind extends string = string> {
  /** Of the geometry, the bodies, gravity and Rapier's version. */
  readonly hash: string;
  /** The distance to the first static surface, which is 0 from inside a shape. `direction` may have any length. */
  raycast(origin: Readonly<Vec3>, direction: Readonly<Vec3>, rangeM: number): number | undefined;
  /**
   * Moves each entity's `body` on by `dt` seconds, and returns the pairs that pressed on each other, in the order
   * given. The result depends on the bodies' values and their order alone.
   */
  step<Entity extends PhysicalEntity<Kind>>(entities: readonly Entity[], dt: number): [Entity, Entity][];
}

const MAX_BODIES = 1024;
const HASH_BYTES = 8;
const WARM_UP_STEPS = 400;
const WARM_UP_SCENE = resolveOptions({
  shapes: [{ box: { x: 100, y: 1, z: 100 }, centre: { x: 0, y: -1, z: 0 } }],
  bodies: { ball: { sphere: { radiusM: 0.5 }, bounce: 0.5 }, crate: { box: { x: 1, y: 1, z: 1 } } },
});

let isWarm = false;

/**
 * Loads Rapier and a map. The server and the clients must give the same options.
 * @example
 * const physics = await createPhysics({ gltf: bytes, bodies: { ball: { sphere: { radiusM: 0.5 } } } });
 * defineGame({ ...rules, map: physics, simulate: (scene, dt) => void physics.step(scene.all('ball'), dt) });
 */
export async function createPhysics<Kind extends string = never>(
  options: PhysicsOptions<Kind>,
): Promise<Physics<Kind>> {
  const settings = withMapErrors(() => resolveOptions(options));
  const rapier = await loadRapier();
  warmUp(rapier);
  // A game with no mesh loads no reader.
  const mesh =
    options.gltf === undefined ? undefined : await (await import('./gltf/read-gltf.ts')).readGltf(options.gltf);
  const map = new StaticMap(rapier, settings.shapes, mesh);
  const stepper = new Stepper(rapier, settings.gravity, map.shapes);
  const solids = new Map(settings.bodies.map((kind) => [kind.name, solidOf(rapier, kind)]));

  function solidFor({ kind }: PhysicalEntity): Solid {
    const solid = solids.get(kind);
    if (solid) return solid;
    throw new TypeError(`physics.step: the kind ${shown(kind)} has no body; add it to the bodies of createPhysics`);
  }

  return {
    hash: hashOf(settings, mesh),
    raycast: (origin, direction, rangeM) => map.raycast(origin, direction, rangeM),
    step(entities, dt) {
      checkNumber('physics.step: dt', dt, 0.001, 0.1);
      if (entities.length > MAX_BODIES)
        throw new RangeError(`physics.step takes at most ${MAX_BODIES} bodies, not ${entities.length}`);
      if (entities.length === 0) return [];
      const moving = entities.map(solidFor);
      const before = entities.map(copyOf);
      const { states, isTouching, pairs } = stepper.step(moving, before, dt);
      states.forEach((after, i) => {
        const state = isTouching[i] ? resisted(before[i], after, reachOf(moving[i].kind), dt) : after;
        const { body } = entities[i];
        body.position = state.position;
        // Quantizing a rotation a second time may change it.
        if (state.rotation !== before[i].rotation) body.rotation = state.rotation;
        body.velocity = state.velocity;
        body.spin = state.spin;
      });
      return pairs.map(([first, second]) => [entities[first], entities[second]]);
    },
  };
}

function hashOf(settings: Settings, mesh: Triangles | undefined): string {
  const hash = sha256.create().update(utf8ToBytes(JSON.stringify([RAPIER_VERSION, settings, mesh?.indices.length])));
  for (const { buffer } of mesh ? [mesh.vertices, mesh.indices] : []) hash.update(new Uint8Array(buffer));
  return bytesToHex(hash.digest().subarray(0, HASH_BYTES));
}

/**
 * An engine compiles WebAssembly as it is used. The first step takes as long as a thousand later ones, and the next
 * few hundred are several times too slow. A client that met those in play would fall behind, and replay all the more.
 */
function warmUp(rapier: Rapier): void {
  if (isWarm) return;
  isWarm = true;
  const { gravity, shapes, bodies } = WARM_UP_SCENE;
  const stepper = new Stepper(rapier, gravity, new StaticMap(rapier, shapes, undefined).shapes);
  const [ball, crate] = bodies.map((kind) => solidOf(rapier, kind));
  const row = [ball, crate, crate, crate, ball];
  const velocity = { x: 30, y: 0, z: 0 };
  const states = row.map((_, x) => ({ position: { x, y: 0, z: 0 }, rotation: UNTURNED, velocity, spin: ZERO }));
  for (let i = 0; i < WARM_UP_STEPS; i++) stepper.step(row, states, 1 / 120);
}
