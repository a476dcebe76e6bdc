import type { Interest } from '@fraynet/schema';
import type { EntityStore } from '@fraynet/world';
import { FarBands } from './far-bands.ts';
import { Neighbours } from './neighbours.ts';
import { Places } from './places.ts';

/** Where everything is during one send, arranged once for the questions that every viewer asks. */
export class Scene {
  readonly places = new Places();
  readonly neighbours = new Neighbours();
  readonly farBands: FarBands;

  constructor({ far }: Interest) {
    this.farBands = new FarBands(far.radiusM);
  }

  load(store: EntityStore): void {
    this.places.load(store);
    this.neighbours.sort(store);
    this.farBands.sort(store);
  }
}
