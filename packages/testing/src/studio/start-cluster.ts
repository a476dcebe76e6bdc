// `startCluster`: a virtual cluster behind the interface that a studio's tests use. It runs the studio's server with
// additions of its own (see `#instrumented`), and turns the errors that the services only log into rejections.
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { isLobbyServer } from '@fraynet/rooms';
import {
  checkChoice,
  checkInteger,
  checkKeys,
  checkNumber,
  layoutOf,
  shown,
  type Game,
  type KindName,
} from '@fraynet/schema';
import {
  defineServer,
  handlersOf,
  isServerDefinition,
  type Entity,
  type SaveStore,
  type ServerDefinition,
  type ServerOptions,
  type World,
} from '@fraynet/world';
import type { RegionState } from '@fraynet/zone';
import { VirtualCluster, type LogLine } from '../virtual-cluster.ts';
import type { TestCluster, TestClusterOptions, TestJoinOptions, TestPlayer, TestUpgradeOptions } from './api.ts';
import { Deploys, type Build } from './deploys.ts';
import { StepLog } from './determinism.ts';
import { entitiesOfKind, findEntity } from './server-entities.ts';
import { StudioPlayer } from './test-player.ts';

/** How long the clock waits for a task, in real time. A task that its test settles by hand would stop it for good. */
const TASK_PATIENCE_MS = 1000;
const LIMIT_MS = 30_000;
const MAX_ZONES = 64;

type Identified = Pick<Entity<Game>, 'id'>;

/**
 * Starts a gateway, zones, an aoi and perhaps a lobby, which run `server` in this process and in virtual time.
 *
 * @example
 * const cluster = startCluster(server);
 * const ann = await cluster.join({ input: { move: { x: 1, y: 0 } }, link: { rttMs: 200, loss: 0.1 } });
 * await cluster.until(() => ann.entity.body.position.x > 10);
 */
export function startCluster<G extends Game>(
  server: ServerDefinition<G>,
  options: TestClusterOptions = {},
): TestCluster<G> {
  checkKeys('startCluster', options, ['lobby', 'seed', 'zones', 'saves', 'onError']);
  checkBuild('startCluster', server, options);
  checkInteger('seed', options.seed ?? 1, 0, 2 ** 32 - 1);
  checkChoice('saves', options.saves ?? 'virtual', ['virtual', 'game']);
  return new StudioCluster<G>(server, options);
}

function checkBuild(what: string, server: unknown, { zones = 1, lobby }: TestUpgradeOptions): void {
  if (!isServerDefinition(server))
    throw new TypeError(`${what} takes what defineServer() returned, not ${shown(server)}`);
  checkInteger('zones', zones, 1, MAX_ZONES);
  if (lobby !== undefined && !isLobbyServer(lobby))
    throw new TypeError(`lobby must be what defineLobbyServer() returned, not ${shown(lobby)}`);
}

/** A version as the studio gave it, and as it runs. */
interface Version extends Build {
  readonly given: ServerDefinition;
}

class StudioCluster<G extends Game> implements TestCluster<G> {
  /** The last is the present one. */
  readonly #versions: Version[];
  readonly #deploys: Deploys;
  readonly #onError: TestClusterOptions['onError'];
  readonly #cluster: VirtualCluster<G>;
  readonly #steps = new StepLog(() => this.#running());
  readonly #pacer = new Pacer(() => this.#advance());
  /** Each is offered every region's world, until it takes itself out. */
  readonly #changes = new Set<(world: World<G>) => void>();
  #hasStarted = false;

  constructor(given: ServerDefinition<G>, { onError, saves, ...options }: TestClusterOptions) {
    const server = this.#instrumented(given);
    this.#versions = [{ given, server, lobby: options.lobby }];
    this.#onError = onError;
    this.#cluster = new VirtualCluster({ ...options, server, usesSaveStore: saves === 'game' });
    const wait = (isDone: () => boolean, problem: string): Promise<void> => this.#await(isDone, problem);
    this.#deploys = new Deploys(this.#cluster as unknown as VirtualCluster<Game>, this.#versions[0], wait);
    this.#hasStarted = true;
    this.#cluster.runUntil(() => this.#cluster.regions.every(({ hasStarted }) => hasStarted));
    this.#reportFaults();
  }

  get nowMs(): number {
    return this.#cluster.nowMs;
  }

  async join(options: TestJoinOptions<G> = {}): Promise<TestPlayer<G>> {
    const player = new StudioPlayer(this.#cluster, this.#version.given.game as G, options);
    await this.#await(() => player.hasJoined(), `${player.account} has not joined`);
    return player;
  }

  async run(durationMs: number): Promise<void> {
    const endMs = this.nowMs + checkNumber('the time to run', durationMs, 0, Number.MAX_SAFE_INTEGER);
    await this.#pacer.runWhile(() => this.nowMs < endMs);
  }

  async until<Value>(goal: PromiseLike<Value> | (() => Value), limitMs?: number): Promise<Value> {
    if (typeof goal === 'function') {
      let value: unknown;
      await this.#await(() => Boolean((value = goal())), `this is still false: ${goal.toString()}`, limitMs);
      if (value instanceof Promise) throw new TypeError('until takes a promise, and not a function that returns one');
      return value as Value;
    }
    let isSettled = false;
    const settle = (): boolean => (isSettled = true);
    goal.then(settle, settle);
    await this.#await(() => isSettled, 'the promise is still pending', limitMs);
    return goal;
  }

  all<Kind extends KindName<G>>(kind: Kind): Entity<G, Kind>[] {
    layoutOf(this.#version.given.game).kinds.named(kind);
    return entitiesOfKind(this.#cluster, kind) as Entity<G, Kind>[];
  }

  async arrange<Value>(
    ...call: [(world: World<G>) => Value] | [Identified, (entity: never, world: World<G>) => Value]
  ): Promise<Value> {
    const target = call.length === 2 ? call[0] : undefined;
    let outcome = undefined as { value: Value } | { error: unknown } | undefined;
    const change = (world: World<G>): void => {
      const state = this.#running();
      if (!state || !has(state, target)) return;
      this.#changes.delete(change);
      try {
        outcome = { value: call.length === 2 ? call[1](world.get(call[0].id) as never, world) : call[0](world) };
      } catch (error) {
        outcome = { error };
      }
    };
    this.#changes.add(change);
    await this.#await(() => outcome !== undefined, noZoneHas(target)).finally(() => this.#changes.delete(change));
    if (outcome && 'value' in outcome) return outcome.value;
    throw outcome?.error;
  }

  async killZone(entity?: Identified): Promise<void> {
    const cluster = this.#cluster;
    const state = entity ? findEntity(cluster, entity.id)?.state : cluster.regions.find(({ region }) => region === 0);
    const zone = state && cluster.zones.find(({ core }) => core.states.includes(state));
    if (!zone) throw new Error(noZoneHas(entity));
    await this.#deploys.crash(zone);
  }

  async upgrade<Next extends Game>(
    given: ServerDefinition<Next>,
    options: TestUpgradeOptions = {},
  ): Promise<TestCluster<Next>> {
    checkKeys('upgrade', options, ['zones', 'lobby']);
    checkBuild('upgrade', given, options);
    const [before, after] = [this.#version.given, given].map(({ game }) => layoutOf(game).name);
    if (after !== before)
      throw new Error(
        `a store refuses another game, and the name has changed from ${shown(before)} to ${shown(after)}`,
      );
    const { lobby = this.#version.lobby } = options;
    // To give the same version again goes on with a deploy that is half done.
    if ((given as ServerDefinition) !== this.#version.given || lobby !== this.#version.lobby)
      this.#versions.push({ given, server: this.#instrumented(given), lobby });
    await this.#deploys.deploy(this.#version, options.zones);
    return this as unknown as TestCluster<Next>;
  }

  async rollBack(): Promise<void> {
    if (this.#versions.length === 1) throw new Error('rollBack undoes an upgrade, and there has been none');
    this.#versions.pop();
    await this.#deploys.deploy(this.#version);
  }

  async restart(options: { readonly crash?: boolean } = {}): Promise<void> {
    checkKeys('restart', options, ['crash']);
    await this.#deploys.restart(this.#version, checkChoice('crash', options.crash ?? false, [true, false]));
  }

  checkDeterminism(): void {
    this.#steps.check();
  }

  get #version(): Version {
    return this.#versions[this.#versions.length - 1];
  }

  /** The same server, whose shared code is logged, whose real work stops the clock, and whose last system arranges. */
  #instrumented<Of extends Game>(server: ServerDefinition<Of>): ServerDefinition<Of> {
    const handlers = handlersOf(server);
    const tasks = Object.entries(handlers.tasks).map(([name, { run, done }]) => {
      const paced = (data: unknown): Promise<unknown> => this.#pacer.waitFor(Promise.resolve(data).then(run));
      return [name, { run: paced, done }] as const;
    });
    const arrange = (world: World<G>): void => this.#changes.forEach((change) => change(world));
    const given = handlers.saves?.store;
    const store: SaveStore | undefined = given && {
      load: (account) => this.#pacer.waitFor(Promise.resolve().then(() => given.load(account))),
      save: (...call) => this.#pacer.waitFor(Promise.resolve().then(() => given.save(...call))),
    };
    const options = {
      ...handlers,
      saves: { ...handlers.saves, store },
      tasks: Object.fromEntries(tasks),
      systems: [...(handlers.systems ?? []), arrange],
    };
    return defineServer(this.#steps.watch(server.game), options as unknown as ServerOptions<Of>);
  }

  #running(): RegionState | undefined {
    // The cluster runs its first ticks in its constructor.
    if (!this.#hasStarted) return undefined;
    return this.#cluster.zones.flatMap(({ core }) => core.states).find(({ time }) => time.isRunning);
  }

  #await(isDone: () => boolean, problem: string, limitMs = LIMIT_MS): Promise<void> {
    const endMs = this.nowMs + limitMs;
    return this.#pacer.runWhile(() => {
      if (isDone()) return false;
      if (this.nowMs < endMs) return true;
      throw new Error(`after ${limitMs} ms of virtual time, ${problem}`);
    });
  }

  #advance(): void {
    this.#cluster.run(1);
    this.#reportFaults();
  }

  /** A service logs what the game throws or cannot hold, and runs on, which would let a test pass over it. */
  #reportFaults(): void {
    for (const error of this.#cluster.logLines.splice(0).flatMap((line) => faultOf(line) ?? [])) {
      if (!this.#onError) throw error;
      this.#onError(error);
    }
  }
}

function faultOf({ level, fields, message }: LogLine): Error | undefined {
  const { handler, hook, err, problem, account, entity, reason, remedy } = fields;
  const name = handler ?? hook;
  if (level !== 'error') return undefined;
  if (typeof name === 'string') {
    const cause = err ?? problem;
    return new Error(`the game's ${name} threw: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
  }
  if (typeof remedy !== 'string') return undefined;
  const owner = account === undefined ? entity !== undefined && `entity ${shown(entity)}` : `account ${shown(account)}`;
  return new Error(`${message}: ${owner ? `in ${owner}, ` : ''}${String(reason)}; ${remedy}`, { cause: fields });
}

function has(state: RegionState, entity: Identified | undefined): boolean {
  return entity ? state.entities.owned(entity.id) !== undefined : state.region === 0;
}

function noZoneHas(entity: Identified | undefined): string {
  return `no zone has ${entity ? `entity ${entity.id}` : 'the first region'}`;
}

/** Moves virtual time a millisecond at a time, and lets promises run in between. */
class Pacer {
  readonly #step: () => void;
  readonly #tasks: Promise<unknown>[] = [];

  constructor(step: () => void) {
    this.#step = step;
  }

  /** Stops the clock for real work, so that the tick in which its result arrives does not depend on the machine. */
  waitFor<Value>(task: Promise<Value>): Promise<Value> {
    this.#tasks.push(task.catch(() => undefined));
    return task;
  }

  async runWhile(isPending: () => boolean): Promise<void> {
    await this.#settle();
    while (isPending()) {
      this.#step();
      await this.#settle();
    }
  }

  async #settle(): Promise<void> {
    if (this.#tasks.length > 0) {
      const patience = new AbortController();
      const { signal } = patience;
      await Promise.race([Promise.all(this.#tasks.splice(0)), sleep(TASK_PATIENCE_MS, undefined, { signal })]);
      patience.abort();
    }
    await nextTurn();
  }
}
