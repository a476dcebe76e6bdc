import { ticksCodec } from '@fraynet/replay';
import { component, defineGame, layoutOf, q } from '@fraynet/schema';
import { expect, test } from 'vitest';
import { RegionState } from '../region/region-state.ts';
import { playGhosts } from './recorded-inputs.ts';

const body = component({ position: q.vec3({ step: 1 }) });
const regions = { columns: 2, rows: 1, sizeM: 500 };
const layout = layoutOf(defineGame({ regions, entities: { player: { body } }, input: {}, step() {} }));

test('a recorded list of ghosts from region 0, whose number is left out of its bytes, counts as word from it', () => {
  const state = new RegionState(layout, { region: 1, epoch: 1, tick: 7, seed: 1 });
  const ghosts = { from: 0, tick: 7, rows: new Uint8Array(0), players: [], despawned: [] };
  const [recorded] = ticksCodec.decode(ticksCodec.encode({ ticks: [{ tick: 8, steps: [{ ghosts }] }] })).ticks;
  playGhosts(state, recorded.steps[0].ghosts);
  expect([...state.ghosts.listTicks]).toEqual([[0, 7]]);
});
