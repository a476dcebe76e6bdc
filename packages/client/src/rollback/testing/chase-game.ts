import { defineRollback, MAX_SEATS, type RollbackSetup } from '@fraynet/rooms/rollback';
import { event, q } from '@fraynet/schema';

export interface ChaseSettings {
  readonly lastTick: number;
}

const seat = q.uint({ max: MAX_SEATS - 1 });
const place = q.float({ step: 0.01, max: 3 });

/** Runners on a line grab a coin, so each one's events depend on the others' inputs. `meddle` can plant a fault. */
export function chaseGame(meddle: (tick: number) => number = () => 0, tickHz = 30, noteBytes = 1) {
  return defineRollback({
    tickHz,
    state: {
      lastTick: q.uint({ max: 1e6 }),
      coin: place,
      grabs: q.uint({ max: 1e6 }),
      runners: q.array(q.struct({ seat, x: place, jumps: q.uint({ max: 1e6 }) }), { max: MAX_SEATS }),
    },
    input: { move: q.int({ min: -1, max: 1 }), jump: q.press(), note: q.bytes({ max: noteBytes }) },
    events: {
      jumped: event({ seat, jumps: q.uint({ max: 1e6 }) }),
      grabbed: event({ seat }, { predicted: true }),
    },
    start: ({ settings, random }: RollbackSetup<ChaseSettings>) => ({
      lastTick: settings.lastTick,
      coin: random(),
      grabs: 0,
      runners: [],
    }),
    step(state, inputs, { tick, dt, emit, random, finish }) {
      state.coin += meddle(tick);
      state.runners = inputs.flatMap((input, seat) => {
        if (!input) return [];
        const runner = state.runners.find((other) => other.seat === seat) ?? { seat, x: 0, jumps: 0 };
        runner.x += 3 * input.move * dt;
        if (input.jump) emit('jumped', { seat, jumps: ++runner.jumps });
        if (Math.abs(runner.x - state.coin) < 0.1) {
          state.coin = 6 * random() - 3;
          state.grabs++;
          emit('grabbed', { seat });
        }
        return runner;
      });
      if (tick === state.lastTick) finish();
    },
  });
}

export type ChaseGame = ReturnType<typeof chaseGame>;
