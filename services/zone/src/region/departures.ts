import type { StoredDeparture } from '@fraynet/proto';
import type { EntityId } from '@fraynet/schema';

/** Mail follows an entity for this long, which is longer than a task may take. */
const FORWARD_SECONDS = 35;
const SAFE = new Uint8Array(0);

export interface Departure extends Omit<StoredDeparture, 'parcel' | 'position'> {
  /** Empty once the other region has checkpointed it. */
  parcel: Uint8Array;
  position: number;
}

/** The entities that a region has handed off: where each went, and a frozen copy until it is safe there. */
export class Departures {
  /** Oldest first. */
  #all: Departure[] = [];
  readonly #frozen = new Set<Departure>();
  readonly #byEntity = new Map<EntityId, Departure>();
  readonly #byAccount = new Map<string, Departure>();

  /** Oldest first. */
  get frozen(): ReadonlySet<Departure> {
    return this.#frozen;
  }

  regionOf(entity: EntityId): number | undefined {
    return this.#byEntity.get(entity)?.region;
  }

  ofAccount(account: string): Departure | undefined {
    return this.#byAccount.get(account);
  }

  add(departure: Departure): void {
    this.#all.push(departure);
    if (departure.parcel.length > 0) this.#frozen.add(departure);
    for (const entity of departure.entities) this.#byEntity.set(entity, departure);
    for (const account of departure.accounts) this.#byAccount.set(account, departure);
  }

  /** The entity has come back, so mail for it stays here, even once it has been despawned. */
  noteReturn(entity: EntityId): void {
    this.#byEntity.delete(entity);
  }

  /** `region` has checkpointed this much of the mail to it. */
  confirm(region: number, position: number): void {
    for (const departure of this.#frozen) {
      if (departure.region !== region || departure.position > position) continue;
      departure.parcel = SAFE;
      this.#frozen.delete(departure);
    }
  }

  /** Returns the entities whose mail is no longer passed on. */
  expire(tick: number, tickHz: number): EntityId[] {
    const forgotten: EntityId[] = [];
    const isOver = (departure: Departure): boolean =>
      departure.tick < tick - FORWARD_SECONDS * tickHz && !this.#frozen.has(departure);
    for (const departure of this.#all.filter(isOver)) {
      for (const id of departure.entities) if (this.#byEntity.get(id) === departure) forgotten.push(id);
      for (const name of departure.accounts) if (this.#byAccount.get(name) === departure) this.#byAccount.delete(name);
    }
    this.#all = this.#all.filter((departure) => !isOver(departure));
    this.forget(forgotten);
    return forgotten;
  }

  forget(entities: readonly EntityId[]): void {
    for (const id of entities) this.#byEntity.delete(id);
  }

  save(): StoredDeparture[] {
    return this.#all.map((departure) => ({
      ...departure,
      entities: departure.entities.filter((id) => this.#byEntity.get(id) === departure),
    }));
  }
}
