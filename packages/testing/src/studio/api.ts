import type { Client } from '@fraynet/client';
import type { LobbyServer } from '@fraynet/rooms';
import type { Game, Input, KindName } from '@fraynet/schema';
import type { Entity, ServerDefinition, World } from '@fraynet/world';

/** The network between a player and its gateway. */
export interface TestLink {
  /** The round trip. @defaultValue 20 */
  readonly rttMs?: number;
  /** The most that is added each way, which reorders datagrams. @defaultValue 0 */
  readonly jitterMs?: number;
  /** The share of datagrams that is lost each way; 1 cuts the link. @defaultValue 0 */
  readonly loss?: number;
}

/** Fields that are left out are at rest. A function is asked on each frame. */
export type TestInput<G extends Game> = Partial<Input<G>> | ((client: Client<G>) => Partial<Input<G>>);

export interface TestPlayer<G extends Game> {
  readonly account: string;
  /** The client, as a game would hold it. The cluster calls its `update`. */
  readonly client: Client<G>;
  /** The player as the server has it now. During a handoff, it is as it left. Throws once it has left the world. */
  readonly entity: Entity<G, 'player' & KindName<G>>;
  /** The input that it holds on every frame, until it is replaced. */
  input: TestInput<G>;
  link: TestLink;
  /** Sets a button for one frame, on top of `input`. */
  press(button: { [Name in keyof Input<G>]: Input<G>[Name] extends boolean ? Name : never }[keyof Input<G>]): void;
}

export interface TestJoinOptions<G extends Game> {
  /** @defaultValue a new account */
  readonly account?: string;
  /** What `onJoin` reads as `player.data`. */
  readonly data?: Uint8Array;
  readonly input?: TestInput<G>;
  readonly link?: TestLink;
}

export interface TestClusterOptions {
  /** What `defineLobbyServer` returned. */
  readonly lobby?: LobbyServer;
  /** The same seed gives the same run. @defaultValue 1 */
  readonly seed?: number;
  /** How many share the game's regions. @defaultValue 1 */
  readonly zones?: number;
  /** With `game`, players are saved in the game's own `saves.store`. @defaultValue `'virtual'` */
  readonly saves?: 'virtual' | 'game';
  /** Gets what the game's handlers throw, and each refusal of stored data. By default, the call that is running time rejects with it. */
  readonly onError?: (error: Error) => void;
}

export interface TestUpgradeOptions {
  /** How many zones change, which leaves the deploy half done. @defaultValue all */
  readonly zones?: number;
  /** The new version's lobby. @defaultValue the present one */
  readonly lobby?: LobbyServer;
}

/** Time passes only while one of its promises is pending. It holds no socket or timer, so it needs no closing. */
export interface TestCluster<G extends Game> {
  /** Virtual time. */
  readonly nowMs: number;
  /** Runs until a new player is in the world, or rejects with a `ConnectError`. */
  join(options?: TestJoinOptions<G>): Promise<TestPlayer<G>>;
  run(durationMs: number): Promise<void>;
  /** Runs until a promise settles, or a function gives a truthy value. Rejects after `limitMs`, by default 30,000. */
  until<Value>(promise: PromiseLike<Value>, limitMs?: number): Promise<Value>;
  until<Value>(condition: () => Value, limitMs?: number): Promise<Exclude<Value, false | null | undefined>>;
  /** The servers' entities of a kind, in every region. Only `arrange` can change them. */
  all<Kind extends KindName<G>>(kind: Kind): Entity<G, Kind>[];
  /**
   * Runs `change` as a handler, after the next tick's systems: in the first region, or in that which has `entity`.
   *
   * @example
   * await cluster.arrange(ann.entity, ({ purse }) => (purse.coins = 100));
   */
  arrange<Value>(change: (world: World<G>) => Value): Promise<Value>;
  arrange<E extends Entity<G>, Value>(entity: E, change: (entity: E, world: World<G>) => Value): Promise<Value>;
  /** Crashes the zone that has `entity`, or the first region, starts another, and runs until every region is back. */
  killZone(entity?: Entity<G>): Promise<void>;
  /**
   * Deploys another version of the game on the same store, and gives this cluster with that version's types. If its
   * clients are the same, zones change one by one and players stay; otherwise all stops first.
   *
   * @example
   * const patched = await cluster.upgrade(nextServer);
   * const ann = await patched.join({ account: 'ann' });
   */
  upgrade<Next extends Game>(server: ServerDefinition<Next>, options?: TestUpgradeOptions): Promise<TestCluster<Next>>;
  /** Deploys the version from before the last `upgrade`, in the same way. */
  rollBack(): Promise<void>;
  /** Stops every service, or with `crash` kills them, and starts them again from the store. Players must join again. */
  restart(options?: { readonly crash?: boolean }): Promise<void>;
  /** Runs the servers' last 64 MB of calls of `step` and `simulate` again, and throws, naming the field, if one differs. */
  checkDeterminism(): void;
}
