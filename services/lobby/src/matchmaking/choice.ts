import type { Profile } from '@fraynet/rooms';

/** A player or a party. The first profile is the leader's, whose region chooses the rules. */
export interface Ticket {
  /** Who asks, for the log. */
  readonly account?: string;
  readonly mode: string;
  readonly profiles: readonly Profile[];
}

export interface OpenRoom {
  readonly id: string;
  readonly mode: string;
  readonly freeSeats: number;
  readonly openedMs: number;
  readonly profiles: readonly Profile[];
}

export interface CriterionScore {
  readonly name: string;
  /** Null if the criterion was left out. */
  readonly value: number | null;
  /** As widened by the room's waiting. It is a minimum for `country` and for the game's own criteria. */
  readonly limit: number | null;
  readonly weight: number;
  /** From 0 to the weight. */
  readonly score: number;
}

export interface Refusal {
  readonly room: string;
  readonly criterion: string;
  readonly value: number;
  readonly limit: number;
}

/** Where a ticket goes and why, as plain JSON. */
export interface Choice {
  /** Null means a new room, with a total of 0 and no criteria. */
  readonly room: string | null;
  readonly total: number;
  readonly criteria: readonly CriterionScore[];
  /** For a new room, why the nearest room that the search met would not do. Null if no room had the seats. */
  readonly refused: Refusal | null;
  /** How many rooms, and boxes of rooms, were scored. */
  readonly examined: number;
  /** False if the search stopped at its limit, so that a better room may exist. */
  readonly isExact: boolean;
}

/** Negative if `a` is the older. Ids order the rooms of one millisecond, so no two can each merge into the other. */
export function byAge(a: OpenRoom, b: OpenRoom): number {
  return a.openedMs - b.openedMs || (a.id < b.id ? -1 : Number(a.id > b.id));
}
