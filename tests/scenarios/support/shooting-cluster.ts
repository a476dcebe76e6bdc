// A game for lag compensation: a shooting range, with a wall along z = 10 from x = -10 to 0 if asked for.
import type { GameOptions } from '@fraynet/schema';
import type { SeenWorld, ServerOptions, World } from '@fraynet/world';
import { command, component, defineGame, effect, q, type GameMap, type Input, type Vec3 } from 'fraynet';
import { placeIn, ScriptedCluster } from './scripted-cluster.ts';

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

export interface ShootingOptions extends Pick<GameOptions<never>, 'tickHz' | 'sendHz' | 'regions'> {
  readonly hasWall?: boolean;
  /** Whether hits leave players alive. */
  readonly isHarmless?: boolean;
  readonly seed?: number;
  readonly zones?: number;
  readonly policy?: ServerOptions<ShootingGame>['policy'];
  readonly weight?: ServerOptions<ShootingGame>['weight'];
}

function defineShootingGame(rates: Pick<ShootingOptions, 'tickHz' | 'sendHz' | 'regions'>, hasWall: boolean) {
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

export type ShootingGame = ReturnType<typeof defineShootingGame>;
export const REST: Input<ShootingGame> = { strafe: 0, yaw: 0, fire: false, at: null };

export interface Fired {
  readonly tick: number;
  readonly by: number;
  readonly from: Vec3;
  /** The entity that the client said it was shooting at, and where the zone took that to be. */
  readonly at: number | null;
  readonly seenAt: Vec3 | undefined;
  readonly hits: readonly number[];
  readonly refusal: SeenWorld<ShootingGame>['refusal'];
}

export class ShootingCluster extends ScriptedCluster<ShootingGame> {
  readonly shots: Fired[];

  constructor({ hasWall = false, isHarmless = false, seed, zones, policy, weight, ...rates }: ShootingOptions = {}) {
    const shots: Fired[] = [];
    const run = (world: World<ShootingGame>): void => {
      for (const { body, course } of world.all('runner')) {
        course.heading += course.turn * world.dt;
        body.position.x += Math.sin(course.heading) * RUN_SPEED * world.dt;
        body.position.z += Math.cos(course.heading) * RUN_SPEED * world.dt;
      }
    };
    const shoot = (world: World<ShootingGame>): void => {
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
    const handlers: ServerOptions<ShootingGame> = {
      policy,
      weight,
      onJoin: (_world, { entity, data }) => (entity.body.position = placeIn(data)),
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
    };
    super(defineShootingGame(rates, hasWall), handlers, REST, { seed, zones });
    this.shots = shots;
  }

  /** Runners that go in circles, turning by so many radians a second. Returns their ids. */
  spawnRunners(runners: readonly { x: number; z: number; heading: number; turn: number }[]): number[] {
    return this.inWorld((world) =>
      runners.map(({ x, z, ...course }) => world.spawn('runner', { body: { position: { x, z } }, course }).id),
    );
  }
}

/** Input that aims from where the player is drawn to a point. */
export function aimedAt(self: { body: { position: Readonly<Vec3> } }, { x, z }: Readonly<Vec3>): Input<ShootingGame> {
  return { ...REST, yaw: Math.atan2(x - self.body.position.x, z - self.body.position.z) };
}
