// What `fraynet replay --watch` sends its page, as JSON. Both come from one release, so this has no version.

/** The answer to `GET /programme`, beside a sketch of the world. */
export interface Programme {
  readonly tickHz: number;
  readonly firstTick: number;
  readonly lastTick: number;
  readonly kinds: readonly string[];
}

/** The yaw is null for one that faces nowhere. A ghost is listed only if no recording has the entity itself. */
export type FrameEntity = readonly [
  id: number,
  kind: number,
  region: number,
  x: number,
  z: number,
  yaw: number | null,
  isGhost: boolean,
];

export interface Selection {
  readonly title: string;
  /** Its components, a line for each field. */
  readonly text: string;
}

/** The answer to `GET /frame?tick=TICK&entity=ID`. */
export interface Frame {
  readonly tick: number;
  readonly entities: readonly FrameEntity[];
  readonly selection?: Selection;
  /** What is wrong at this tick: gaps, damage and differences. */
  readonly warnings: readonly string[];
}
