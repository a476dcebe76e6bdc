import { shown } from '@fraynet/schema';

const DEFAULT_SKIN_M = 0.01;
const MAX_SIZE_M = 1000;

/** An upright cylinder, which rises from its position. */
export interface Character {
  readonly radiusM: number;
  readonly heightM: number;
  /** The highest box that it walks up onto. */
  readonly stepM: number;
  /** The gap that it keeps from walls, which takes up rounding: at least its position's `step`. Default 0.01. */
  readonly skinM?: number;
}

/** The character that is being moved. */
export class Shape implements Character {
  radiusM = 0;
  heightM = 0;
  stepM = 0;
  skinM = 0;

  set(character: Character): void {
    const { radiusM, heightM, stepM, skinM = DEFAULT_SKIN_M } = character;
    const isValid = skinM > 0 && radiusM >= 2 * skinM && stepM >= 0 && heightM > stepM + 2 * skinM;
    if (!isValid || Math.max(radiusM, heightM) > MAX_SIZE_M || !Number.isFinite(radiusM + heightM + stepM + skinM))
      throw misshapen(character);
    this.radiusM = radiusM;
    this.heightM = heightM;
    this.stepM = stepM;
    this.skinM = skinM;
  }
}

function misshapen({ radiusM, heightM, stepM, skinM = DEFAULT_SKIN_M }: Character): RangeError {
  return new RangeError(
    `a character needs skinM > 0, stepM >= 0, radiusM >= 2 * skinM and heightM > stepM + 2 * skinM, up to ${MAX_SIZE_M} m, ` +
      `not radiusM ${shown(radiusM)}, heightM ${shown(heightM)}, stepM ${shown(stepM)} and skinM ${shown(skinM)}`,
  );
}
