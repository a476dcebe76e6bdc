import {
  MalformedRowsError,
  RowFlag,
  StateRowsReader,
  type EntityRow,
  type EventRow,
  type PlayerRow,
  type RegionState,
} from '@fraynet/bus';
import { Detail, type EventLayout, type GameLayout, type KindLayout } from '@fraynet/schema';
import { EntityStore, grown, MAX_ENTITIES, SlotList } from '@fraynet/world';
import { Players } from './players.ts';
import { GroupGuards, PrivateInput, References } from './redaction.ts';
import { SlotPool } from './slot-pool.ts';

/** A move this long in one state is a teleport. Viewers near its end treat the entity as one that has just appeared. */
const JUMP_M = 10;
/** A viewer cannot use a handle again until it has acked the despawn, so a freed slot is left unused for this long. */
const QUARANTINE_SECONDS = 2;
/** An entity that is no longer sent is kept this long in case it comes back, which outlasts a takeover. */
const GRACE_SECONDS = 3;
/** If its new region has sent nothing for this long, the wait is extended, up to the time that a session would wait. */
const STILL_SECONDS = 1;
const MAX_GRACE_SECONDS = 15;
const NO_REGION = -1;
const NO_SLOT = -1;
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

/** What a region has introduced. Its rows name an entity by its slot in the zone, which indexes these columns. */
class Source {
  ids = new Float64Array(0);
  kinds = new Uint8Array(0);
  /** The entity's slot in the mirror, which may since have gone to another entity. */
  slots = new Int32Array(0);
  /** The tick that its last state's changes were dated at. */
  heardTick = 0;

  introduce({ slot: zoneSlot, id, kind }: EntityRow, slot: number): void {
    (this.ids = grown(this.ids, zoneSlot + 1))[zoneSlot] = id;
    (this.kinds = grown(this.kinds, zoneSlot + 1))[zoneSlot] = kind;
    (this.slots = grown(this.slots, zoneSlot + 1))[zoneSlot] = slot;
  }
}

/**
 * The aoi's copy of the part of the world that it has asked for. An entity keeps its slot, which is its handle on the
 * wire, when it moves from one region to another. One that leaves its region, or the cells that were asked for, stays for
 * a few seconds where it was last seen, and is then removed unless some region has introduced it again.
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
  /** Set when a state shows that the viewers may need more of the world than has been asked for. Its reader clears it. */
  mayLackCoverage = false;
  readonly #layout: GameLayout;
  readonly #listener: MirrorListener;
  readonly #entityRow: EntityRow = { slot: 0, flags: 0, components: 0, id: 0, kind: 0, visibleTo: 0, weight: 1 };
  readonly #playerRow: PlayerRow = {
    slot: 0,
    isOutside: false,
    inputTick: 0,
    slackMs: 0,
    missedInputs: 0,
    groups: 0,
    promoted: [],
  };
  readonly #slots: SlotPool;
  /** By region. */
  readonly #sources = new Map<number, Source>();
  /** By slot: its region or `NO_REGION`, and the tick of its last row. It belongs to the region that named it last. */
  #regions = new Int16Array(0);
  #rowTicks = new Float64Array(0);
  /** By slot: the entities that are no longer sent, and the region that each has gone to. */
  readonly #leaving = new Map<number, { untilTick: number; readonly lastTick: number; readonly to: number }>();

  constructor(layout: GameLayout, listener: MirrorListener) {
    this.#layout = layout;
    this.#listener = listener;
    this.playerKind = layout.player.index;
    this.store = new EntityStore(layout);
    this.#slots = new SlotPool(layout.kinds.list.length, QUARANTINE_SECONDS * layout.tickHz);
    this.guards = new GroupGuards(this.store);
    this.references = new References(layout, this.store);
    if (layout.inputComponent && layout.privateInputLanes.length > 0)
      this.privateInput = new PrivateInput(layout, layout.inputComponent, this.store);
  }

  /** Whether it has taken a state of the region since it last forgot it. */
  has(region: number): boolean {
    return this.#sources.has(region);
  }

  /** Undefined while the entity is between two regions. */
  regionAt(slot: number): number | undefined {
    return this.#regions[slot] === NO_REGION ? undefined : this.#regions[slot];
  }

  /**
   * Takes a state that says all that has changed since the region's last. Its changes count as made at `tick`. Returns
   * false if it builds on an entity that the mirror lacks, and throws `MalformedRowsError`.
   */
  apply(state: RegionState, tick: number): boolean {
    const { store } = this;
    const { region, complete } = state;
    const source = (complete ? undefined : this.#sources.get(region)) ?? new Source();
    this.#sources.set(region, source);
    source.heardTick = tick;
    this.references.noteRegion(region, state.hasHide);
    this.#applyExits(state, tick);
    if (complete) this.references.forgetOutsiders(region);
    let isWhole = true;
    for (const rows = new StateRowsReader(state.entities); !rows.isDone;)
      isWhole = this.#applyEntity(rows, source, state, tick) && isWhole;
    for (let slot = 0; complete && slot < store.slotLimit; slot++) {
      const isLeftOut = this.#regions[slot] === region && this.#rowTicks[slot] !== state.tick;
      if (isLeftOut && store.ids[slot] !== 0) this.#unclaim(slot, tick, NO_REGION);
    }
    for (const rows = new StateRowsReader(state.players); !rows.isDone;) this.#applyPlayer(rows, source, state);
    this.takeEvents(state.events);
    return isWhole;
  }

  /** Throws `MalformedRowsError`. */
  takeEvents(events: Uint8Array): void {
    for (const rows = new StateRowsReader(events); !rows.isDone;) this.#applyEvent(rows);
  }

  /** Call before each send. */
  settle(tick: number): void {
    this.#slots.settle(tick);
    const { tickHz } = this.#layout;
    this.#leaving.forEach((wait, slot) => {
      const isStill = tick - (this.#sources.get(wait.to)?.heardTick ?? tick) > STILL_SECONDS * tickHz;
      if (isStill) wait.untilTick = Math.min(wait.lastTick, tick + GRACE_SECONDS * tickHz);
      if (tick >= wait.untilTick) this.#remove(slot, tick);
    });
    this.references.markChanged(tick);
  }

  /** No viewer needs the region any more, or the aoi may not serve it. */
  forget(region: number, tick: number): void {
    this.#sources.delete(region);
    this.references.noteRegion(region, false);
    this.references.forgetOutsiders(region);
    for (let slot = 0; slot < this.store.slotLimit; slot++)
      if (this.store.ids[slot] !== 0 && this.#regions[slot] === region) this.#remove(slot, tick);
  }

  #applyExits({ region, departed, destinations, despawned }: RegionState, tick: number): void {
    const { store, references } = this;
    departed.forEach((id, index) => {
      const to = destinations.at(index) ?? NO_REGION;
      const slot = store.slotOf(id);
      references.moveOutsider(id, region, this.has(to) ? to : undefined);
      if (slot !== undefined && this.#regions[slot] === region) this.#unclaim(slot, tick, to);
    });
    for (const id of despawned) {
      const slot = store.slotOf(id);
      references.deleteOutsider(id);
      if (slot !== undefined) this.#remove(slot, tick);
    }
  }

  /** Returns false if the row is of an entity that the mirror lacks. */
  #applyEntity(rows: StateRowsReader, source: Source, state: RegionState, tick: number): boolean {
    const row = this.#entityRow;
    rows.entity(row);
    if (row.flags & RowFlag.introduced) {
      this.#introduce(rows, source, state, tick);
      return true;
    }
    const slot = this.#slotOf(source, row.slot, state.region);
    if (slot !== NO_SLOT) {
      this.#rowTicks[slot] = state.tick;
      this.#readComponents(rows, slot, tick, false);
      return true;
    }
    if (!(source.ids[row.slot] > 0)) throw new MalformedRowsError(`the slot ${row.slot} has not been introduced`);
    skipComponents(rows, this.#layout.kinds.list[source.kinds[row.slot]], row.components);
    const other = this.store.slotOf(source.ids[row.slot]);
    return other === undefined ? this.#isFull() : state.tick <= this.#rowTicks[other];
  }

  /** The slot in the mirror for one in the zone, or `NO_SLOT` unless the entity is here and is that region's. */
  #slotOf({ ids, slots }: Source, zoneSlot: number, region: number): number {
    if (zoneSlot >= ids.length || ids[zoneSlot] === 0) return NO_SLOT;
    const slot = slots[zoneSlot];
    return slot !== NO_SLOT && this.store.ids[slot] === ids[zoneSlot] && this.#regions[slot] === region
      ? slot
      : NO_SLOT;
  }

  #introduce(rows: StateRowsReader, source: Source, { region, tick: rowTick }: RegionState, tick: number): void {
    const { store, references } = this;
    const row = this.#entityRow;
    const known = store.slotOf(row.id);
    const kind = this.#checkedKind(known);
    const isOutside = (row.flags & RowFlag.outside) !== 0;
    const isElsewhere = known !== undefined && this.#regions[known] !== region;
    const isOutdated = isElsewhere && rowTick <= this.#rowTicks[known];
    if (isOutside && !isOutdated) references.setOutsider(row.id, { region, tick: rowTick, groups: row.visibleTo });
    const isUnwanted = known === undefined ? isOutside || this.#isFull() : isElsewhere && row.components === 0;
    if (isOutdated || isUnwanted) {
      source.introduce(row, NO_SLOT);
      skipComponents(rows, kind, row.components);
      return;
    }
    const slot = known ?? store.add(row.id, kind, tick, this.#slots.take(kind.index));
    source.introduce(row, slot);
    (this.#regions = grown(this.#regions, store.slotLimit))[slot] = region;
    (this.#rowTicks = grown(this.#rowTicks, store.slotLimit))[slot] = rowTick;
    if (isOutside) {
      if (isElsewhere || !this.#leaving.has(slot)) this.#beginLeaving(slot, tick, NO_REGION);
      this.mayLackCoverage = true;
    } else {
      this.#leaving.delete(slot);
      references.deleteOutsider(row.id);
    }
    references.setReaders(slot, row.visibleTo);
    store.setWeight(slot, row.weight, tick);
    const isShownAnew = known !== undefined && row.visibleTo !== store.visibleTo[slot];
    store.visibleTo[slot] = row.visibleTo;
    this.#readComponents(rows, slot, tick, known === undefined);
    if (!isShownAnew) return;
    this.#listener.onVisibilityChange(slot);
    this.appeared.push(slot);
  }

  /** The kind of the row that is being introduced, whose entity may have a slot already. */
  #checkedKind(slot: number | undefined): KindLayout {
    const { id, kind: index, flags, components } = this.#entityRow;
    const kind = index < 0 ? undefined : this.#layout.kinds.list.at(index);
    const all = kind?.maskAt[Detail.owner] ?? 0;
    const hasComponents = all !== 0 && (components === all || (components === 0 && (flags & RowFlag.outside) !== 0));
    if (kind && hasComponents && id > 0 && (slot === undefined || this.store.kinds[slot] === index)) return kind;
    throw new MalformedRowsError(`the row of entity ${id} does not fit what is known of it`);
  }

  #readComponents(rows: StateRowsReader, slot: number, tick: number, isNew: boolean): void {
    const { store, privateInput } = this;
    const { components, maskAt, referenceMask } = store.kindAt(slot);
    const lanes = store.lanesAt(slot);
    const base = store.bases[slot];
    const mask = this.#entityRow.components;
    if (mask & ~maskAt[Detail.owner]) throw new MalformedRowsError(`entity ${store.ids[slot]} has no such components`);
    let hasMoved = isNew;
    for (let left = mask; left !== 0; left &= left - 1) {
      const component = components[31 - Math.clz32(left & -left)];
      const { index, at, struct, groupAt } = component;
      const group = groupAt === undefined ? 0 : lanes[base + groupAt];
      const hasChanged =
        component === privateInput?.component
          ? privateInput.read(rows, slot, tick)
          : rows.lanes(lanes, base + at, struct.laneCount);
      if (!hasChanged) continue;
      if (referenceMask & (1 << index)) this.references.noteComponent(slot, component);
      if (groupAt !== undefined && lanes[base + groupAt] !== group) this.guards.noteLeft(slot, index, group, tick);
      store.markChanged(slot, index, tick);
      hasMoved ||= index === 0;
    }
    if (hasMoved) this.#locate(slot, isNew);
  }

  #locate(slot: number, isNew: boolean): void {
    const { store } = this;
    const x = store.x[slot];
    const y = store.y[slot];
    const z = store.z[slot];
    store.loadPlace(slot);
    if (!isNew && store.squaredDistance(slot, x, y, z) <= JUMP_M * JUMP_M) return;
    this.appeared.push(slot);
    this.mayLackCoverage ||= store.kinds[slot] === this.playerKind;
  }

  /** Counts a drop if there is no room for another entity. */
  #isFull(): boolean {
    if (this.store.size >= MAX_ENTITIES) this.#listener.drop('too-many-entities');
    return this.store.size >= MAX_ENTITIES;
  }

  #unclaim(slot: number, tick: number, to: number): void {
    this.#regions[slot] = NO_REGION;
    this.#beginLeaving(slot, tick, to);
    if (this.has(to)) return;
    // Unless it has gone to a region that the aoi follows, nothing would tell the aoi if it hid there.
    this.references.setReaders(slot, 0);
    this.mayLackCoverage = true;
  }

  #beginLeaving(slot: number, tick: number, to: number): void {
    const { tickHz } = this.#layout;
    const lastTick = tick + MAX_GRACE_SECONDS * tickHz;
    this.#leaving.set(slot, { untilTick: tick + GRACE_SECONDS * tickHz, lastTick, to });
  }

  #remove(slot: number, tick: number): void {
    this.#leaving.delete(slot);
    this.#listener.onRemove(slot);
    this.references.setReaders(slot, 0);
    this.players.delete(slot);
    this.guards.forget(slot);
    this.store.remove(slot);
    this.#slots.free(slot, this.store.kinds[slot], tick);
  }

  #applyPlayer(rows: StateRowsReader, source: Source, { region, tick }: RegionState): void {
    const { store } = this;
    const row = this.#playerRow;
    rows.player(row, tick);
    const slot = this.#slotOf(source, row.slot, region);
    // A view begins only once there is something round its player to show.
    if (slot === NO_SLOT || (row.isOutside && !this.players.has(slot))) return;
    if (store.kinds[slot] !== this.playerKind) throw new MalformedRowsError(`entity ${store.ids[slot]} is no player`);
    if (this.players.set(slot, tick, row)) this.#notePromotions(row);
  }

  #notePromotions({ promoted }: PlayerRow): void {
    for (const id of promoted) {
      const slot = this.store.slotOf(id);
      this.mayLackCoverage ||= slot === undefined || this.#leaving.has(slot);
    }
  }

  #applyEvent(rows: StateRowsReader): void {
    const { event, tick, entity, x, y, z, visibleTo } = rows.event();
    const layout = event < 0 ? undefined : this.#layout.events.list.at(event);
    if (!layout || layout.reliable) throw new MalformedRowsError(`there is no unreliable event number ${event}`);
    const lanes = new Int32Array(layout.payload.laneCount + layout.payload.references.length);
    rows.lanes(lanes, 0, lanes.length);
    if (this.events.length < MAX_EVENTS) this.events.push({ event, tick, entity, x, y, z, visibleTo, layout, lanes });
    else this.#listener.drop('event-overflow');
  }
}

function skipComponents(rows: StateRowsReader, { components }: KindLayout, mask: number): void {
  for (const { index, struct } of components) if (mask & (1 << index)) rows.skipLanes(struct.laneCount);
}
