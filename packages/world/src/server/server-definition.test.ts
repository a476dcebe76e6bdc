import { command, component, defineGame, DefinitionError, effect, q, task, timer, transfer } from '@fraynet/schema';
import { expect, test } from 'vitest';
import { defineServer, handlersOf, isServerDefinition } from './server-definition.ts';

const run = () => {};
const body = component({ position: q.vec3({ step: 1 }) });
const PAY = { transfers: { pay: transfer({}) } };
const gameWith = (sections: object) =>
  defineGame({ entities: { player: { body } }, input: {}, step: run, ...sections });

test('a server holds its game and handlers, and needs no section that the game leaves empty', () => {
  const game = gameWith({ commands: { toString: command({}) } });
  const server = defineServer(game, { onJoin: run, hide: undefined, commands: { toString: run }, timers: undefined });
  expect(server.game).toBe(game);
  expect(handlersOf(server)).toEqual({
    onJoin: run,
    commands: { toString: run },
    timers: {},
    tasks: {},
    effects: {},
    transfers: {},
  });
  expect([server, game, { game }, null].map(isServerDefinition)).toEqual([true, false, false, false]);
});

test("a studio's store may be an instance of a class", () => {
  class Database {
    load() {}
    save() {}
  }
  const saves = { everySeconds: 1, store: new Database() };
  expect(handlersOf(defineServer(gameWith({}), { saves })).saves).toBe(saves);
});

test('the game comes first', () => {
  expect(() => defineServer({ onJoin: run })).toThrow('takes what defineGame() returned first, not an object');
});

test.each([
  ['defineServer must be an object, not undefined', {}, undefined],
  ['defineServer has an unknown key "onjoin"', {}, { onjoin: run }],
  ['onJoin must be a function, not null', {}, { onJoin: null }],
  ['systems must be an array of functions, not a function', {}, { systems: run }],
  ['systems[1] must be a function, not undefined', {}, { systems: [run, undefined] }],
  ['commands has an unknown key "buy"; it takes none', {}, { commands: { buy: run } }],
  ['commands.buy must be a function, not undefined', { commands: { buy: command({}) } }, {}],
  ['commands.toString must be a function, not undefined', { commands: { toString: command({}) } }, {}],
  ['timers.constructor must be a function, not undefined', { timers: { constructor: timer() } }, {}],
  ['tasks.valueOf must be an object, not undefined', { tasks: { valueOf: task({}) } }, {}],
  ['tasks.save.done must be a function, not undefined', { tasks: { save: task({}) } }, { tasks: { save: { run } } }],
  ['effects.hit must be a function, not undefined', { effects: { hit: effect() } }, {}],
  ['effects has an unknown key "hit"', {}, { effects: { hit: run } }],
  ['transfers.pay must be an object, not a function', PAY, { transfers: { pay: run } }],
  ['transfers.pay.receive must be a function, not undefined', PAY, { transfers: { pay: { done: run } } }],
  ['transfers.pay.done must be a function, not undefined', PAY, { transfers: { pay: { receive: run } } }],
  ['transfers.pay has an unknown key "run"', PAY, { transfers: { pay: { run } } }],
  ['policy has an unknown key "idle"', {}, { policy: { idle: 1 } }],
  ['policy.idleKick must be a whole number from 0 to 1, not true', {}, { policy: { idleKick: true } }],
  ['saves must be an object, not 60', {}, { saves: 60 }],
  ['saves has an unknown key "every"', {}, { saves: { every: 60 } }],
  ['saves.everySeconds must be', {}, { saves: { everySeconds: 0.5 } }],
  ['saves.store.load must be a function, not undefined', {}, { saves: { store: null } }],
  ['saves.store.save must be a function, not undefined', {}, { saves: { store: { load: run } } }],
])('defineServer refuses with: %s', (text, sections, options) => {
  const define = () => defineServer(gameWith(sections), options);
  expect(define).toThrow(DefinitionError);
  expect(define).toThrow(text);
});
