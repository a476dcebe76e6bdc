import type { EntityId } from '@fraynet/schema';
import type { StoredDeparture } from '@fraynet/store';

/** A message may be addressed by what its sender knew this long ago, which is longer than a retry waits. */
const FORWARD_SECONDS = 35;
/** Reached only while some region has been down for hours. Past it, the oldest are forgotten. */
const MAX_DEPARTURES = 1 << 16;
const NO_BYTES = new Uint8Array(0);

type Departure = Omit<StoredDeparture, 'parcel' | 'position'>;

/** Where the entities that a region has handed off went, for as long as a message or a search may follow them. */
export class Departures {
  /** Oldest first. */
  readonly #all = new Set<Departure>();
  /** Those that are in no commit yet. */
  readonly #unstored = new Set<Departure>();
  readonly #byEntity = new Map<EntityId, Departure>();
  readonly #byAccount = new Map<string, Departure>();

  get isEmpty(): boolean {
    return this.#all.size === 0;
  }

  regionOf(entity: EntityId): number | undefined {
    return this.#byEntity.get(entity)?.region;
  }

  /** Whether that login of the account has been handed off from here. */
  hasPassed(account: string, loginEpoch: number): boolean {
    const departure = this.#byAccount.get(account);
    return departure?.loginEpochs[departure.accounts.indexOf(account)] === loginEpoch;
  }

  add({ region, tick, entities, accounts, loginEpochs }: Departure): void {
    const departure = { region, tick, entities, accounts, loginEpochs };
    this.#all.add(departure);
    this.#unstored.add(departure);
    for (const entity of entities) this.#byEntity.set(entity, departure);
    for (const account of accounts) this.#byAccount.set(account, departure);
  }

  /** The entity has come back, so messages for it stay here, even once it has been despawned. */
  noteReturn(entity: EntityId): void {
    this.#byEntity.delete(entity);
  }

  /** Forgets old departures. No message from before `settledTick` is under way anywhere. */
  expire(settledTick: number, tickHz: number): void {
    for (const departure of this.#all) {
      if (departure.tick >= settledTick - FORWARD_SECONDS * tickHz && this.#all.size <= MAX_DEPARTURES) return;
      this.#all.delete(departure);
      this.#unstored.delete(departure);
      for (const id of departure.entities) if (this.#byEntity.get(id) === departure) this.#byEntity.delete(id);
      for (const name of departure.accounts) if (this.#byAccount.get(name) === departure) this.#byAccount.delete(name);
    }
  }

  save(): StoredDeparture[] {
    return [...this.#all].map(this.#stored);
  }

  /** For a commit. It need not list those that have expired, since they expire again after a restore. */
  takeUnstored(): StoredDeparture[] {
    const taken = [...this.#unstored].map(this.#stored);
    this.#unstored.clear();
    return taken;
  }

  readonly #stored = (departure: Departure): StoredDeparture => {
    const entities = departure.entities.filter((id) => this.#byEntity.get(id) === departure);
    return { parcel: NO_BYTES, position: 0, ...departure, entities };
  };
}
