import { Detail, readOnlyRow, type ComponentLayout, type EntityId, type KindLayout } from '@fraynet/schema';
import type { Prediction } from './prediction.ts';

/** The player's own entity as it is drawn: between its last two predicted ticks, so that it moves on every frame. */
export class OwnEntity {
  /** What the game sees as `client.self`. */
  readonly entity: object;
  readonly #drawn: Float64Array;
  readonly #interpolated: readonly ComponentLayout[];

  constructor(kind: KindLayout, id: EntityId) {
    const count = kind.countAt[Detail.owner];
    this.#drawn = new Float64Array(kind.sentLanes);
    this.#interpolated = kind.components.slice(0, count).filter(({ interpolate }) => interpolate);
    this.entity = Object.freeze({ id, kind: kind.name, ...kind.views(readOnlyRow(this.#drawn, 'client.self'), count) });
  }

  draw({ lastLanes, lanes }: Prediction, fraction: number): void {
    this.#drawn.set(lanes);
    for (const { struct, at } of this.#interpolated) struct.blend(lastLanes, lanes, fraction, this.#drawn, at);
  }
}
