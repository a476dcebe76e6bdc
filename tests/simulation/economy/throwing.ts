// Makes handlers throw at random, after they have done their work and one of everything else that a handler can do.
import type { Entity, Player, World } from '@fraynet/world';
import { REACH_M, type EconomyGame, type GameHooks } from './game.ts';

/** The message of an error that is thrown on purpose. */
export const PLANNED_ERROR = 'the simulation chose to throw here';
/** Only a handler that then throws makes the item with this number, so nobody may ever hold it. */
export const LEFTOVER_ITEM = 0;

type Subject = Player<EconomyGame> | Entity<EconomyGame> | undefined;
type Handler<Who, Rest extends unknown[], Result> = (world: World<EconomyGame>, who: Who, ...rest: Rest) => Result;

/** What a handler does just before it throws. The simulation reports each of these if it is not undone. */
export const LEFTOVERS = {
  write(_world, { goods }) {
    goods.gold++;
    goods.items = [...goods.items, LEFTOVER_ITEM];
  },
  spawn(world, { body }) {
    world.spawn('loot', { body: { position: body.position }, goods: { gold: 1, items: [LEFTOVER_ITEM] } });
  },
  despawn(world, entity) {
    const mule = [...world.all('mule')].find((other) => other !== entity);
    if (mule) world.despawn(mule);
  },
  timer(world, entity) {
    world.after(0.1, 'leftover', entity, {});
  },
  event(world) {
    world.emit('leftover', null, {});
  },
  effect(world, entity) {
    // The farthest is the likeliest to be across a border.
    world.affect('leftover', world.within(entity.body.position, REACH_M, 'chest').at(-1) ?? entity, {});
  },
  task(world, entity) {
    world.start('leftover', entity, {});
  },
} satisfies Record<string, (world: World<EconomyGame>, entity: Entity<EconomyGame>) => void>;

/** Returns a function that makes a handler into one that sometimes throws. */
export function throwingBy(
  hooks: GameHooks,
): <Who extends Subject, Rest extends unknown[], Result>(
  handler: Handler<Who, Rest, Result>,
) => Handler<Who, Rest, Result> {
  let handlers = 0;
  return (handler) => {
    const salt = ++handlers;
    return (world, who, ...rest) => {
      const entity = entityOf(who);
      const throws = hooks.isOpen(world.tick) && chanceOf(world.tick, entity?.id ?? 0, salt) < hooks.throwShare;
      try {
        const result = handler(world, who, ...rest);
        if (!throws) return result;
        const victim = entity ?? world.spawn('loot');
        for (const leave of Object.values(LEFTOVERS)) leave(world, victim);
      } catch (error) {
        // A zone logs only one error a second for each handler, so a planned one could hide this.
        hooks.onViolation(`a handler threw by accident: ${String(error)}`);
        throw error;
      }
      throw new Error(PLANNED_ERROR);
    };
  };
}

function entityOf(who: Subject): Entity<EconomyGame> | undefined {
  return who && 'account' in who ? who.entity : who;
}

/** `world.random` is undone with the handler, so every later try would draw the same. A replay repeats this too. */
function chanceOf(...numbers: readonly number[]): number {
  let hash = 0;
  for (const number of numbers) {
    hash = Math.imul(hash ^ number, 0x9e3779b1);
    hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
    hash ^= hash >>> 13;
  }
  return (hash >>> 0) / 2 ** 32;
}
