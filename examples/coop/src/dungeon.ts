// The match, which every peer simulates: heroes walk a vault together and strike its slimes until none is left.
import { defineRollback, event, q, type RollbackSetup } from 'fraynet';

export const HEROES = 4;
export const REACH_M = 1.5;
const SLIMES = 6;
const HALF_VAULT_M = 12;
const HERO_SPEED = 5;
const SLIME_SPEED = 2;

export const settings = { difficulty: q.enum(['easy', 'hard']) };

const metres = q.float({ step: 0.01, max: HALF_VAULT_M });
const slime = q.uint({ max: SLIMES - 1 });

export const dungeon = defineRollback({
  state: {
    heroes: q.array(q.struct({ x: metres, y: metres }), { length: HEROES }),
    slimes: q.array(q.struct({ x: metres, y: metres, health: q.uint({ max: 15 }) }), { length: SLIMES }),
  },
  input: { move: q.direction2(), strike: q.press() },
  events: {
    /** A sound, which must not wait. */
    struck: event({ slime }, { predicted: true }),
    /** A reward, which must not be taken back. */
    slain: event({ slime, by: q.uint({ max: HEROES - 1 }) }),
  },
  start({ settings: { difficulty }, random }: RollbackSetup<{ readonly difficulty: 'easy' | 'hard' }>) {
    const anywhere = (): number => (2 * random() - 1) * HALF_VAULT_M;
    return {
      heroes: Array.from({ length: HEROES }, (_, seat) => ({ x: seat, y: 0 })),
      slimes: Array.from({ length: SLIMES }, () => ({
        x: anywhere(),
        y: anywhere(),
        health: difficulty === 'hard' ? 12 : 4,
      })),
    };
  },
  step({ heroes, slimes }, inputs, { dt, random, emit, finish }) {
    heroes.forEach((hero, seat) => {
      const input = inputs[seat];
      if (!input) return;
      hero.x += input.move.x * HERO_SPEED * dt;
      hero.y += input.move.y * HERO_SPEED * dt;
      const isInReach = ({ x, y }: typeof hero): boolean =>
        Math.max(Math.abs(x - hero.x), Math.abs(y - hero.y)) <= REACH_M;
      const target = input.strike ? slimes.findIndex((one) => one.health > 0 && isInReach(one)) : -1;
      if (target < 0) return;
      emit('struck', { slime: target });
      if (--slimes[target].health === 0) emit('slain', { slime: target, by: seat });
    });
    for (const one of slimes.filter(({ health }) => health > 0)) {
      one.x += (2 * random() - 1) * SLIME_SPEED * dt;
      one.y += (2 * random() - 1) * SLIME_SPEED * dt;
    }
    if (slimes.every(({ health }) => health === 0)) finish();
  },
});
