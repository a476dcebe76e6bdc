import { command, component, defineGame, DefinitionError, q, task, timer } from '@fraynet/schema';
import { expect, test } from 'vitest';
import { defineServer, handlersOf, isServerDefinition } from './server-definition.ts';

const run = () => {};
const body = component({ position: q.vec3({ step: 1 }) });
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
])('defineServer refuses with: %s', (text, sections, options) => {
  const define = () => defineServer(gameWith(sections), options);
  expect(define).toThrow(DefinitionError);
  expect(define).toThrow(text);
});
