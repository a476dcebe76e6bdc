// What `defineGame` takes, and what it hands to the code that both the server and the clients run.
import type { Reach, Tier } from '../fields/detail.ts';
import type { DeepReadonly, Values } from '../fields/field.ts';
import type { Vec3 } from '../fields/struct.ts';
import type { EntityId } from '../fields/wide.ts';
import type { ComponentsWith, GameSpec } from './declarations.ts';
import type { InterestOptions } from './interest.ts';
import type { RegionOptions } from './region-grid.ts';

export interface GameOptions<S extends GameSpec> {
  /**
   * Tells this game from others, in up to 64 characters. A store records it, and then refuses a game of any other name,
   * so keep it the same through every patch.
   * @defaultValue none
   */
  readonly name?: string;
  /** Simulation steps a second, from 10 to 120. @defaultValue 30 */
  readonly tickHz?: number;
  /** Datagrams a second, each way. It must divide `tickHz`. @defaultValue `tickHz` */
  readonly sendHz?: number;
  /** What each player is sent. @defaultValue the defaults of each of its settings */
  readonly interest?: InterestOptions;
  /** @defaultValue the whole map is one region, so one zone simulates it */
  readonly regions?: RegionOptions;
  /** It stops the world's rays, and a client must have the same. @defaultValue none */
  readonly map?: GameMap;
  /** Each kind's components. Each client controls one entity of the kind `player`. */
  readonly entities: S['entities'];
  /** The kinds that clients run ahead with `step` and `simulate` while near, and do not interpolate. @defaultValue [] */
  readonly predict?: readonly S['predicted'][];
  /** What a player's controls say in one tick. */
  readonly input: S['input'];
  /**
   * The fields of `input` that other players are not sent when `predict` names `player`. Their prediction reads each one's
   * default, while the server and the player's own client read its true value.
   * @defaultValue []
   * @example
   * input: { move: q.direction2(), nextSpell: q.enum(['none', 'fire', 'frost']) },
   * privateInput: ['nextSpell'],
   * predict: ['player'],
   */
  readonly privateInput?: readonly NoInfer<keyof S['input'] & string>[];
  /** This and the five below hold declarations by name. @defaultValue `{}` */
  readonly commands?: S['commands'];
  readonly events?: S['events'];
  readonly timers?: S['timers'];
  readonly tasks?: S['tasks'];
  readonly effects?: S['effects'];
  readonly transfers?: S['transfers'];
  /**
   * Applies one tick's input to a player, on the server and again on that player's client to predict it.
   * It must depend on its arguments alone. `dt` is in seconds.
   */
  readonly step: (
    player: SteppedPlayer<S>,
    input: DeepReadonly<Values<S['input']>>,
    dt: number,
    scene: SceneOf<S>,
  ) => void;
  /** Moves the predicted kinds, after each tick's steps, on both sides. It too must depend on its arguments alone. */
  readonly simulate?: (scene: SceneOf<S>, dt: number) => void;
}

/** `defineMap` keeps its ground's height function under this key. A map that a game has made itself has none. */
export const GROUND = Symbol.for('fraynet.ground');
export type GroundAt = (x: number, z: number) => number;

/** The ground and whatever else stands still, as the framework needs to know it. */
export interface GameMap {
  /** It differs whenever the map does. */
  readonly hash: string;
  /** How far along the ray the map begins, if that is within `rangeM`. */
  raycast(origin: Readonly<Vec3>, direction: Readonly<Vec3>, rangeM: number): number | undefined;
}

type KindIn<S extends GameSpec> = keyof S['entities'] & string;

interface Named<Kind> {
  readonly id: EntityId;
  readonly kind: Kind;
}

/** A player as `step` gets it. */
export type SteppedPlayer<S extends GameSpec> = Named<'player'> &
  ComponentsWith<S['entities']['player'], Exclude<Reach, 'server'>>;

/** An entity as both sides know it. A predicted player also has the last input that is known of it. */
export type SceneEntity<S extends GameSpec, Kind extends KindIn<S>> = Kind extends unknown
  ? Named<Kind> &
      ComponentsWith<S['entities'][Kind], Tier> &
      (Kind extends 'player' & S['predicted'] ? { readonly input: DeepReadonly<Values<S['input']>> } : unknown)
  : never;

/** What the code that both sides run can reach: on the server a region, and on a client its near tier. */
export interface SceneOf<S extends GameSpec> {
  readonly tick: number;
  /** The entities of a predicted kind that this side simulates, by id. */
  all<Kind extends S['predicted'] & KindIn<S>>(kind: Kind): SceneEntity<S, Kind>[];
  /** The entities within a sphere, nearest first. Change only those that the scene `owns`. */
  within<Kind extends KindIn<S> = KindIn<S>>(
    centre: Readonly<Vec3>,
    radiusM: number,
    kind?: Kind,
  ): SceneEntity<S, Kind>[];
  /** Whether it is of a predicted kind, and this side simulates it. */
  owns(entity: { readonly id: EntityId }): boolean;
  /** On the server, as `world.emit`. A client fires a predicted event at once, and waits to be told of any other. */
  emit<Name extends keyof S['events'] & string>(
    name: Name,
    entity: { readonly id: EntityId },
    ...data: keyof S['events'][Name]['fields'] extends never
      ? []
      : [data: DeepReadonly<Values<S['events'][Name]['fields']>>]
  ): void;
}
