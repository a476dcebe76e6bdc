/** Holds a `Variant`, as JSON, for bench-game.ts. */
export const VARIANT_VARIABLE = 'FRAYNET_BENCH_VARIANT';

/** How a benchmark's game differs from the battle example. */
export interface Variant {
  /** Every entity of a battle is in the near tier, and so is due on every tick. */
  readonly isNear: boolean;
  readonly restingNpcs: number;
}

/** The radius covers the diagonal of a battlefield. */
export const ALL_NEAR = { near: { radiusM: 150, count: 4096 }, viewDegrees: 360 };
