import type { Fields } from '@fraynet/schema';
import type { Rollback } from './rollback/index.ts';
import type { Shared } from './shared-value.ts';

export type SharedValues = Readonly<Record<string, Shared>>;

/** A kind of room, which has its own matchmaking pool. */
export interface Mode {
  /** The host can start with `min`, and a room seats `max`: at most 64, or from 2 to 8 with `rollback`. */
  readonly players: { readonly min: number; readonly max: number };
  /** What the host decides before the start. */
  readonly settings?: Fields;
  readonly values?: SharedValues;
  /** The game that the members play among themselves once the host has started it. */
  readonly rollback?: Rollback;
  /** Whether matchmaking fills the free seats of a room that has started. Default false. */
  readonly backfill?: boolean;
}

export interface LobbySpec {
  readonly partyValues: SharedValues;
  readonly modes: Readonly<Record<string, Mode>>;
}

export interface LobbyOptions<S extends LobbySpec = LobbySpec> {
  readonly party?: {
    /** From 2 to 8. Default 4. */
    readonly size?: number;
    readonly values?: S['partyValues'];
  };
  readonly modes?: S['modes'];
  readonly chat?: {
    /** In characters, at most 500. Default 200. */
    readonly maxLength?: number;
    /** How many lines one player may say; five may come at once. Default 1. */
    readonly perSecond?: number;
  };
}
