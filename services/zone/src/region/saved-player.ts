// What a saved record holds of a player's entity, and how that enters a region and leaves it.
import { isRecord } from '@fraynet/schema';
import type { Marked, PlainEntity } from './plain-entity.ts';

/** The longest that a timer can be set for: about thirty years. */
export const MAX_DELAY_SECONDS = 1e9;

const MAX_DEPTH = 512;

/** A timer stands still while its player is away. */
export interface SavedTimer extends Marked {
  /** A game may hold this, to cancel the timer by. Without one, the timer gets a new id. */
  readonly id?: number;
  readonly name: string;
  /** How long it has left. */
  readonly seconds: number;
  readonly data: unknown;
}

export interface SavedPlayer extends Marked {
  /** The last of the game's migrations that it has had. */
  readonly migration: number;
  /** By name, as `toJson` gives them; or null if the player has never been in the world. */
  readonly components: unknown;
  readonly timers: readonly SavedTimer[];
}

export const NEVER_SAVED: SavedPlayer = { migration: 0, converted: undefined, components: null, timers: [] };

/** A moment of a region. */
interface Clock {
  readonly tick: number;
  readonly tickHz: number;
}

/** The same, with none of a record's other members. */
export function savedPartOf({ components, timers, migration, converted }: SavedPlayer): SavedPlayer {
  return { components, timers, migration, converted };
}

export function savedPlayerOf(plain: PlainEntity, { tick, tickHz }: Clock): SavedPlayer {
  const { migration, converted, components } = plain;
  const timers = plain.timers.map(({ dueTick, ...timer }) => ({
    ...timer,
    seconds: Math.min(MAX_DELAY_SECONDS, Math.max(0, dueTick - tick) / tickHz),
  }));
  return { migration, converted, components, timers };
}

/** `idOf` is given each timer's saved id, and returns the one that it is to have. */
export function plainPlayerOf(saved: SavedPlayer, clock: Clock, idOf: (id: number | undefined) => number): PlainEntity {
  const { migration, converted, components } = saved;
  const timers = saved.timers.map(({ id, seconds, ...timer }) => ({
    ...timer,
    id: idOf(id),
    dueTick: clock.tick + Math.max(1, Math.round(seconds * clock.tickHz)),
  }));
  return { kind: 'player', migration, converted, components: components ?? {}, timers };
}

/** For a save that is copied to another account. The first account's timers keep the ids. */
export function withoutIds(timers: readonly SavedTimer[]): SavedTimer[] {
  return timers.map((timer) => ({ ...timer, id: undefined }));
}

export function isMigrationNumber(value: unknown): value is number {
  return typeof value === 'number' && Number.isInteger(value) && value >= 0 && value < 2 ** 32;
}

/** An object that is not nested so deeply as to overflow the stack of the code that walks it. */
export function isFields(value: unknown): value is Readonly<Record<string, unknown>> {
  const isShallow = (json: unknown, depth: number): boolean =>
    typeof json !== 'object' ||
    json === null ||
    (depth < MAX_DEPTH && Object.values(json).every((part) => isShallow(part, depth + 1)));
  return isRecord(value) && isShallow(value, 0);
}

export function isSavedTimers(value: unknown): value is SavedTimer[] {
  return Array.isArray(value) && value.every(isSavedTimer);
}

function isSavedTimer(timer: unknown): boolean {
  if (!isRecord(timer)) return false;
  const { id = 1, name, seconds, data, converted = 0 } = timer;
  const hasId = typeof id === 'number' && Number.isSafeInteger(id) && id > 0;
  const hasTime = typeof seconds === 'number' && seconds >= 0 && seconds <= MAX_DELAY_SECONDS;
  return hasId && hasTime && typeof name === 'string' && isFields(data) && isMigrationNumber(converted);
}
