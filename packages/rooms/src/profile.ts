/** What a studio knows of a player, for matchmaking. A criterion is left out where either side lacks what it needs. */
export interface Profile {
  readonly rating?: number;
  /** The share of matches that the player has left early, from 0 to 1. */
  readonly disconnectRate?: number;
  readonly country?: string;
  /** Chooses the section of the matchmaking file. */
  readonly region?: string;
  readonly coordinates?: { readonly latitude: number; readonly longitude: number };
  /** Measured round trips to the studio's sites, by the site's name. They count in place of coordinates. */
  readonly rttMs?: Readonly<Record<string, number>>;
  /** For the game's own criteria. */
  readonly traits?: Readonly<Record<string, string | number | boolean>>;
}

/** A game's own criterion: how well a joining player or party suits a room's players, from 0 to 1. */
export type Criterion = (joining: readonly Profile[], seated: readonly Profile[]) => number;
