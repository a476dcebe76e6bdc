import { StateRowsWriter, type EventRow, type RegionState as StateMessage, type Resync } from '@fraynet/bus';
import { Detail, type EntityId } from '@fraynet/schema';
import type { Counters } from '@fraynet/telemetry';
import { EVERYONE_GROUP, GROUP_BITS, SlotList, type EntityStore } from '@fraynet/world';
import { OWN } from '../region/entities/entities.ts';
import type { RegionState } from '../region/region-state.ts';

/** Each state repeats the changes of this many sends, so that losing one or two needs no round trip. */
const REPEATED_SENDS = 3;
/** An aoi that is further behind than this gets everything. */
const HISTORY_SECONDS = 5;
/** An aoi asks again until it has what it needs, so it may ask several times for one answer. */
const COMPLETE_EVERY_MS = 100;
/** Unreliable events beyond this in one send are dropped. */
const MAX_EVENT_BYTES = 4 * 1024 * 1024;
/** Fewer new entities than this are not worth putting in order. */
const MIN_SORTED = 256;
/** The interest of a player for whom the game's hooks have set none. */
const UNHOOKED = { groups: EVERYONE_GROUP, promoted: [] as EntityId[] };

/** The cells and the bits of a sort key; see `sortSpatially`. */
const CELL_M = 16;
const AXIS_BITS = 12;
const SLOT_BITS = 20;

/** Entities that were despawned in a tick, or handed off to `region` after it. */
interface Exit {
  readonly tick: number;
  readonly ids: readonly EntityId[];
  readonly region: number | undefined;
}

/** Describes a region to the aoi: what has changed lately, or all of it on request. */
export class StatePublisher {
  readonly #state: RegionState;
  readonly #counters: Counters;
  readonly #hasHide: boolean;
  readonly #entityRows = new StateRowsWriter();
  readonly #playerRows = new StateRowsWriter();
  readonly #eventRows = new StateRowsWriter();
  readonly #announcementRows = new StateRowsWriter();
  /** The ticks of the last few states, oldest first. */
  readonly #sentTicks: number[] = [];
  readonly #exits: Exit[] = [];
  readonly #firstTick: number;
  readonly #wholeSlots = new SlotList();
  /** How many entities the region had at the last state. */
  #lastSize = 0;
  #wantedSinceTick = Infinity;
  #wantsComplete = true;
  #completeTick = -Infinity;

  constructor(state: RegionState, counters: Counters, hasHide: boolean) {
    this.#hasHide = hasHide;
    this.#state = state;
    this.#firstTick = state.tick + 1;
    this.#counters = counters;
  }

  addEvent(row: EventRow, lanes: Int32Array, isForEveryone: boolean): void {
    const rows = isForEveryone ? this.#announcementRows : this.#eventRows;
    if (rows.length > MAX_EVENT_BYTES) {
      this.#counters.drop('event-overflow');
      return;
    }
    rows.event(row);
    rows.lanes(lanes, 0, lanes.length);
  }

  noteDespawns(ids: readonly EntityId[]): void {
    if (ids.length > 0) this.#exits.push({ tick: this.#state.tick, ids, region: undefined });
  }

  /** Call between ticks. The last state that had them has been sent. */
  noteDeparture(ids: readonly EntityId[], region: number): void {
    this.#exits.push({ tick: this.#state.tick + 1, ids, region });
  }

  /** The events for everyone since the last call, if there are any. They are valid until the next event. */
  takeAnnouncements(): Uint8Array | undefined {
    return this.#announcementRows.length > 0 ? this.#announcementRows.take() : undefined;
  }

  /** In place of `next`, when no aoi needs the region. */
  skip(): void {
    this.#eventRows.take();
    this.#advance();
  }

  resync({ haveTick, complete }: Resync): void {
    if (complete || !(haveTick >= this.#oldestKnownTick)) this.#wantsComplete = true;
    else this.#wantedSinceTick = Math.min(this.#wantedSinceTick, haveTick);
  }

  /** The message is valid until the next event or call. */
  next(): StateMessage {
    const { layout, time, region, epoch } = this.#state;
    const { tick } = time;
    const complete = this.#wantsComplete && (tick - this.#completeTick) * layout.tickMs >= COMPLETE_EVERY_MS;
    if (complete) {
      this.#wantsComplete = false;
      this.#completeTick = tick;
      this.#counters.add('complete_states');
    }
    const sinceTick = Math.min(this.#wantedSinceTick, this.#sentTicks.at(0) ?? tick);
    this.#wantedSinceTick = Infinity;
    const exits = this.#exits.filter((exit) => complete || exit.tick > sinceTick);
    const departures = exits.filter((exit) => exit.region !== undefined);
    this.#advance();

    return {
      region,
      epoch,
      tick,
      sinceTick,
      complete,
      schemaHash: layout.viewHash,
      hasHide: this.#hasHide,
      entities: this.#writeEntities(complete ? -1 : sinceTick),
      players: this.#writePlayers(),
      events: this.#eventRows.take(),
      despawned: exits.flatMap((exit) => (exit.region === undefined ? exit.ids : [])),
      departed: departures.flatMap(({ ids }) => ids),
      destinations: departures.flatMap((exit) => exit.ids.map(() => exit.region ?? 0)),
    };
  }

  #advance(): void {
    if (this.#sentTicks.push(this.#state.tick) > REPEATED_SENDS) this.#sentTicks.shift();
    const forgottenTick = Math.min(this.#oldestKnownTick, this.#sentTicks[0]);
    while (this.#exits.length > 0 && this.#exits[0].tick <= forgottenTick) this.#exits.shift();
  }

  get #oldestKnownTick(): number {
    return Math.max(this.#firstTick, this.#state.tick - HISTORY_SECONDS * this.#state.layout.tickHz);
  }

  #writeEntities(sinceTick: number): Uint8Array {
    const { store, owners } = this.#state.entities;
    const rows = this.#entityRows;
    const whole = this.#wholeSlots;
    whole.length = 0;
    for (let slot = 0; slot < store.slotLimit; slot++) {
      if (store.groupTicks[slot >> GROUP_BITS] <= sinceTick) slot |= (1 << GROUP_BITS) - 1;
      else if (store.changedTicks[slot] > sinceTick && store.ids[slot] !== 0 && owners[slot] === OWN) {
        const { countAt, maskAt } = store.kindAt(slot);
        // The mask is empty when only server components changed, but that may have changed who sees the entity.
        const mask = store.changedSince(slot, countAt[Detail.owner], sinceTick);
        if (mask !== maskAt[Detail.owner]) writeEntityRow(rows, store, slot, mask);
        else if (mask !== 0) whole.push(slot);
      }
    }
    const slots = whole.items.subarray(0, whole.length);
    // An aoi gives out handles in the order of the rows, and passes over groups of them that are at rest or far off.
    if (sinceTick < 0 || store.size > this.#lastSize + MIN_SORTED) sortSpatially(store, slots);
    this.#lastSize = store.size;
    for (const slot of slots) writeEntityRow(rows, store, slot, store.kindAt(slot).maskAt[Detail.owner]);
    return rows.take();
  }

  #writePlayers(): Uint8Array {
    const { sessions } = this.#state;
    const { order, entities, hooked, inputs } = sessions.rows;
    const player = { entity: 0, inputTick: 0, slackMs: 0, missedInputs: 0, ...UNHOOKED };
    for (const row of order) {
      const interest = hooked[row] === 0 ? UNHOOKED : sessions.at(row);
      player.entity = entities[row];
      player.missedInputs = inputs.missed(row);
      player.groups = interest.groups;
      player.promoted = interest.promoted;
      sessions.rows.reportTiming(row, player);
      this.#playerRows.player(player);
    }
    return this.#playerRows.take();
  }
}

/** Writes an entity with the components in `mask`, for an aoi or a neighbour. */
export function writeEntityRow(rows: StateRowsWriter, store: EntityStore, slot: number, mask: number): void {
  const kind = store.kindAt(slot);
  const lanes = store.lanesAt(slot);
  rows.entity(store.ids[slot], kind.index, mask, store.visibleTo[slot]);
  for (let i = 0; mask >> i !== 0; i++) {
    const { at, struct } = kind.components[i];
    if (mask & (1 << i)) rows.lanes(lanes, store.bases[slot] + at, struct.laneCount);
  }
}

/** Sorts slots by kind, and then along a Z-order curve, on which most neighbours are close on the map too. */
function sortSpatially({ kinds, x, z }: EntityStore, slots: Int32Array): void {
  const keys = Float64Array.from(slots, (slot) => {
    const column = Math.floor(x[slot] / CELL_M);
    const row = Math.floor(z[slot] / CELL_M);
    let place = kinds[slot];
    for (let bit = AXIS_BITS - 1; bit >= 0; bit--) place = 4 * place + 2 * ((row >> bit) & 1) + ((column >> bit) & 1);
    return place * 2 ** SLOT_BITS + slot;
  });
  keys.sort().forEach((key, index) => (slots[index] = key % 2 ** SLOT_BITS));
}
