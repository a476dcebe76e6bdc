import { MalformedRowsError, GhostRowsReader, type Border, type GhostRow } from '@fraynet/bus';
import type { EntityId, GameLayout, KindLayout } from '@fraynet/schema';
import type { AccountLogin } from '../effects/ledger.ts';
import { OWN, type Entities, type EntityHandle } from '../entities/entities.ts';

/** A ghost that its owner has stopped listing may have gone to a third region, which gets this long to list it. */
const UNLISTED_TICKS = 4;
/** Ghosts of a region that is silent stand still for this long, which outlasts a takeover. */
const SILENT_SECONDS = 3;

interface Ghost {
  readonly entity: EntityHandle;
  listedTick: number;
  login: AccountLogin | undefined;
  /** -1 once the ghost has been forgotten. */
  slot: number;
  /** The one after it in its last list. Lists keep their order, so those at rest need no lookup. */
  next: Ghost | undefined;
}

/** What a list says apart from its rows. */
export type GhostNews = Pick<Border, 'from' | 'tick' | 'players' | 'despawned'>;
export type GhostList = GhostNews & Pick<Border, 'ghosts'>;

/** Sees each ghost that a list writes to. */
export interface GhostObserver {
  beforeGhost(slot: number): void;
  afterGhost(slot: number): void;
}

/** Read-only copies of the entities just across this region's borders. Their owners list them at each send. */
export class Ghosts {
  readonly #layout: GameLayout;
  readonly #entities: Entities;
  readonly #byId = new Map<EntityId, Ghost>();
  /** By region: the tick of its last list. */
  readonly listTicks = new Map<number, number>();
  readonly #row: GhostRow = { id: 0, kind: 0, components: 0, visibleTo: 0 };

  constructor(layout: GameLayout, entities: Entities) {
    this.#layout = layout;
    this.#entities = entities;
  }

  get size(): number {
    return this.#byId.size;
  }

  all(): Iterable<Readonly<Ghost>> {
    return this.#byId.values();
  }

  /** Undefined unless it is a player's ghost. */
  loginOf(id: EntityId): AccountLogin | undefined {
    return this.#byId.get(id)?.login;
  }

  /** Keeps an entity that has just been handed off, until its new owner lists it. */
  keep(entity: EntityHandle, owner: number, tick: number, login: AccountLogin | undefined): void {
    this.#entities.makeGhost(entity, owner);
    this.#add(entity, tick).login = login;
  }

  /** Call when the region comes to own the entity. */
  forget(id: EntityId): void {
    const ghost = this.#byId.get(id);
    if (!ghost) return;
    ghost.slot = -1;
    ghost.next = undefined;
    this.#byId.delete(id);
  }

  /** Returns false if the list builds on something that this region lacks. Throws `MalformedRowsError`. */
  applyRows(list: GhostList, observer: GhostObserver | undefined): boolean {
    let isWhole = true;
    let last: Ghost | undefined;
    for (const rows = new GhostRowsReader(list.ghosts); !rows.isDone;) {
      rows.entity(this.#row);
      let ghost = last?.next;
      if (ghost && !observer && this.#isAtRest(ghost, list)) {
        ghost.listedTick = list.tick;
      } else {
        isWhole = this.#applyRow(rows, list, observer) && isWhole;
        ghost = this.#byId.get(this.#row.id);
        if (last) last.next = ghost;
      }
      last = ghost;
    }
    return isWhole;
  }

  /** Makes or renews a ghost, and returns its slot, for the caller to fill and locate. The region must not own it. */
  list(id: EntityId, kind: KindLayout, from: number, tick: number): number {
    const entities = this.#entities;
    const ghost = this.#byId.get(id) ?? this.#add(entities.addGhost(id, kind, from), tick);
    ghost.listedTick = tick;
    entities.owners[ghost.slot] = from;
    return ghost.slot;
  }

  /** Call after the list's rows. */
  applyNews(list: GhostNews): void {
    for (const { entity, account, loginEpoch } of list.players) {
      const ghost = this.#byId.get(entity);
      if (ghost) ghost.login = { account, loginEpoch };
    }
    for (const id of list.despawned) this.#remove(this.#byId.get(id));
    this.listTicks.set(list.from, list.tick);
  }

  expire(tick: number): void {
    const { owners } = this.#entities;
    for (const ghost of this.#byId.values()) {
      if (tick - ghost.listedTick <= UNLISTED_TICKS) continue;
      const listTick = this.listTicks.get(owners[ghost.slot]) ?? 0;
      const isSilent = tick - ghost.listedTick > SILENT_SECONDS * this.#layout.tickHz;
      if (isSilent || listTick - ghost.listedTick > UNLISTED_TICKS) this.#remove(ghost);
    }
  }

  #add(entity: EntityHandle, listedTick: number): Ghost {
    const ghost = { entity, listedTick, login: undefined, slot: this.#entities.slotOf(entity) ?? 0, next: undefined };
    this.forget(entity.id);
    this.#byId.set(entity.id, ghost);
    return ghost;
  }

  /** Whether the row in hand is this ghost's, and says only that it is still there. */
  #isAtRest({ slot, listedTick }: Ghost, { from, tick }: GhostList): boolean {
    const { store, owners } = this.#entities;
    const { id, kind, components, visibleTo } = this.#row;
    if (components !== 0 || slot < 0 || tick <= listedTick || store.ids[slot] !== id) return false;
    return owners[slot] === from && store.kinds[slot] === kind && store.visibleTo[slot] === visibleTo;
  }

  #applyRow(rows: GhostRowsReader, { from, tick }: GhostList, observer: GhostObserver | undefined): boolean {
    const entities = this.#entities;
    const { store } = entities;
    const row = this.#row;
    const kind = this.#layout.kinds.list.at(row.kind);
    const slot = store.slotOf(row.id);
    const hasChangedKind = slot !== undefined && store.kinds[slot] !== row.kind;
    if (!kind || hasChangedKind || !(Number.isSafeInteger(row.id) && row.id > 0))
      throw new MalformedRowsError(`the row of ghost ${row.id} does not fit what is known of it`);
    const count = kind.components.length;
    const isWhole = row.components === (1 << count) - 1;
    const ghost = this.#byId.get(row.id);
    // A list from before a handoff may come after it.
    const isOutdated = slot !== undefined && (entities.owners[slot] === OWN || tick <= (ghost?.listedTick ?? 0));
    const fits = isWhole || (slot !== undefined && entities.owners[slot] === from);
    const hasPlace = slot === undefined ? !entities.isFull : ghost !== undefined;
    const target = hasPlace && fits && !isOutdated ? this.list(row.id, kind, from, tick) : undefined;
    if (target !== undefined) observer?.beforeGhost(target);
    for (let i = 0; i < count; i++) {
      if ((row.components & (1 << i)) === 0) continue;
      const { at, struct } = kind.components[i];
      if (target === undefined) rows.skipLanes(struct.laneCount);
      else rows.lanes(store.lanesAt(target), store.bases[target] + at, struct.laneCount);
    }
    if (target === undefined) return fits || isOutdated;
    store.visibleTo[target] = row.visibleTo;
    if (row.components & 1 || isWhole) store.locate(target);
    observer?.afterGhost(target);
    return true;
  }

  #remove(ghost: Ghost | undefined): void {
    if (!ghost) return;
    this.forget(ghost.entity.id);
    this.#entities.remove(ghost.entity);
  }
}
