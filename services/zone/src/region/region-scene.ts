import { isRecord, type Vec3 } from '@fraynet/schema';
import type { EntityHandle } from './entities.ts';
import type { GameWorld } from './game-world.ts';
import type { RegionState } from './region-state.ts';

/** What a game's shared code sees as a `Scene` on the server. */
export class RegionScene {
  /** Behind the region's own while a player catches up. */
  tick = 0;
  readonly #state: RegionState;
  readonly #world: GameWorld;

  constructor(state: RegionState, world: GameWorld) {
    this.#state = state;
    this.#world = world;
  }

  all(kind: string): EntityHandle[] {
    const { layout, entities } = this.#state;
    return [...entities.byKind[layout.predictedKind(kind).index]].sort((a, b) => a.id - b.id);
  }

  within(centre: Readonly<Vec3>, radiusM: number, kind?: string): EntityHandle[] {
    return this.#world.within(centre, radiusM, kind);
  }

  owns({ id }: EntityHandle): boolean {
    const { layout, entities } = this.#state;
    const entity = entities.owned(id);
    return entity !== undefined && layout.kinds.named(entity.kind).isPredicted;
  }

  /** The player that a step is given is not the world's object for it. */
  emit(name: string, entity: unknown, data?: unknown): void {
    const known = isRecord(entity) ? this.#state.entities.get(Number(entity.id)) : undefined;
    this.#world.emit(name, known ?? entity, data);
  }
}
