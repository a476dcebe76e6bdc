// Imports a studio's game from anywhere on disk, checks what it exports, and catches the stray errors of one that is served.
import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { register } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isLobbyServer, partsOf, type LobbyServer } from '@fraynet/rooms';
import type { Rollback } from '@fraynet/rooms/rollback';
import { Counters, type Log } from '@fraynet/telemetry';
import { asGameCode, catchGameErrors, packageRoot } from '@fraynet/telemetry/adapters';
import { isServerDefinition, type BotScenario, type ServerDefinition } from '@fraynet/world';
import { fileProblem, UsageError } from '../errors.ts';

const DIST = join(packageRoot(), 'dist');
/** A timer that throws each time it fires gets a log line this often. */
const LOG_EVERY_MS = 1000;
const STRAY_ERRORS = 'stray_errors';

/** Where stray errors are counted: its own until a service has started. Undefined in a process that serves no game. */
let counters: Counters | undefined;

export interface GameModule {
  /** What to call it in a message. */
  readonly title: string;
  readonly server: ServerDefinition;
  readonly lobby: LobbyServer | undefined;
  /** The lobby's rollback games, by mode. */
  readonly rollbacks: ReadonlyMap<string, Rollback>;
  readonly bots: unknown;
}

type Exports = Partial<Record<string, unknown>>;

/** Imports a studio's server module or, with no path, the battle example. */
export async function loadGame(path: string | undefined): Promise<GameModule> {
  const title = path === undefined ? 'the battle example' : `the game ${path}`;
  let exports: Exports;
  try {
    if (path !== undefined) await prepareLoader(resolve(path));
    exports = (await asGameCode(() => import(pathToFileURL(path ?? join(DIST, 'battle.js')).href))) as Exports;
  } catch (error) {
    throw new Error(`cannot load ${title}: ${loadProblem(error)}`, { cause: error });
  }
  if (!isServerDefinition(exports.default)) {
    const problem = 'default' in exports ? 'has a default export that is not a server' : 'has no default export';
    throw new Error(`${title} ${problem}; end it with \`export default defineServer(game, { ... })\``);
  }
  const { lobby } = exports;
  if (lobby !== undefined && !isLobbyServer(lobby))
    throw new Error(
      `${title} exports a \`lobby\` that is not a lobby's server; make it \`defineLobbyServer(lobby, { ... })\``,
    );
  const modes = lobby ? [...partsOf(lobby).layout.modes] : [];
  const rollbacks = new Map(modes.flatMap(([name, { rollback }]) => (rollback ? [[name, rollback] as const] : [])));
  return { title, server: exports.default, lobby, rollbacks, bots: exports.bots };
}

/** With no name, the game's first scenario. */
export function findScenario({ title, bots }: GameModule, name: string | undefined): BotScenario {
  const exported = (typeof bots === 'object' ? (bots ?? {}) : {}) as Record<string, BotScenario>;
  const scenarios = new Map(Object.entries(exported));
  const names = [...scenarios.keys()];
  if (names.length === 0) throw new Error(`${title} has no bots; add \`export const bots = { NAME: scenario }\` to it`);
  const scenario = scenarios.get(name ?? names[0]);
  if (scenario === undefined)
    throw new UsageError(`${title} has no scenario ${JSON.stringify(name)}; it has ${names.join(', ')}`);
  return scenario;
}

async function prepareLoader(path: string): Promise<void> {
  const stats = await stat(path).catch((error: unknown) => Promise.reject(new Error(fileProblem(error))));
  if (stats.isDirectory()) throw new Error('it is a folder; name the file of the server module');
  const tsx = await import('tsx/esm/api');
  register(pathToFileURL(join(DIST, 'game-hooks.js')));
  tsx.register({ tsconfig: nearestTsconfig(dirname(path)) });
}

/** By itself, tsx would take that of the working folder. */
function nearestTsconfig(dir: string): string | false {
  const path = join(dir, 'tsconfig.json');
  if (existsSync(path)) return path;
  return dir !== dirname(dir) && nearestTsconfig(dirname(dir));
}

/** The error on one line, with the place in the game's own code that it came from. */
function loadProblem(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const foreign = ['node:', 'data:', 'node_modules', DIST, pathToFileURL(DIST).href];
  const frame = error.stack
    ?.split('\n')
    .find((line) => /^\s+at .*:\d+:\d+\)?$/.test(line) && !foreign.some((part) => line.includes(part)));
  return error.message.replace(/\s*\n\s*/g, ' ') + (frame === undefined ? '' : `, ${frame.trim()}`);
}

/** Loads a game for this process to serve. What the game's timers and promises throw is then logged, and ends nothing. */
export function loadServedGame(path: string | undefined, log: Log): Promise<GameModule> {
  let loggedMs = -Infinity;
  let unlogged = 0;
  counters = new Counters();
  catchGameErrors((err) => {
    counters?.add(STRAY_ERRORS);
    if (performance.now() - loggedMs < LOG_EVERY_MS) {
      unlogged++;
      return;
    }
    log.error({ err, ...(unlogged > 0 && { unlogged }) }, "the game's asynchronous code threw, and nothing caught it");
    [loggedMs, unlogged] = [performance.now(), 0];
  });
  return loadGame(path);
}

/** Moves the count to a service, which reports it for the whole process. */
export function countStrayErrorsIn(service: Counters): void {
  if (!counters) return;
  service.add(STRAY_ERRORS, counters.total(STRAY_ERRORS));
  counters = service;
}
