// The farm's server. As a module for `fraynet dev`, it has as many sheep as a variable says, and they all walk.
import type { Vec3 } from 'fraynet';
import { defineLobbyServer, defineServer, type Entity, type ServerDefinition, type World } from 'fraynet/server';
import { game, lobby, map, WALK_SPEED, type Farm } from './game.ts';

export const SHEEP_VARIABLE = 'FRAYNET_BENCH_SHEEP';
/** A square of this side lies within the 50 m all around that a farmer at its centre sees. */
const YARD_M = 60;
/** A sheep walks in a circle of about 2.5 m. */
const TURN_PER_SECOND = 2;

export type Sheep = Entity<Farm, 'sheep'>;

export interface FarmOptions {
  readonly game?: Farm;
  readonly sheep?: number;
  /** The sides of the squares around the origin in which sheep and farmers start. */
  readonly pastureM: number;
  readonly farmersM?: number;
  readonly system: (world: World<Farm>) => void;
}

export function placeIn(world: World<Farm>, sideM: number): Vec3 {
  const [x, z] = [(world.random() - 0.5) * sideM, (world.random() - 0.5) * sideM];
  return { x, y: map.groundAt(x, z), z };
}

export function spawnSheep(world: World<Farm>, position: Vec3): Sheep {
  return world.spawn('sheep', { body: { position, yaw: 2 * Math.PI * world.random() }, fleece: { grams: 1 } });
}

export function walkSheep(world: World<Farm>): void {
  for (const { body } of world.all('sheep')) {
    body.yaw += TURN_PER_SECOND * world.dt;
    body.position.x += Math.sin(body.yaw) * WALK_SPEED * world.dt;
    body.position.z += Math.cos(body.yaw) * WALK_SPEED * world.dt;
  }
}

export function farmServer(options: FarmOptions): ServerDefinition<Farm> {
  const { sheep = 0, pastureM, farmersM = pastureM, system } = options;
  return defineServer(options.game ?? game, {
    onStart(world) {
      for (let i = 0; i < sheep; i++) spawnSheep(world, placeIn(world, pastureM));
    },
    onJoin(world, { entity, isNew }) {
      if (!isNew) return;
      entity.body.position = placeIn(world, farmersM);
      entity.purse.coins = 1000;
    },
    systems: [system],
    commands: {
      sell: (_world, { entity }, { grams }) => (entity.purse.coins += grams),
      give(world, player, { to }) {
        const receiver = to === null ? undefined : world.get(to);
        if (receiver?.kind !== 'player') return false;
        player.entity.purse.coins -= 1;
        return world.transfer('gift', player, receiver, { coins: 1 });
      },
    },
    timers: {
      grow(_world, entity) {
        if (entity.kind === 'sheep') entity.fleece.grams += 1;
      },
    },
    transfers: {
      gift: {
        receive(_world, { entity }, { coins }) {
          entity.purse.coins += coins;
          return true;
        },
        done(_world, { entity }, accepted, { coins }) {
          if (!accepted) entity.purse.coins += coins;
        },
      },
    },
  });
}

export const lobbyServer = defineLobbyServer(lobby, {
  profile: ({ account }) => ({ rating: 1000 + ((Number(account.replace(/\D/g, '')) * 7919) % 1000) }),
});

export default farmServer({
  sheep: Number(process.env[SHEEP_VARIABLE] ?? 0),
  pastureM: YARD_M,
  farmersM: 0,
  system: walkSheep,
});
