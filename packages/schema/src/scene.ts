import type { Reach, Tier } from './detail.ts';
import type { DeepReadonly, Values } from './fields/field.ts';
import type { Vec3 } from './fields/struct.ts';
import type { EntityId } from './fields/wide.ts';
import type { ComponentsWith, GameSpec } from './game-spec.ts';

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
