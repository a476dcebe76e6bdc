// What a game's handlers see of the server. services/zone/src/region/game implements it.
import type {
  Bounds,
  ComponentsWith,
  DeepPartial,
  EntityId,
  Game,
  Input,
  KindName,
  NameIn,
  Payload,
  Reach,
  SpecOf,
  Vec3,
} from '@fraynet/schema';
import type { Cone, Ray } from '../entities/spatial-queries.ts';

type AllComponents<G extends Game, Kind extends KindName<G>> = ComponentsWith<SpecOf<G>['entities'][Kind], Reach>;

/**
 * An entity on the server, with a property for each component. A write is quantized at once, and a number stops at
 * its field's limits. Keep an entity's id in a component, not the object, so that the world's state stays data.
 */
export type Entity<G extends Game, Kind extends KindName<G> = KindName<G>> = Kind extends unknown
  ? {
      readonly id: EntityId;
      readonly kind: Kind;
      /** False once it is despawned or out of this region's reach. It then keeps a copy of its last values. */
      readonly alive: boolean;
    } & AllComponents<G, Kind>
  : never;

export interface Player<G extends Game> {
  /** From the connect token. One account has one player at a time. */
  readonly account: string;
  /** The studio's own bytes in the connect token. */
  readonly data: Uint8Array;
  readonly entity: Entity<G, 'player' & KindName<G>>;
  /** The input that was applied in this tick. */
  readonly input: Input<G>;
  /** Whether the account had no save when it joined. */
  readonly isNew: boolean;
  /**
   * Ends the session at the end of this tick. The client gets the reason `kicked`, and `detail`. With `banSeconds` the
   * reason is `banned`, and the account cannot join for that long.
   * @example player.kick('cheating', { banSeconds: 3600 })
   */
  kick(detail?: string, options?: { readonly banSeconds?: number }): void;
}

declare const DURABLE: unique symbol;

/** A command that returns this is answered with the value once the store has confirmed the change. */
export interface Durable<Value> {
  readonly [DURABLE]: Value;
}

/** A payload with no fields may be left out. */
type PayloadArgument<P> = keyof P extends never ? [data?: P] : [data: P];

/** Each query gives the nearest first, and finds ghosts too. */
interface Queries<G extends Game> {
  /**
   * The entities whose positions are within a sphere.
   * @example const [nearest] = world.within(body.position, 5, 'coin');
   */
  within<Kind extends KindName<G> = KindName<G>>(
    centre: Readonly<Vec3>,
    radiusM: number,
    kind?: Kind,
  ): Entity<G, Kind>[];
  /** The entities whose positions are within a cone. */
  cone<Kind extends KindName<G> = KindName<G>>(cone: Cone, kind?: Kind): Entity<G, Kind>[];
  /** The entities that a ray passes through before the map stops it. One that it starts inside is at distance zero. */
  raycast(ray: Ray): { readonly entity: Entity<G>; readonly distanceM: number }[];
}

/** The other entities, where one player saw them. Only positions are rewound. Use it within the same tick. */
export interface SeenWorld<G extends Game> extends Queries<G> {
  /** Why its queries find nothing: the game's `canAct` has said no, or the round trip is over `rejectRttMs`. */
  readonly refusal: 'cannot-act' | 'lagging' | undefined;
  positionOf(entity: Entity<G>): Vec3;
}

/**
 * What a game's handlers act on: one region, with read-only ghosts of the entities just across its borders. It may be
 * used only while one of them runs.
 */
export interface World<G extends Game> extends Queries<G> {
  readonly tick: number;
  /** Seconds a tick. */
  readonly dt: number;
  /** The part of the map that this region covers. An outer edge is infinite. */
  readonly bounds: Bounds;
  /** This region's players, in the order that they came. */
  readonly players: ReadonlySet<Player<G>>;

  /**
   * Fields that `values` leaves out are zero, empty or their first choice.
   * @example world.spawn('coin', { body: { position: { x: 4, z: 9 } } })
   */
  spawn<Kind extends Exclude<KindName<G>, 'player'>>(
    kind: Kind,
    values?: DeepPartial<AllComponents<G, Kind>>,
  ): Entity<G, Kind>;
  /** Also cancels its timers. A player's entity goes when the player does. */
  despawn(entity: Entity<G>): void;
  /** The entity with this id, which may be a ghost. */
  get(id: EntityId | null): Entity<G> | undefined;
  /** This region's own, oldest first. It is safe to spawn and despawn while iterating; new ones are visited too. */
  all<Kind extends KindName<G>>(kind: Kind): ReadonlySet<Entity<G, Kind>>;
  /**
   * Those of `all(kind)` that are within `radiusM` of any player, oldest first. A system that runs only these lets the
   * rest sleep at no cost. With regions, the radius is at most `regions.playerBorderM`.
   * @example for (const wolf of world.nearPlayers('wolf', 60)) hunt(world, wolf);
   */
  nearPlayers<Kind extends KindName<G>>(kind: Kind, radiusM: number): Entity<G, Kind>[];
  /** Undefined for a ghost. */
  playerOf(entity: Entity<G>): Player<G> | undefined;
  /** False for a ghost, which only `affect` and `transfer` can change. */
  owns(entity: Entity<G>): boolean;

  /**
   * The world as the player saw it when it gave this tick's input, or the command that is running.
   * @example const [hit] = world.seenBy(player).raycast({ origin, direction, rangeM: 80, radiusM: 0.4 });
   */
  seenBy(player: Player<G>): SeenWorld<G>;

  /** From 0 up to 1, seeded and saved with the world. Use it in place of `Math.random`. */
  random(): number;

  /**
   * Sends an event to its audience, which is measured from `entity`. Players from whom `entity` is hidden get nothing.
   * Only an event for everyone may have no entity.
   * @example world.emit('explosion', barrel, { sizeM: 3 })
   */
  emit<Name extends NameIn<G, 'events'>>(
    name: Name,
    entity: Entity<G> | null,
    ...data: PayloadArgument<Payload<G, 'events', Name>>
  ): void;

  /**
   * Runs a timer's handler on the first tick that is at least `seconds` away. Returns a number for `cancel`.
   * @example world.after(5, 'respawn', entity)
   */
  after<Name extends NameIn<G, 'timers'>>(
    seconds: number,
    name: Name,
    entity: Entity<G>,
    ...data: PayloadArgument<Payload<G, 'timers', Name>>
  ): number;
  /** Returns whether the timer was still waiting. */
  cancel(timer: number): boolean;

  /**
   * Starts a task's `run`, once this tick is stored. Its `done` is called exactly once, in a later tick.
   * @example world.start('redeem', player.entity, { code })
   */
  start<Name extends NameIn<G, 'tasks'>>(
    name: Name,
    entity: Entity<G>,
    ...data: PayloadArgument<Payload<G, 'tasks', Name>>
  ): void;

  /**
   * Runs an effect's handler exactly once, where the entity is owned: after this tick's systems, or for a ghost once
   * this tick is stored.
   * @example world.affect('damage', target, { hp: 10 })
   */
  affect<Name extends NameIn<G, 'effects'>>(
    name: Name,
    entity: Entity<G>,
    ...data: PayloadArgument<Payload<G, 'effects', Name>>
  ): void;

  /**
   * Writes the saved player as it is at the end of this tick. Return this from a command to answer only once that is
   * done. An answered command outlives a crash without it.
   * @example return world.save(player, true);
   */
  save(player: Player<G>): Durable<void>;
  save<Value>(player: Player<G>, reply: Value): Durable<Value>;

  /**
   * Offers something to another player, who may be a ghost. Take it from `from` first: the transfer's `receive` gives
   * it to the other, and its `done` gives it back if that was refused. Return this from a command to answer with
   * whether it was accepted, once both players are saved.
   * @example player.entity.bag.gold -= gold; return world.transfer('gift', player, friend, { gold });
   */
  transfer<Name extends NameIn<G, 'transfers'>>(
    name: Name,
    from: Player<G>,
    to: Entity<G>,
    data: Payload<G, 'transfers', Name>,
  ): Durable<boolean>;
}
