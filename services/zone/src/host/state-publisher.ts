/*
 * Describes a region to each aoi that follows it. An aoi is sent the entities in the cells that it has asked for, and
 * those that it has pinned. No record is kept of which entities an aoi holds, since one rule says what it may lack:
 *
 * An entity is *news* if, since the aoi's last state, it has come to the region, changed its cell, its weight or
 * who may see it, or the aoi has changed its mind about it. News is sent whole, and marked as outside if the aoi does not
 * want it. Of any other entity that it wants, an aoi is sent the components that have changed.
 */
import {
  CellGrid,
  RowFlag,
  StateRowsWriter,
  type Body,
  type EventRow,
  type RegionState as StateMessage,
  type Resync,
} from '@fraynet/bus';
import { Detail, type EntityId } from '@fraynet/schema';
import type { Counters } from '@fraynet/telemetry';
import { EVERYONE_GROUP, GROUP_BITS, grown, SlotList, type EntityStore } from '@fraynet/world';
import { OWN } from '../region/entities/entities.ts';
import type { RegionState } from '../region/region-state.ts';
import { COMPLETE, HISTORY_SECONDS, StateFeed, type Selection } from './state-feed.ts';
import type { Watcher } from './watchers.ts';

/** Unreliable events beyond this in one send are dropped. Each counts as its lanes and a head of `EVENT_HEAD_BYTES`. */
const MAX_EVENT_BYTES = 4 * 1024 * 1024;
const EVENT_HEAD_BYTES = 48;
/** The interest of a player for whom the game's hooks have set none. */
const UNHOOKED = { groups: EVERYONE_GROUP, promoted: [] as EntityId[] };
const LAST_IN_GROUP = (1 << GROUP_BITS) - 1;
/** Less news than this is not worth putting in order. */
const MIN_SORTED = 64;

/** The squares and the bits of a sort key; see `sortSpatially`. */
const SQUARE_M = 16;
const AXIS_BITS = 12;
const SLOT_BITS = 20;

/** Entities that were despawned in a tick, or handed off to `region` after it. */
interface Exit {
  readonly tick: number;
  readonly ids: readonly EntityId[];
  readonly region: number | undefined;
}

/** The unreliable events that wait for the next send. */
class EventQueue {
  readonly items: (EventRow & { readonly lanes: Int32Array })[] = [];
  bytes = 0;

  clear(): void {
    this.items.length = this.bytes = 0;
  }
}

/** What a send publishes. It is valid until the next send. */
export interface Publication {
  readonly region: number;
  /** The events for everyone, if there are any. */
  readonly announcement: Body['announcement'];
  /** By aoi. */
  readonly states: ReadonlyMap<string, StateMessage>;
}

export class StatePublisher {
  readonly #state: RegionState;
  readonly #counters: Counters;
  readonly #hasHide: boolean;
  /** Whether an aoi has to know who may see each entity, even one that is outside, since a component may name it. */
  readonly #listsAll: boolean;
  readonly #grid: CellGrid;
  readonly #rows = new StateRowsWriter();
  readonly #news = new SlotList();
  readonly #feeds = new Map<string, StateFeed>();
  readonly #exits: Exit[] = [];
  readonly #events = new EventQueue();
  readonly #announcements = new EventQueue();
  /** By slot: the entity's order, cell, visibility and weight at the last survey, and the last send in which it was news. */
  #orders = new Float64Array(0);
  #cells = new Uint16Array(0);
  #visibleTo = new Int32Array(0);
  #weights = new Float32Array(0);
  #newsTicks = new Float64Array(0);
  #surveyedTick = COMPLETE;
  /** By session row: what `reportTiming` has given for this send. */
  #inputTicks = new Float64Array(0);
  #slackMs = new Int32Array(0);

  constructor(state: RegionState, counters: Counters, hasHide: boolean) {
    const { kinds, interest } = state.layout;
    this.#state = state;
    this.#counters = counters;
    this.#hasHide = hasHide;
    this.#listsAll = hasHide && kinds.list.some(({ referenceMask }) => referenceMask !== 0);
    this.#grid = new CellGrid(interest.far.radiusM);
  }

  addEvent({ event, tick, entity, x, y, z, visibleTo }: EventRow, lanes: Int32Array, isForEveryone: boolean): void {
    const queue = isForEveryone ? this.#announcements : this.#events;
    if (queue.bytes > MAX_EVENT_BYTES) {
      this.#counters.drop('event-overflow');
      return;
    }
    queue.bytes += EVENT_HEAD_BYTES + lanes.byteLength;
    queue.items.push({ event, tick, entity, x, y, z, visibleTo, lanes: lanes.slice() });
  }

  noteDespawns(ids: readonly EntityId[]): void {
    if (ids.length > 0) this.#exits.push({ tick: this.#state.tick, ids, region: undefined });
  }

  /** Call between ticks. The last state that had them has been sent. */
  noteDeparture(ids: readonly EntityId[], region: number): void {
    this.#exits.push({ tick: this.#state.tick + 1, ids, region });
  }

  resync(aoi: string, resync: Resync): void {
    this.#feeds.get(aoi)?.resync(resync);
  }

  /** Call after each tick that is sent, with the aoi processes that follow the region. */
  publish(watchers: readonly Watcher[]): Publication {
    const { tick, layout, region, epoch } = this.#state;
    const feeds = this.#feeds;
    this.#rows.clear();
    for (const aoi of feeds.keys()) if (!watchers.some(({ id }) => id === aoi)) feeds.delete(aoi);
    if (watchers.length > 0) {
      this.#surveyEntities();
      this.#takeTimings();
    }
    const states = new Map<string, StateMessage>();
    // Those that serve one crowd ask for the same, and then their state is written once.
    const written: [Selection, StateMessage][] = [];
    for (const watcher of watchers) {
      const selection = this.#select(watcher);
      const shared = written.find(([other]) => isSame(selection, other))?.[1];
      const state = shared ?? this.#write(selection);
      if (!shared) written.push([selection, state]);
      states.set(watcher.id, state);
    }
    const { items } = this.#announcements;
    const announcement = items.length > 0 ? { region, epoch, events: this.#writeEvents(items) } : undefined;
    this.#announcements.clear();
    this.#events.clear();
    const forgottenTick = tick - HISTORY_SECONDS * layout.tickHz;
    while (this.#exits.length > 0 && this.#exits[0].tick <= forgottenTick) this.#exits.shift();
    return { region, announcement, states };
  }

  /** Finds the news among the entities that have changed since the last survey. */
  #surveyEntities(): void {
    const { tick, entities } = this.#state;
    const { store, owners, orders } = entities;
    const { slotLimit, groupTicks, changedTicks, x, z, visibleTo, weights } = store;
    const lastOrders = (this.#orders = grown(this.#orders, slotLimit));
    const cells = (this.#cells = grown(this.#cells, slotLimit));
    const lastVisibleTo = (this.#visibleTo = grown(this.#visibleTo, slotLimit));
    const lastWeights = (this.#weights = grown(this.#weights, slotLimit));
    const newsTicks = (this.#newsTicks = grown(this.#newsTicks, slotLimit));
    const sinceTick = this.#surveyedTick;
    this.#surveyedTick = tick;
    for (let slot = 0; slot < slotLimit; slot++) {
      if (groupTicks[slot >> GROUP_BITS] <= sinceTick) slot |= LAST_IN_GROUP;
      else if (changedTicks[slot] > sinceTick && owners[slot] === OWN) {
        const cell = this.#grid.cellAt(x[slot], z[slot]);
        const isShownAlike = visibleTo[slot] === lastVisibleTo[slot] && weights[slot] === lastWeights[slot];
        if (isShownAlike && cell === cells[slot] && orders[slot] === lastOrders[slot]) continue;
        lastWeights[slot] = weights[slot];
        lastOrders[slot] = orders[slot];
        cells[slot] = cell;
        lastVisibleTo[slot] = visibleTo[slot];
        newsTicks[slot] = tick;
      }
    }
  }

  /** A timing can be read only once, and several aoi processes may be sent it. */
  #takeTimings(): void {
    const { rows } = this.#state.sessions;
    const inputTicks = (this.#inputTicks = grown(this.#inputTicks, rows.entities.length));
    const slackMs = (this.#slackMs = grown(this.#slackMs, rows.entities.length));
    const timing = { inputTick: 0, slackMs: 0 };
    for (const row of rows.order) {
      rows.reportTiming(row, timing);
      inputTicks[row] = timing.inputTick;
      slackMs[row] = timing.slackMs;
    }
  }

  #select(watcher: Watcher): Selection {
    const { tick, layout, entities } = this.#state;
    let feed = this.#feeds.get(watcher.id);
    if (!feed) this.#feeds.set(watcher.id, (feed = new StateFeed(layout, watcher)));
    return feed.next(tick, watcher, (id) => {
      const slot = entities.store.slotOf(id);
      if (slot === undefined || entities.owners[slot] !== OWN || watcher.cells.has(this.#cells[slot])) return false;
      this.#newsTicks[slot] = tick;
      return true;
    });
  }

  #write(selection: Selection): StateMessage {
    const { layout, tick, region, epoch } = this.#state;
    const complete = selection.sinceTick === COMPLETE;
    if (complete) this.#counters.add('complete_states');
    const exits = this.#exits.slice(this.#exits.findLastIndex((exit) => exit.tick <= selection.sinceTick) + 1);
    const departures = exits.filter((exit) => exit.region !== undefined);
    return {
      region,
      epoch,
      tick,
      sinceTick: complete ? 0 : selection.sinceTick,
      complete,
      schemaHash: layout.viewHash,
      hasHide: this.#hasHide,
      entities: this.#writeEntities(selection),
      players: this.#writePlayers(selection),
      events: this.#writeEvents(this.#events.items.filter((event) => this.#isHeard(event, selection))),
      despawned: exits.flatMap((exit) => (exit.region === undefined ? exit.ids : [])),
      departed: departures.flatMap(({ ids }) => ids),
      destinations: departures.flatMap((exit) => exit.ids.map(() => exit.region ?? 0)),
    };
  }

  #writeEntities(selection: Selection): Uint8Array {
    const { sinceTick, unsettled } = selection;
    const { store, owners } = this.#state.entities;
    const { slotLimit, groupTicks, changedTicks, ids } = store;
    const news = this.#news;
    news.length = 0;
    for (let slot = 0; slot < slotLimit; slot++) {
      if (!unsettled && groupTicks[slot >> GROUP_BITS] <= sinceTick) slot |= LAST_IN_GROUP;
      else if (ids[slot] === 0 || owners[slot] !== OWN) continue;
      else if (this.#isNews(slot, selection)) news.push(slot);
      else if (changedTicks[slot] > sinceTick && this.#isWanted(slot, selection)) {
        // The mask is empty when only server components have changed.
        const mask = store.changedSince(slot, store.kindAt(slot).countAt[Detail.owner], sinceTick);
        if (mask !== 0) this.#writeRow(slot, 0, mask);
      }
    }
    const slots = news.items.subarray(0, news.length);
    // An aoi gives out handles in the order of the rows, and passes over groups of them that are at rest or far off.
    if (slots.length >= MIN_SORTED) sortSpatially(store, slots, this.#state.layout.player.index);
    for (const slot of slots) this.#writeNews(slot, selection);
    return this.#rows.finish();
  }

  #writeNews(slot: number, selection: Selection): void {
    const { store } = this.#state.entities;
    const { sinceTick } = selection;
    const all = store.kindAt(slot).maskAt[Detail.owner];
    const outside = RowFlag.introduced | RowFlag.outside;
    if (all === 0) return;
    if (this.#isWanted(slot, selection)) this.#writeRow(slot, RowFlag.introduced, all);
    // An aoi that holds the entity learns where it has gone, in case it is a viewer's own or a promoted one.
    else if (sinceTick !== COMPLETE) this.#writeRow(slot, outside, store.changedTicks[slot] > sinceTick ? all : 0);
    else if (this.#listsAll) this.#writeRow(slot, outside, 0);
  }

  #writeRow(slot: number, flags: number, mask: number): void {
    const { store } = this.#state.entities;
    const rows = this.#rows;
    const { index, components } = store.kindAt(slot);
    const lanes = store.lanesAt(slot);
    const base = store.bases[slot];
    rows.entity(slot, flags, mask);
    if (flags & RowFlag.introduced) rows.introduce(store.ids[slot], index, store.visibleTo[slot], store.weights[slot]);
    for (let left = mask; left !== 0; left &= left - 1) {
      const { at, struct } = components[31 - Math.clz32(left & -left)];
      rows.lanes(lanes, base + at, struct.laneCount);
    }
  }

  #writePlayers(selection: Selection): Uint8Array {
    const { sessions, tick } = this.#state;
    const { order, slots, hooked, inputs } = sessions.rows;
    const player = { slot: 0, isOutside: false, inputTick: 0, slackMs: 0, missedInputs: 0, ...UNHOOKED };
    for (const row of order) {
      player.slot = slots[row];
      player.isOutside = !selection.cells.has(this.#cells[player.slot]);
      if (player.isOutside && !this.#isSent(player.slot, selection)) continue;
      const interest = hooked[row] === 0 ? UNHOOKED : sessions.at(row);
      player.inputTick = this.#inputTicks[row];
      player.slackMs = this.#slackMs[row];
      player.missedInputs = inputs.missed(row);
      player.groups = interest.groups;
      player.promoted = interest.promoted;
      this.#rows.player(player, tick);
    }
    return this.#rows.finish();
  }

  #writeEvents(events: EventQueue['items']): Uint8Array {
    for (const event of events) {
      this.#rows.event(event);
      this.#rows.lanes(event.lanes, 0, event.lanes.length);
    }
    return this.#rows.finish();
  }

  /** An event outside the aoi's cells may still be for a viewer of its own, who has only just arrived there. */
  #isHeard({ entity, x, z }: EventRow, selection: Selection): boolean {
    if (selection.cells.has(this.#grid.cellAt(x, z))) return true;
    const slot = this.#state.entities.store.slotOf(entity);
    return slot !== undefined && this.#isSent(slot, selection);
  }

  #isSent(slot: number, selection: Selection): boolean {
    return this.#isWanted(slot, selection) || (selection.sinceTick !== COMPLETE && this.#isNews(slot, selection));
  }

  #isWanted(slot: number, { cells, pins }: Selection): boolean {
    return cells.has(this.#cells[slot]) || (pins.size > 0 && pins.has(this.#state.entities.store.ids[slot]));
  }

  #isNews(slot: number, { sinceTick, unsettled }: Selection): boolean {
    return this.#newsTicks[slot] > sinceTick || (unsettled?.has(this.#cells[slot]) ?? false);
  }
}

function isSame(one: Selection, other: Selection): boolean {
  const isPlain = ({ pins, unsettled }: Selection): boolean => pins.size === 0 && !unsettled;
  return one.sinceTick === other.sinceTick && one.cells === other.cells && isPlain(one) && isPlain(other);
}

/**
 * Sorts slots by kind, and then along a Z-order curve, on which most neighbours are close on the map too. Players would
 * soon walk out of that order. They keep the order of their later rows, which an aoi then applies twice as fast.
 */
function sortSpatially({ kinds, x, z }: EntityStore, slots: Int32Array, playerKind: number): void {
  const keys = Float64Array.from(slots, (slot) => {
    const column = kinds[slot] === playerKind ? 0 : Math.floor(x[slot] / SQUARE_M);
    const row = kinds[slot] === playerKind ? 0 : Math.floor(z[slot] / SQUARE_M);
    let place = kinds[slot];
    for (let bit = AXIS_BITS - 1; bit >= 0; bit--) place = 4 * place + 2 * ((row >> bit) & 1) + ((column >> bit) & 1);
    return place * 2 ** SLOT_BITS + slot;
  });
  keys.sort().forEach((key, index) => (slots[index] = key % 2 ** SLOT_BITS));
}
