import { NO_WATCHDOG, Strikes } from '@fraynet/cluster';
import { component, defineGame, layoutOf, q } from '@fraynet/schema';
import { Counters } from '@fraynet/telemetry';
import { defineServer, handlersOf } from '@fraynet/world';
import { expect, test, vi } from 'vitest';
import { EMPTY_LEDGER } from './effects/ledger.ts';
import { RegionState } from './region-state.ts';
import { Region } from './region.ts';
import { NEVER_SAVED } from './stored/plain-entity.ts';

const body = component({ position: q.vec3({ step: 1 }) });
const game = defineGame({ entities: { player: { body } }, input: {}, step() {} });

/** A region at tick 10, whose one system is `duringTick`. */
function regionWith(duringTick = (): unknown => undefined): Region {
  const state = new RegionState(layoutOf(game), { region: 0, epoch: 1, tick: 10, seed: 1 });
  const ports = { log: { error: vi.fn() }, counters: new Counters(), watchdog: NO_WATCHDOG, strikes: new Strikes() };
  return new Region(state, handlersOf(defineServer(game, { systems: [duringTick] })), ports);
}

test('ticks may be skipped, but never repeated', () => {
  const region = regionWith();
  region.tick(15, []);
  expect(() => region.tick(15, [])).toThrow('only go forward');
});

test('a tick cannot begin before the last has run', () => {
  const region = regionWith();
  region.beginTick(11, []);
  expect(() => region.beginTick(12, [])).toThrow('one turn at a time');
});

test.each([
  ['adopt', [{ contents: new Uint8Array(0), isStale: false }]],
  ['handOff', [1, []]],
  ['receiveGhosts', [{ from: 1, tick: 10, ghosts: new Uint8Array(0), players: [], despawned: [] }]],
])('%s throws in the middle of a tick', (method, args) => {
  const region = regionWith(() => region[method](...args));
  region.tick(11, []);
  expect(region.output.log.error.mock.calls[0][0].err.message).toContain('only between ticks');
});

test('a checkpoint packs again only the sessions that have changed, whether or not a commit has had them', () => {
  const region = regionWith();
  const { state } = region;
  const join = (account: string) => {
    const login = { account, session: account, generation: 0, data: new Uint8Array(0) };
    const start = { login, file: { stay: 1, serial: 0 }, ledger: EMPTY_LEDGER, allowances: {}, isNew: true };
    return state.sessions.add(start, state.spawnPlayer(account, NEVER_SAVED));
  };
  state.time.isRunning = true;
  const [ann, bob] = ['ann', 'bob', 'cat'].map(join);
  state.time.isRunning = false;
  state.takeChanges();
  const before = state.checkpoint(false).contents.sessions;
  region.reconnect(ann, 1);
  state.takeChanges();
  region.reconnect(bob, 2);
  const { sessions } = state.checkpoint(false).contents;
  expect(sessions.map(({ generation }) => generation)).toEqual([1, 2, 0]);
  expect(sessions[2]).toBe(before[2]);
});
