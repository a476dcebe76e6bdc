import type { EntityId } from '@fraynet/schema';
import type { StoredCarried } from '@fraynet/store';
import type { EntityHandle } from './entities.ts';

/** What a region holds and this build has no place for. The region stores it and hands it off, and never reads it. */
export class Carried {
  /** Whole entities, as JSON. They stand still until a build that has a place for them takes the region. */
  readonly dormant = new Map<EntityId, StoredCarried>();
  /** The rest of an entity that is in play. It is keyed by the object, so that it outlasts a despawn which is undone. */
  readonly #texts = new WeakMap<EntityHandle, string>();
  #hasTexts = false;
  #unstored: StoredCarried[] = [];

  get hasChanges(): boolean {
    return this.#unstored.length > 0;
  }

  /** False if no entity in play has ever carried anything here, which is usual, and spares a look at each. */
  get hasTexts(): boolean {
    return this.#hasTexts;
  }

  of(entity: EntityHandle): string {
    return this.#texts.get(entity) ?? '';
  }

  /** Call only as the region comes to own the entity, since a commit holds this only with a whole one. */
  set(entity: EntityHandle, text: string): void {
    this.#hasTexts ||= text !== '';
    if (this.#hasTexts) this.#texts.set(entity, text);
  }

  addDormant(dormant: StoredCarried): void {
    this.dormant.set(dormant.entity, dormant);
    this.#unstored.push(dormant);
  }

  /** The dormant entities that are in no commit yet. */
  takeUnstored(): StoredCarried[] {
    return this.#unstored.splice(0);
  }
}
