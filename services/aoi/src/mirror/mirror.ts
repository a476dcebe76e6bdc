import {
  MalformedRowsError,
  StateRowsReader,
  type EntityRow,
  type EventRow,
  type PlayerRow,
  type RegionState,
} from '@fraynet/bus';
import { Detail, type EntityId, type EventLayout, type GameLayout } from '@fraynet/schema';
import { EntityStore, grown, MAX_ENTITIES, SlotList } from '@fraynet/world';
import { Players } from './players.ts';
import { GroupGuards, PrivateInput, References } from './redaction.ts';

/** The most entities, and as many again for freed slots that are not yet reused. Untouched pages take no memory. */
export const MAX_SLOTS = 2 * MAX_ENTITIES;
/** A move this long in one state is a teleport. Viewers near its end treat the entity as one that has just appeared. */
const JUMP_M = 10;
/** A viewer cannot use a handle again until it has acked the despawn, so a freed slot is left unused for this long. */
const QUARANTINE_SECONDS = 2;
/** An entity that has left its region is kept this long for another region to claim it, which outlasts a takeover. */
const UNCLAIMED_SECONDS = 3;
/** If its new region has sent nothing for this long, the wait is extended, up to the time that a session would wait. */
const STILL_SECONDS = 1;
const MAX_UNCLAIMED_SECONDS = 15;
const UNCLAIMED = -1;
/** The most events that wait for one send. */
const MAX_EVENTS = 1 << 16;

export interface MirroredEvent extends EventRow {
  readonly layout: EventLayout;
  /** The payload, then who could see each entity that it names when it was emitted. */
  readonly lanes: Int32Array;
}

export interface MirrorListener {
  /** The slot is about to be freed. */
  onRemove(slot: number): void;
  onVisibilityChange(slot: number): void;
  drop(reason: string): void;
}

/**
 * The aoi's copy of the regions that it follows. An entity keeps its slot, which is its handle on the wire, when it
 * moves from one region to another.
 */
export class Mirror {
  readonly store: EntityStore;
  readonly playerKind: number;
  readonly guards: GroupGuards;
  readonly references: References;
  /** Undefined unless others are sent a player's input, and some of it is private. */
  readonly privateInput: PrivateInput | undefined;
  readonly players = new Players();
  /** The unreliable events, and the slots that have spawned, teleported or changed visibility. A send empties both. */
  readonly events: MirroredEvent[] = [];
  readonly appeared = new SlotList();
  readonly #layout: GameLayout;
  readonly #listener: MirrorListener;
  readonly #entityRow: EntityRow = { id: 0, kind: 0, components: 0, visibleTo: 0 };
  readonly #playerRow: PlayerRow = { entity: 0, inputTick: 0, slackMs: 0, missedInputs: 0, groups: 0, promoted: [] };
  readonly #entityOrder: RowOrder;
  readonly #playerOrder: RowOrder;
  readonly #quarantined: { readonly slot: number; readonly untilTick: number }[] = [];
  /** By slot: its region or `UNCLAIMED`, and the tick of its last row. It belongs to the region that named it last. */
  #regions = new Int16Array(0);
  #rowTicks = new Float64Array(0);
  /** By slot: the entities that are between two regions. */
  readonly #unclaimed = new Map<number, { untilTick: number; readonly lastTick: number; readonly to: number }>();
  /** By region: the tick that its last state's changes were dated at. */
  readonly #heardTicks = new Map<number, number>();

  constructor(layout: GameLayout, listener: MirrorListener) {
    this.#layout = layout;
    this.#listener = listener;
    this.playerKind = layout.player.index;
    this.store = new EntityStore(layout);
    this.guards = new GroupGuards(this.store);
    this.references = new References(this.store);
    if (layout.inputComponent && layout.privateInputLanes.length > 0)
      this.privateInput = new PrivateInput(layout, layout.inputComponent, this.store);
    this.#entityOrder = new RowOrder(this.store);
    this.#playerOrder = new RowOrder(this.store);
  }

  /** Whether it has taken a state of the region since it last forgot it. */
  has(region: number): boolean {
    return this.#heardTicks.has(region);
  }

  /** Undefined while the entity is between two regions. */
  regionAt(slot: number): number | undefined {
    return this.#regions[slot] === UNCLAIMED ? undefined : this.#regions[slot];
  }

  /**
   * Takes a state that says all that has changed since the region's last. Its changes count as made at `tick`. Returns
   * false if it builds on an entity that the mirror lacks, and throws `MalformedRowsError`.
   */
  apply(state: RegionState, tick: number): boolean {
    const { store } = this;
    this.#heardTicks.set(state.region, tick);
    this.references.noteRegion(state.region, state.hasHide);
    state.departed.forEach((id, index) => {
      const slot = store.slotOf(id);
      if (slot !== undefined && this.#regions[slot] === state.region)
        this.#unclaim(slot, tick, state.destinations[index]);
    });
    for (const id of state.despawned) this.#remove(store.slotOf(id), tick);
    let isWhole = true;
    for (const rows = new StateRowsReader(state.entities); !rows.isDone;)
      isWhole = this.#applyEntity(rows, state, tick) && isWhole;
    for (let slot = 0; state.complete && slot < store.slotLimit; slot++) {
      const isLeftOut = this.#regions[slot] === state.region && this.#rowTicks[slot] !== state.tick;
      if (isLeftOut && store.ids[slot] !== 0) this.#unclaim(slot, tick);
    }
    for (const rows = new StateRowsReader(state.players); !rows.isDone;) this.#applyPlayer(rows, state);
    this.takeEvents(state.events);
    return isWhole;
  }

  /** Throws `MalformedRowsError`. */
  takeEvents(events: Uint8Array): void {
    for (const rows = new StateRowsReader(events); !rows.isDone;) this.#applyEvent(rows);
  }

  /** Call before each send. */
  settle(tick: number): void {
    const freed = this.#quarantined.findIndex(({ untilTick }) => untilTick > tick);
    for (const { slot } of this.#quarantined.splice(0, freed < 0 ? Infinity : freed)) this.store.recycle(slot);
    const { tickHz } = this.#layout;
    for (const [slot, wait] of this.#unclaimed) {
      const isStill = tick - (this.#heardTicks.get(wait.to) ?? tick) > STILL_SECONDS * tickHz;
      if (isStill) wait.untilTick = Math.min(wait.lastTick, tick + UNCLAIMED_SECONDS * tickHz);
      if (tick >= wait.untilTick) this.#remove(slot, tick);
    }
    this.references.markChanged(tick);
  }

  /** No viewer needs the region any more, or the aoi may not serve it. */
  forget(region: number, tick: number): void {
    this.#heardTicks.delete(region);
    this.references.noteRegion(region, false);
    for (let slot = 0; slot < this.store.slotLimit; slot++)
      if (this.store.ids[slot] !== 0 && this.#regions[slot] === region) this.#remove(slot, tick);
  }

  #unclaim(slot: number, tick: number, to = UNCLAIMED): void {
    const { tickHz } = this.#layout;
    this.#regions[slot] = UNCLAIMED;
    const lastTick = tick + MAX_UNCLAIMED_SECONDS * tickHz;
    this.#unclaimed.set(slot, { untilTick: tick + UNCLAIMED_SECONDS * tickHz, lastTick, to });
    // Unless it has gone to a region that the aoi follows, nothing would tell the aoi if it hid there.
    if (!this.has(to)) this.references.setReaders(slot, 0);
  }

  #applyEntity(rows: StateRowsReader, state: RegionState, tick: number): boolean {
    const { store, references, privateInput } = this;
    const row = this.#entityRow;
    rows.entity(row);
    const kind = this.#layout.kinds.list.at(row.kind);
    let slot = this.#entityOrder.slotOf(row.id);
    const isNew = slot === undefined;
    if (!kind || !(row.id > 0) || (slot !== undefined && store.kinds[slot] !== row.kind))
      throw new MalformedRowsError(`the row of entity ${row.id} does not fit what is known of it`);
    if (slot === undefined || this.#regions[slot] !== state.region) {
      const isOutdated = slot !== undefined && state.tick <= this.#rowTicks[slot];
      const isOneTooMany = isNew && store.size >= MAX_ENTITIES;
      if (isOutdated || isOneTooMany || row.components !== kind.maskAt[Detail.owner]) {
        for (const { index, struct } of kind.components)
          if (row.components & (1 << index)) rows.skipLanes(struct.laneCount);
        if (isOneTooMany) this.#listener.drop('too-many-entities');
        return isOutdated || isOneTooMany;
      }
      slot ??= store.add(row.id, kind, tick);
      this.#regions = grown(this.#regions, store.slotLimit);
      this.#rowTicks = grown(this.#rowTicks, store.slotLimit);
      this.#regions[slot] = state.region;
      this.#unclaimed.delete(slot);
    }
    this.#rowTicks[slot] = state.tick;

    const lanes = store.lanesAt(slot);
    let moved = isNew;
    for (let i = 0; i < kind.countAt[Detail.owner]; i++) {
      if ((row.components & (1 << i)) === 0) continue;
      const component = kind.components[i];
      const { at, struct, groupAt } = component;
      const base = store.bases[slot];
      const group = groupAt === undefined ? 0 : lanes[base + groupAt];
      const hasChanged =
        component === privateInput?.component
          ? privateInput.read(rows, slot, tick)
          : rows.lanes(lanes, base + at, struct.laneCount);
      if (!hasChanged) continue;
      if (kind.referenceMask & (1 << i)) references.noteComponent(slot, component);
      if (groupAt !== undefined && lanes[base + groupAt] !== group) this.guards.noteNewGroup(slot, tick);
      store.markChanged(slot, i, tick);
      moved ||= i === 0;
    }
    if (moved) {
      const x = store.x[slot];
      const y = store.y[slot];
      const z = store.z[slot];
      store.loadPlace(slot);
      if (isNew || store.squaredDistance(slot, x, y, z) > JUMP_M * JUMP_M) this.appeared.push(slot);
    }
    references.setReaders(slot, row.visibleTo);
    if (row.visibleTo !== store.visibleTo[slot]) {
      store.visibleTo[slot] = row.visibleTo;
      if (isNew) return true;
      this.#listener.onVisibilityChange(slot);
      this.appeared.push(slot);
    }
    return true;
  }

  #remove(slot: number | undefined, tick: number): void {
    if (slot === undefined) return;
    this.#unclaimed.delete(slot);
    this.#listener.onRemove(slot);
    this.references.setReaders(slot, 0);
    this.players.delete(slot);
    this.store.remove(slot);
    if (this.#quarantined.length >= MAX_SLOTS - MAX_ENTITIES) this.store.recycle(slot);
    else this.#quarantined.push({ slot, untilTick: tick + QUARANTINE_SECONDS * this.#layout.tickHz });
  }

  #applyPlayer(rows: StateRowsReader, { region, tick }: RegionState): void {
    const row = this.#playerRow;
    rows.player(row);
    const slot = this.#playerOrder.slotOf(row.entity);
    if (slot === undefined || this.#regions[slot] !== region) return;
    if (this.store.kindAt(slot) !== this.#layout.player) {
      throw new MalformedRowsError(`entity ${row.entity} is not a player's`);
    }
    this.players.set(slot, tick, row);
  }

  #applyEvent(rows: StateRowsReader): void {
    const row = rows.event();
    const layout = this.#layout.events.list.at(row.event);
    if (!layout || layout.reliable) throw new MalformedRowsError(`there is no unreliable event number ${row.event}`);
    const lanes = new Int32Array(layout.payload.laneCount + layout.payload.references.length);
    rows.lanes(lanes, 0, lanes.length);
    const { event, tick, entity, x, y, z, visibleTo } = row;
    if (this.events.length < MAX_EVENTS) this.events.push({ event, tick, entity, x, y, z, visibleTo, layout, lanes });
    else this.#listener.drop('event-overflow');
  }
}

/** Finds the slot of each row's entity. Rows come in much the same order each time, so a guess saves most look-ups. */
class RowOrder {
  readonly #store: EntityStore;
  /** By slot: the one that came after it last time. */
  #next = new Int32Array(0);
  #last = 0;

  constructor(store: EntityStore) {
    this.#store = store;
  }

  slotOf(id: EntityId): number | undefined {
    const store = this.#store;
    if (this.#next.length < store.slotLimit) this.#next = grown(this.#next, store.slotLimit);
    if (store.slotLimit === 0 || id === 0) return undefined;
    const expected = this.#next[this.#last];
    const slot = store.ids[expected] === id ? expected : store.slotOf(id);
    if (slot !== undefined) this.#last = this.#next[this.#last] = slot;
    return slot;
  }
}
