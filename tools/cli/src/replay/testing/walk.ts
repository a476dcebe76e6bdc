import { defineRollback, type Rollback, type RollbackSetup } from '@fraynet/rooms/rollback';
import { event, q } from '@fraynet/schema';

/** The game of room-version-1.replay, unless it is given a fault. */
export function walk(fault: { readonly atTick?: number; readonly tickHz?: number } = {}): Rollback {
  const nudge = (tick: number): number => (tick === fault.atTick ? 1 : 0);
  return defineRollback({
    tickHz: fault.tickHz,
    state: { x: q.float({ step: 0.01 }), lastTick: q.uint({ max: 1000 }) },
    input: { move: q.int({ min: -1, max: 1 }) },
    events: { jumped: event({}), grabbed: event({}) },
    start: ({ settings, random }: RollbackSetup<{ lastTick: number }>) => ({ x: random() + nudge(0), ...settings }),
    step(state, inputs, { tick, random, finish }) {
      for (const input of inputs) if (input) state.x += input.move * random();
      state.x += nudge(tick);
      if (tick === state.lastTick) finish();
    },
  });
}
