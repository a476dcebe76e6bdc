import { isLobbyServer } from '@fraynet/rooms';
import { checkInteger, checkKeys, checkNumber, layoutOf, shown, type Game, type KindName } from '@fraynet/schema';
import {
  defineServer,
  handlersOf,
  isServerDefinition,
  type Entity,
  type ServerDefinition,
  type ServerOptions,
  type World,
} from '@fraynet/world';
import type { RegionState } from '@fraynet/zone';
import { VirtualCluster } from '../virtual-cluster.ts';
import type { TestCluster, TestClusterOptions, TestJoinOptions, TestPlayer } from './api.ts';
import { Pacer } from './pacer.ts';
import { StepLog } from './step-log.ts';
import { StudioPlayer } from './test-player.ts';

const LIMIT_MS = 30_000;
const MAX_ZONES = 64;

type Identified = Pick<Entity<Game>, 'id'>;

/** Starts a gateway, zones, an aoi and perhaps a lobby, which run `server` in this process and in virtual time. */
export function startCluster<G extends Game>(
  server: ServerDefinition<G>,
  options: TestClusterOptions = {},
): TestCluster<G> {
  if (!isServerDefinition(server))
    throw new TypeError(`startCluster takes what defineServer() returned, not ${shown(server)}`);
  checkKeys('startCluster', options, ['lobby', 'seed', 'zones', 'onError']);
  checkInteger('zones', options.zones ?? 1, 1, MAX_ZONES);
  checkInteger('seed', options.seed ?? 1, 0, 2 ** 32 - 1);
  if (options.lobby !== undefined && !isLobbyServer(options.lobby))
    throw new TypeError(`lobby must be what defineLobbyServer() returned, not ${shown(options.lobby)}`);
  return new StudioCluster<G>(server, options);
}

class StudioCluster<G extends Game> implements TestCluster<G> {
  readonly #game: G;
  readonly #onError: TestClusterOptions['onError'];
  readonly #cluster: VirtualCluster<G>;
  readonly #steps = new StepLog(() => this.#running());
  readonly #pacer = new Pacer(() => this.#advance());
  /** Each is offered every region's world, until it takes itself out. */
  readonly #changes = new Set<(world: World<G>) => void>();
  #hasStarted = false;

  constructor(server: ServerDefinition<G>, { onError, ...options }: TestClusterOptions) {
    this.#game = server.game;
    this.#onError = onError;
    this.#cluster = new VirtualCluster({ ...options, server: this.#instrumented(server) });
    this.#hasStarted = true;
    this.#cluster.runUntil(() => this.#cluster.regions.every(({ hasStarted }) => hasStarted));
    this.#reportFaults();
  }

  get nowMs(): number {
    return this.#cluster.nowMs;
  }

  async join(options: TestJoinOptions<G> = {}): Promise<TestPlayer<G>> {
    const player = new StudioPlayer(this.#cluster, this.#game, options);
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
    const { index } = layoutOf(this.#game).kinds.named(kind);
    return this.#cluster.regions.flatMap(({ entities }) => [...entities.byKind[index]]) as unknown as Entity<G, Kind>[];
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
    const state = cluster.regions.find((region) => has(region, entity));
    const zone = state && cluster.zones.find(({ core }) => core.states.includes(state));
    if (!zone) throw new Error(noZoneHas(entity));
    zone.status = 'killed';
    cluster.startZone();
    await this.#await(() => cluster.isWhole, 'a region is still down');
  }

  checkDeterminism(): void {
    this.#steps.check();
  }

  /** The same server, whose shared code is logged, whose tasks stop the clock, and whose last system arranges. */
  #instrumented(server: ServerDefinition<G>): ServerDefinition<G> {
    const handlers = handlersOf(server);
    const tasks = Object.entries(handlers.tasks).map(([name, { run, done }]) => {
      const paced = (data: unknown): Promise<unknown> => this.#pacer.waitFor(Promise.resolve(data).then(run));
      return [name, { run: paced, done }] as const;
    });
    const arrange = (world: World<G>): void => this.#changes.forEach((change) => change(world));
    const options = { ...handlers, tasks: Object.fromEntries(tasks), systems: [...(handlers.systems ?? []), arrange] };
    return defineServer(this.#steps.watch(server.game), options as unknown as ServerOptions<G>);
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

  /** A service logs what the game throws and runs on, which would let a test pass over it. */
  #reportFaults(): void {
    for (const { level, fields } of this.#cluster.logLines.splice(0)) {
      const name = fields.handler ?? fields.hook;
      if (level !== 'error' || typeof name !== 'string') continue;
      const cause = fields.err ?? fields.problem;
      const error = new Error(`the game's ${name} threw: ${cause instanceof Error ? cause.message : String(cause)}`, {
        cause,
      });
      if (!this.#onError) throw error;
      this.#onError(error);
    }
  }
}

function has(state: RegionState, entity: Identified | undefined): boolean {
  return entity ? state.entities.owned(entity.id) !== undefined : state.region === 0;
}

function noZoneHas(entity: Identified | undefined): string {
  return `no zone has ${entity ? `entity ${entity.id}` : 'the first region'}`;
}
