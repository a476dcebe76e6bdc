import type { World } from '@dimforge/rapier3d-deterministic-compat';
import type { Vec3 } from '@fraynet/schema';
import { setRaw, toRapier, type Rapier, type RawRotation, type RawShape, type RawVector } from './bindings.ts';
import { UNTURNED, ZERO, type BodyState } from './body-state.ts';
import type { BodyKind } from './options.ts';

export interface Solid {
  readonly shape: RawShape;
  readonly kind: BodyKind;
}

export function solidOf(rapier: Rapier, kind: BodyKind): Solid {
  return { kind, shape: toRapier(rapier, kind).intoRaw() };
}

interface StepResult {
  readonly states: BodyState[];
  /** By body: whether it pressed on anything. */
  readonly isTouching: boolean[];
  /** The bodies that pressed on each other, by index: the lower first, and in that order. */
  readonly pairs: [number, number][];
}

const ALL_GROUPS = 0xffff_ffff;
/** The solver starts cold on each step, and needs substeps this short to hold a stack still. */
const SUBSTEP_HZ = 480;
const MIN_SUBSTEPS = 4;
/** Rapier reports no impulses from a mesh, so being this close to the map counts as pressing on it. */
const MAP_GAP_M = 0.005;

const scratch = new Float32Array(4);

/**
 * Runs each step in a new Rapier world. A world that lived on would remember impulses, contacts and the order of its
 * pairs, none of which a rollback or a checkpoint restores. A collider only refers to its shape, so a new world costs
 * the same whatever the size of the map.
 */
export class Stepper {
  readonly #rapier: Rapier;
  readonly #gravity: Readonly<Vec3>;
  readonly #map: readonly RawShape[];
  readonly #zero: RawVector;
  readonly #unturned: RawRotation;
  readonly #velocity: RawVector;
  readonly #spin: RawVector;
  readonly #position: RawVector;

  constructor(rapier: Rapier, gravity: Readonly<Vec3>, map: readonly RawShape[]) {
    this.#rapier = rapier;
    this.#gravity = gravity;
    this.#map = map;
    this.#unturned = rapier.RotationOps.intoRaw(UNTURNED);
    [this.#zero, this.#position, this.#velocity, this.#spin] = [0, 1, 2, 3].map(() => rapier.VectorOps.intoRaw(ZERO));
  }

  step(solids: readonly Solid[], states: readonly BodyState[], dt: number): StepResult {
    const world = new this.#rapier.World(this.#gravity);
    try {
      world.timestep = dt;
      world.numSolverIterations = Math.max(MIN_SUBSTEPS, Math.round(dt * SUBSTEP_HZ));
      for (const shape of this.#map) this.#addCollider(world, shape);
      const bodies = solids.map(({ kind }, index) => this.#addBody(world, kind, states[index]));
      const colliders = solids.map(({ shape, kind }, index) => this.#addCollider(world, shape, kind, bodies[index]));
      // World.step would go on to wrap each body and collider in an object.
      world.physicsPipeline.step(
        world.gravity,
        world.integrationParameters,
        world.islands,
        world.broadPhase,
        world.narrowPhase,
        world.bodies,
        world.colliders,
        world.softBodies,
        world.impulseJoints,
        world.multibodyJoints,
        world.ccdSolver,
      );
      return { states: bodies.map((body) => stateOf(world, body)), ...contactsOf(world, colliders) };
    } finally {
      world.free();
    }
  }

  #addBody(world: World, { drag }: BodyKind, { position, rotation, velocity, spin }: BodyState): number {
    const zero = this.#zero;
    const turned = this.#rapier.RotationOps.intoRaw(rotation);
    // prettier-ignore
    const body = world.bodies.raw.createRigidBody(
      /* enabled */ true, setRaw(this.#position, position), turned,
      /* gravity scale */ 1, /* no mass but the collider's */ 0, true, zero,
      setRaw(this.#velocity, velocity), setRaw(this.#spin, spin),
      /* nor inertia */ zero, this.#unturned,
      /* free on all six axes */ true, true, true, true, true, true,
      // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- Rapier does not export this enum.
      drag, drag, /* dynamic */ 0, /* may sleep, is asleep */ false, false,
      /* soft and full continuous detection */ 0, true,
      /* dominance, more iterations */ 0, 0, 0,
    );
    turned.free();
    return body;
  }

  /** The map multiplies a body's friction and bounce by 1, and its rule outranks the body's. */
  #addCollider(world: World, shape: RawShape, kind?: BodyKind, body?: number): number {
    const { ActiveCollisionTypes, CoefficientCombineRule, MassPropsMode } = this.#rapier;
    const rule = kind ? CoefficientCombineRule.Average : CoefficientCombineRule.Multiply;
    const zero = this.#zero;
    // prettier-ignore
    const collider = world.colliders.raw.createCollider(
      /* enabled */ true, shape, zero, this.#unturned,
      kind ? MassPropsMode.Mass : MassPropsMode.MassProps, kind?.massKg ?? 0, zero, zero, this.#unturned, /* density */ 0,
      kind?.friction ?? 1, kind?.bounce ?? 1, rule, rule,
      /* sensor */ false, ALL_GROUPS, ALL_GROUPS, ActiveCollisionTypes.DEFAULT,
      /* hooks, events, their threshold, skin */ 0, 0, 0, 0,
      body !== undefined, body ?? 0, world.bodies.raw,
    );
    if (collider === undefined) throw new Error('Rapier refused a collider');
    return collider;
  }
}

function stateOf({ bodies: { raw } }: World, body: number): BodyState {
  const vector = (): Vec3 => ({ x: scratch[0], y: scratch[1], z: scratch[2] });
  raw.rbTranslation(body, scratch);
  const position = vector();
  raw.rbLinvel(body, scratch);
  const velocity = vector();
  raw.rbAngvel(body, scratch);
  const spin = vector();
  raw.rbRotation(body, scratch);
  return { position, rotation: { x: scratch[0], y: scratch[1], z: scratch[2], w: scratch[3] }, velocity, spin };
}

/** What touches what in a world that has just stepped, given each body's collider. */
function contactsOf(world: World, colliders: readonly number[]): Omit<StepResult, 'states'> {
  const isTouching = colliders.map(() => false);
  const pairs: [number, number][] = [];
  const indexes = new Map(colliders.map((collider, index) => [collider, index]));
  colliders.forEach((collider, index) => {
    const neighbours: number[] = [];
    world.narrowPhase.contactPairsWith(collider, (neighbour) => neighbours.push(neighbour));
    for (const neighbour of neighbours) {
      const other = indexes.get(neighbour);
      if (other === undefined) {
        isTouching[index] ||= presses(world, collider, neighbour, true);
      } else if (other > index && presses(world, collider, neighbour, false)) {
        isTouching[index] = isTouching[other] = true;
        pairs.push([index, other]);
      }
    }
  });
  return { isTouching, pairs: pairs.sort((a, b) => a[0] - b[0] || a[1] - b[1]) };
}

function presses(world: World, collider: number, neighbour: number, isMap: boolean): boolean {
  let isPressing = false;
  world.narrowPhase.contactPair(collider, neighbour, world.bodies, (manifold) => {
    for (let i = manifold.numContacts(); !isPressing && i-- > 0;)
      isPressing = isMap ? manifold.contactDist(i) < MAP_GAP_M : manifold.contactImpulse(i) > 0;
  });
  return isPressing;
}
