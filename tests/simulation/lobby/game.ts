// The simulation's game for the lobby. It has one value of each sort, and a match that any wrong input changes for good.
import { defineLobby, defineLobbyServer, shared, type LobbyHooks, type LobbyServer } from '@fraynet/rooms';
import { defineRollback, type RollbackSetup } from '@fraynet/rooms/rollback';
import { component, defineGame, event, q } from '@fraynet/schema';
import { defineServer } from '@fraynet/world';

export const TABLE_SEATS = 4;
export const PARTY_SEATS = 3;
const MODULUS = 1_000_003;

const Body = component({ position: q.vec3({ step: 0.1, max: 1000 }) }, { upTo: 'far' });

export const game = defineGame({
  entities: { player: { body: Body } },
  input: { nod: q.bool() },
  step: () => undefined,
});

/** A token's first byte of data is where its player stands, in tens of metres. */
export const worldServer = defineServer(game, {
  onJoin(_world, { entity, data }) {
    entity.body.position.x = 10 * (data.at(0) ?? 0);
  },
});

const count = q.uint({ max: 1e6 });

export const dice = defineRollback({
  state: { sum: q.uint({ max: MODULUS }), lastTick: count },
  input: { face: q.uint({ max: 6 }), knock: q.press() },
  events: { knocked: event({ seat: q.uint({ max: 7 }) }) },
  start: ({ settings, random }: RollbackSetup<{ readonly ticks: number }>) => ({
    sum: Math.floor(random() * MODULUS),
    lastTick: settings.ticks,
  }),
  step(state, inputs, { tick, emit, finish }) {
    inputs.forEach((input, seat) => {
      state.sum = (state.sum * 31 + (input ? 1 + input.face : 0)) % MODULUS;
      if (input?.knock) emit('knocked', { seat });
    });
    if (tick === state.lastTick) finish();
  },
});

const values = {
  topic: shared(q.string({ max: 20 })),
  score: shared(count, { access: 'any' }),
  cursor: shared(q.vec3({ step: 0.5, max: 100 }), { delivery: 'unreliable', access: 'any' }),
  bell: shared(count, { delivery: 'event' }),
  cup: shared(count, { delivery: 'event', access: 'atomic' }),
};

export const testLobby = defineLobby({
  party: { size: PARTY_SEATS, values },
  modes: {
    table: { players: { min: 2, max: TABLE_SEATS }, settings: { ticks: count }, values, rollback: dice },
    hall: { players: { min: 1, max: 8 }, values },
  },
  chat: { maxLength: 40, perSecond: 2 },
});

export type LobbyGame = typeof game;
export type TestLobby = typeof testLobby;

export function testLobbyServer(hooks?: LobbyHooks): LobbyServer {
  return defineLobbyServer(testLobby, hooks);
}
