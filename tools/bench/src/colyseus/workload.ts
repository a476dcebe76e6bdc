import { bots } from '@fraynet/battle';
import { decodeArea, type Area } from '@fraynet/battle/area';
import { layoutOf } from '@fraynet/schema';
import { game } from '../bench-game.ts';

export const layout = layoutOf(game);

export interface Workload {
  readonly scenario: (typeof bots)['battle'];
  readonly area: Area;
  /** Whether the players are too far apart to see each other, so that each needs a StateView. */
  readonly hasViews: boolean;
}

export function workloadOf(name: string): Workload {
  const scenario = bots[name as keyof typeof bots];
  const area = decodeArea(scenario.tokenData ?? new Uint8Array());
  return { scenario, area, hasViews: 2 * Math.SQRT2 * area.halfSideM > layout.interest.far.radiusM };
}
