/** A game's shared module, in the part of the language that JavaScript and TypeScript share. */
export const TINY_GAME = `
import { component, defineGame, q } from 'fraynet';
export const game = defineGame({
  tickHz: 30,
  entities: { player: { body: component({ position: q.vec3({ step: 0.01 }) }, { upTo: 'far' }) } },
  input: { fire: q.press() },
  step() {},
});`;

/** A server module for it, which says when its world starts. */
export function tinyServer(gameFile: string): string {
  return `
import { defineServer } from 'fraynet/server';
import { game } from './${gameFile}';
export default defineServer(game, { onStart: () => console.log('the tiny world starts') });
export const bots = { idle: { start: () => () => ({ fire: false }) }, firing: { start: () => () => ({ fire: true }) } };`;
}
