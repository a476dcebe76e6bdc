import { MalformedRowsError, GhostRowsReader, type Border, type GhostRow } from '@fraynet/bus';
import type { EntityId, GameLayout, KindLayout } from '@fraynet/schema';
import type { AccountLogin } from '../effects/ledger.ts';
import { OWN, type Entities, type EntityHandle } from '../entities/entities.ts';

/** A ghost that its owner has stopped listing may have gone to a third region, which gets this long to list it. */
const UNLISTED_TICKS = 4;
/** Ghosts of a region that is silent stand still for this long, which outlasts a takeover. */
const SILENT_SECONDS = 3;

/** A neighbour, as its lists show it. */
class Lister {
  /** The tick of its last list. */
  tick = 0;
  /** Whether `ghosts` has all that the neighbour believes it has. If not, only a list of every ghost can mend that. */
  isWhole = false;
  /** Those that it lists. A list need not name them to keep them. */
  readonly ghosts = new Set<Ghost>();
}

class Ghost {
  readonly entity: EntityHandle;
  readonly slot: number;
  login: AccountLogin | undefined;
  /** Undefined while no neighbour lists it. `lastListedTick` then says since when. */
  lister: Lister | undefined;
  lastListedTick: number;

  constructor(entity: EntityHandle, slot: number, tick: number) {
    this.entity = entity;
    this.slot = slot;
    this.lastListedTick = tick;
  }

  get listedTick(): number {
    return this.lister?.tick ?? this.lastListedTick;
  }
}

/** What a list says apart from its rows. */
export type GhostNews = Pick<Border, 'from' | 'tick' | 'players' | 'despawned'>;
export type GhostList = GhostNews & Pick<Border, 'ghosts'> & Partial<Pick<Border, 'ghostsSince' | 'ghostsLeft'>>;

/** Sees each ghost that a list writes to or keeps. */
export interface GhostObserver {
  beforeGhost(slot: number): void;
  afterGhost(slot: number): void;
}

/** Read-only copies of the entities just across this region's borders. Their owners send what changes. */
export class Ghosts {
  readonly #layout: GameLayout;
  readonly #entities: Entities;
  readonly #byId = new Map<EntityId, Ghost>();
  /** By region. */
  readonly #listers = new Map<number, Lister>();
  readonly #unlisted = new Set<Ghost>();
  readonly #row: GhostRow = { id: 0, kind: 0, components: 0, visibleTo: 0 };

  constructor(layout: GameLayout, entities: Entities) {
    this.#layout = layout;
    this.#entities = entities;
  }

  get size(): number {
    return this.#byId.size;
  }

  /** By region: the tick of its last list. */
  get listTicks(): Map<number, number> {
    return new Map([...this.#listers].map(([region, { tick }]) => [region, tick]));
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
    (ghost.lister?.ghosts ?? this.#unlisted).delete(ghost);
    this.#byId.delete(id);
  }

  /** Whether the list says only what has changed, and a later one has said that already. */
  isOvertaken({ from, tick, ghostsSince }: GhostList): boolean {
    return Boolean(ghostsSince) && tick <= (this.#listers.get(from)?.tick ?? 0);
  }

  /** Returns false if this region lacks something that the next lists would build on. Throws `MalformedRowsError`. */
  applyRows(list: GhostList, observer: GhostObserver | undefined): boolean {
    const { from, ghostsSince = 0, ghostsLeft = [] } = list;
    const lister = this.#listerOf(from);
    let isWhole = ghostsSince === 0 || (lister.isWhole && ghostsSince <= lister.tick);
    lister.isWhole = false;
    if (ghostsSince === 0) for (const ghost of lister.ghosts) this.#setLister(ghost, undefined);
    for (const id of ghostsLeft) {
      const ghost = this.#byId.get(id);
      if (ghost?.lister === lister) this.#setLister(ghost, undefined);
    }
    if (list.ghosts.length > 0)
      for (const rows = new GhostRowsReader(list.ghosts); !rows.isDone;)
        isWhole = this.#applyRow(rows, list, observer) && isWhole;
    if (observer) for (const ghost of lister.ghosts) if (ghost.lastListedTick !== list.tick) showKept(ghost, observer);
    return (lister.isWhole = isWhole);
  }

  /** Makes or renews a ghost, and returns its slot, for the caller to fill and locate. The region must not own it. */
  list(id: EntityId, kind: KindLayout, from: number, tick: number, lister?: Lister): number {
    const entities = this.#entities;
    const ghost = this.#byId.get(id) ?? this.#add(entities.addGhost(id, kind, from), tick);
    // The neighbour that it is taken from may not know, and would never name it again.
    if (ghost.lister && ghost.lister !== lister) ghost.lister.isWhole = false;
    this.#setLister(ghost, lister);
    ghost.lastListedTick = tick;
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
    this.#listerOf(list.from).tick = list.tick;
  }

  expire(tick: number): void {
    if (this.#byId.size === 0) return;
    const { owners } = this.#entities;
    const silentTicks = Math.max(UNLISTED_TICKS, SILENT_SECONDS * this.#layout.tickHz);
    for (const lister of this.#listers.values()) {
      if (tick - lister.tick <= silentTicks || lister.ghosts.size === 0) continue;
      lister.isWhole = false;
      for (const ghost of lister.ghosts) this.#remove(ghost);
    }
    for (const ghost of this.#unlisted) {
      const { listedTick, slot } = ghost;
      const listTick = Math.min(tick, this.#listers.get(owners[slot])?.tick ?? 0);
      if (tick - listedTick > silentTicks || listTick - listedTick > UNLISTED_TICKS) this.#remove(ghost);
    }
  }

  #listerOf(region: number): Lister {
    let lister = this.#listers.get(region);
    if (!lister) this.#listers.set(region, (lister = new Lister()));
    return lister;
  }

  #setLister(ghost: Ghost, lister: Lister | undefined): void {
    if (ghost.lister === lister) return;
    ghost.lastListedTick = ghost.listedTick;
    (ghost.lister?.ghosts ?? this.#unlisted).delete(ghost);
    (lister?.ghosts ?? this.#unlisted).add(ghost);
    ghost.lister = lister;
  }

  #add(entity: EntityHandle, listedTick: number): Ghost {
    const ghost = new Ghost(entity, this.#entities.slotOf(entity) ?? 0, listedTick);
    this.forget(entity.id);
    this.#byId.set(entity.id, ghost);
    this.#unlisted.add(ghost);
    return ghost;
  }

  /** Returns whether the next row could be used. */
  #applyRow(rows: GhostRowsReader, { from, tick }: GhostList, observer: GhostObserver | undefined): boolean {
    const entities = this.#entities;
    const { store } = entities;
    const row = this.#row;
    rows.entity(row);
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
    const target =
      hasPlace && fits && !isOutdated ? this.list(row.id, kind, from, tick, this.#listerOf(from)) : undefined;
    if (target !== undefined) observer?.beforeGhost(target);
    for (let i = 0; i < count; i++) {
      if ((row.components & (1 << i)) === 0) continue;
      const { at, struct } = kind.components[i];
      if (target === undefined) rows.skipLanes(struct.laneCount);
      else rows.lanes(store.lanesAt(target), store.bases[target] + at, struct.laneCount);
    }
    if (target === undefined) return false;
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

function showKept({ slot }: Ghost, observer: GhostObserver): void {
  observer.beforeGhost(slot);
  observer.afterGhost(slot);
}
