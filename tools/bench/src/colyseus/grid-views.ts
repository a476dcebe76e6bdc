import { HALF_MAP_M } from '@fraynet/battle/area';
import type { Mover } from '@fraynet/battle/game';
import type { Interest } from '@fraynet/schema';
import type { StateView } from '@colyseus/schema';
import type { Unit } from './wire.ts';

/** Fraynet chooses its tiers as often, and with the same hysteresis. */
const REFRESH_TICKS = 8;
const KEEP_FACTOR = 1.1;

export interface Actor extends Mover {
  readonly unit: Unit;
}

export interface Watcher {
  readonly actor: Actor;
  readonly view: StateView;
  /** Those in the view, each with the turn on which it was last found in sight. */
  readonly seen: Map<Actor, number>;
}

/** Keeps StateViews to what the game's interest settings put in sight, over a grid and on a stagger. */
export class GridViews {
  readonly #interest: Interest;
  readonly #cellM: number;
  readonly #side: number;
  readonly #cells: Actor[][];

  constructor(interest: Interest) {
    this.#interest = interest;
    this.#cellM = interest.far.radiusM * KEEP_FACTOR;
    // With a ring of empty cells round the map, every cell in use has eight neighbours.
    this.#side = Math.floor((2 * HALF_MAP_M) / this.#cellM) + 3;
    this.#cells = Array.from({ length: this.#side ** 2 }, () => []);
  }

  /** `turn` counts up by one with each call. */
  refresh(actors: readonly Actor[], watchers: readonly Watcher[], turn: number): void {
    if (turn % REFRESH_TICKS === 0) {
      for (const cell of this.#cells) cell.length = 0;
      for (const actor of actors) this.#cells[this.#cellOf(actor)].push(actor);
    }
    for (let index = turn % REFRESH_TICKS; index < watchers.length; index += REFRESH_TICKS)
      this.#look(watchers[index], turn);
  }

  #cellOf({ body: { position } }: Actor): number {
    const line = (metres: number): number => 1 + Math.floor((metres + HALF_MAP_M) / this.#cellM);
    return line(position.z) * this.#side + line(position.x);
  }

  #look({ actor: self, view, seen }: Watcher, turn: number): void {
    const { far, allAroundM, viewDegrees } = this.#interest;
    const { position, yaw } = self.body;
    const [aheadX, aheadZ] = [Math.sin(yaw), Math.cos(yaw)];
    const edgeCosine = Math.cos((viewDegrees * Math.PI) / 360);
    const home = this.#cellOf(self);
    for (let near = 0; near < 9; near++) {
      for (const actor of this.#cells[home + (Math.floor(near / 3) - 1) * this.#side + (near % 3) - 1]) {
        const dx = actor.body.position.x - position.x;
        const dz = actor.body.position.z - position.z;
        const distanceM = Math.sqrt(dx * dx + dz * dz);
        if (distanceM > this.#cellM) continue;
        if (distanceM > allAroundM && dx * aheadX + dz * aheadZ < edgeCosine * distanceM) continue;
        if (!seen.has(actor)) {
          if (distanceM > far.radiusM) continue;
          view.add(actor.unit);
        }
        seen.set(actor, turn);
      }
    }
    for (const [actor, seenTurn] of seen) {
      if (seenTurn === turn) continue;
      seen.delete(actor);
      view.remove(actor.unit);
    }
  }
}
