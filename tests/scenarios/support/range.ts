import type { GameOptions } from '@fraynet/schema';
import { VirtualCluster, type PlayerOptions, type VirtualPlayer } from '@fraynet/testing';
import type { ServerOptions } from '@fraynet/world';
import { command, component, defineGame, effect, q, type GameMap, type Input, type Vec3 } from 'fraynet';
import { defineServer, type SeenWorld, type World } from 'fraynet/server';

// A shooting range, with a wall along z = 10 from x = -10 to 0 if asked for.

export const RUN_SPEED = 5;
const RADIUS_M = 0.4;
export const WALL_Z = 10;

const wall: GameMap = {
  hash: 'wall',
  raycast(origin, direction, rangeM) {
    const share = (WALL_Z - origin.z) / direction.z;
    const x = origin.x + direction.x * share;
    const distanceM = share * Math.hypot(direction.x, direction.y, direction.z);
    return share >= 0 && x >= -10 && x <= 0 && distanceM <= rangeM ? distanceM : undefined;
  },
};

const position = q.vec3({ step: 0.01, max: 1000, near: { step: 0.02 }, mid: { step: 0.1 }, far: { step: 0.5 } });
const Body = component({ position, yaw: q.angle({ bits: 16 }) }, { upTo: 'far', interpolate: true });
const Life = component({ isDead: q.bool() });
const Course = component({ heading: q.angle({ bits: 16 }), turn: q.float({ step: 0.01, max: 5 }) }, { upTo: 'server' });

export interface RangeOptions extends Pick<GameOptions<never>, 'tickHz' | 'sendHz' | 'regions'> {
  readonly hasWall?: boolean;
  /** Whether hits leave players alive. */
  readonly isHarmless?: boolean;
  readonly seed?: number;
  readonly zones?: number;
  readonly policy?: ServerOptions<Range>['policy'];
}

function defineRange(rates: Pick<RangeOptions, 'tickHz' | 'sendHz' | 'regions'>, hasWall: boolean) {
  return defineGame({
    ...rates,
    ...(hasWall ? { map: wall } : {}),
    entities: { player: { body: Body, life: Life }, runner: { body: Body, course: Course } },
    input: { strafe: q.float({ step: 1, max: 1 }), yaw: q.angle({ bits: 16 }), fire: q.press(), at: q.entity() },
    commands: { blast: command({ x: q.float({ step: 0.01 }), z: q.float({ step: 0.01 }), at: q.entity() }) },
    effects: { shot: effect() },
    step({ body }, { strafe, yaw }, dt) {
      body.position.x += strafe * RUN_SPEED * dt;
      body.yaw = yaw;
    },
  });
}

export type Range = ReturnType<typeof defineRange>;
export const REST: Input<Range> = { strafe: 0, yaw: 0, fire: false, at: null };

export interface Fired {
  readonly tick: number;
  readonly by: number;
  readonly from: Vec3;
  /** The entity that the client said it was shooting at, and where the zone took that to be. */
  readonly at: number | null;
  readonly seenAt: Vec3 | undefined;
  readonly hits: readonly number[];
  readonly refusal: SeenWorld<Range>['refusal'];
}

export class RangeCluster extends VirtualCluster<Range> {
  readonly shots: Fired[];
  readonly #chores: ((world: World<Range>) => boolean)[];

  constructor({ hasWall = false, isHarmless = false, seed, zones, policy, ...rates }: RangeOptions = {}) {
    const shots: Fired[] = [];
    const chores: ((world: World<Range>) => boolean)[] = [];
    const run = (world: World<Range>): void => {
      for (const { body, course } of world.all('runner')) {
        course.heading += course.turn * world.dt;
        body.position.x += Math.sin(course.heading) * RUN_SPEED * world.dt;
        body.position.z += Math.cos(course.heading) * RUN_SPEED * world.dt;
      }
      if (chores.at(0)?.(world)) chores.shift();
    };
    const shoot = (world: World<Range>): void => {
      for (const player of world.players) {
        if (!player.input.fire) continue;
        const { position: origin, yaw } = player.entity.body;
        const direction = { x: Math.sin(yaw), y: 0, z: Math.cos(yaw) };
        const seen = world.seenBy(player);
        const hits = seen.raycast({ origin, direction, rangeM: 250, radiusM: RADIUS_M }).map(({ entity }) => entity);
        for (const entity of hits) world.affect('shot', entity);
        const { at } = player.input;
        const target = world.get(at);
        const outcome = { hits: hits.map(({ id }) => id), refusal: seen.refusal };
        const seenAt = target && seen.positionOf(target);
        shots.push({ tick: world.tick, by: player.entity.id, from: { ...origin }, at, seenAt, ...outcome });
      }
    };
    const server = defineServer(defineRange(rates, hasWall), {
      policy,
      onJoin: (_world, { entity, data }) => (entity.body.position = JSON.parse(new TextDecoder().decode(data))),
      canAct: ({ life }) => !life.isDead,
      systems: [run, shoot],
      effects: { shot: (_world, entity) => entity.kind === 'player' && (entity.life.isDead = !isHarmless) },
      commands: {
        blast(world, player, { x, z, at }) {
          const seen = world.seenBy(player);
          const { position: origin } = player.entity.body;
          const direction = { x: x - origin.x, y: 0, z: z - origin.z };
          const inCone = seen.cone({ origin, direction, rangeM: 100, degrees: 3 });
          const hits = seen.within({ x, y: 0, z }, RADIUS_M).filter((entity) => inCone.includes(entity));
          const outcome = { hits: hits.map(({ id }) => id), refusal: seen.refusal, seenAt: undefined };
          shots.push({ tick: world.tick, by: player.entity.id, from: { ...origin }, at, ...outcome });
        },
      },
    });
    super({ server, seed, zones });
    this.shots = shots;
    this.#chores = chores;
  }

  joinAt(x: number, z: number, options: PlayerOptions<Range> = {}): VirtualPlayer<Range> {
    return this.join({ input: () => REST, ...options, data: new TextEncoder().encode(JSON.stringify({ x, y: 0, z })) });
  }

  /** Runners that go in circles, turning by so many radians a second. Returns their ids. */
  spawnRunners(runners: readonly { x: number; z: number; heading: number; turn: number }[]): number[] {
    const ids: number[] = [];
    this.#chores.push((world) => {
      for (const { x, z, ...course } of runners)
        ids.push(world.spawn('runner', { body: { position: { x, z } }, course }).id);
      return true;
    });
    this.runUntil(() => ids.length > 0);
    return ids;
  }
}

/** Input that aims from where the player is drawn to a point. */
export function aimedAt(self: { body: { position: Readonly<Vec3> } }, { x, z }: Readonly<Vec3>): Input<Range> {
  return { ...REST, yaw: Math.atan2(x - self.body.position.x, z - self.body.position.z) };
}
