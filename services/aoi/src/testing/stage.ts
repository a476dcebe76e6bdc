// `Views` between a scripted zone and scripted clients. States and reports go in, and batches come out, which cross a
// link to the client's own `View`.
import {
  BatchesReader,
  BatchJoiner,
  COPY_SLACK_BYTES,
  ReportRowsWriter,
  RowFlag,
  StateRowsWriter,
  ViewerReport,
  viewOf,
  type Batches,
} from '@fraynet/bus';
import { View } from '@fraynet/client';
import { BatchReader, type BatchVisitor, type EntityUpdate } from '@fraynet/replication';
import {
  component,
  defineGame,
  Detail,
  event,
  layoutOf,
  q,
  Random,
  type EntityId,
  type GameLayout,
  type GameOptions,
  type KindLayout,
  type Vec3,
} from '@fraynet/schema';
import { Counters } from '@fraynet/telemetry';
import { EVERYONE_GROUP, VISIBLE_TO_ALL } from '@fraynet/world';
import { defineMap } from '@fraynet/world/map';
import { Pace } from '../sending/pace.ts';
import { Views } from '../views.ts';
import { stateOf } from './states.ts';

export const OVERHEAD_BYTES = 52;
/** A delivery report has a bit for this many batches in each of its two words. */
const WORD_BITS = 32;

const position = q.vec3({ step: 0.01, max: 2000, mid: { step: 0.1 }, far: { step: 0.5 } });
const body = component({ position, yaw: q.angle({ far: { bits: 6 } }) }, { upTo: 'far', interpolate: true });
const look = component({ name: q.string({ max: 200 }), friend: q.entity() }, { upTo: 'mid' });
const motion = component({ speed: q.uint({ max: 1000 }) });
const orders = { team: q.uint({ max: 3 }), code: q.uint({ max: 1000 }) };

const entities = {
  player: { body, look, motion },
  crate: { body, look, motion },
  /** Its far components are not alike for all viewers. */
  scout: {
    body,
    banner: component({ owner: q.entity(), size: q.float({ step: 0.01, far: { step: 1 } }) }, { upTo: 'far' }),
    orders: component(orders, { upTo: 'far', onlyFor: 'team' }),
    plans: component(orders, { onlyFor: 'team' }),
    motion,
  },
  /** It has other steps, and a reference in its anchor. */
  missile: {
    body: component(
      { position: q.vec3({ step: 0.001, max: 1500, mid: { step: 0.05 }, far: { step: 2 } }), target: q.entity() },
      { upTo: 'far', interpolate: true },
    ),
  },
  /** Its tail is wide, and it has more components than a member's entry has bits for. */
  boulder: {
    body: component({ position, rotation: q.quaternion() }, { upTo: 'far', interpolate: true }),
    ...Object.fromEntries(Array.from({ length: 11 }, (_, i) => [`face${i}`, motion])),
  },
  /** It is small enough for one bound page to hold a whole chunk. */
  bush: { body: component({ position: q.vec3({ step: 1, max: 500 }) }, { upTo: 'far' }) },
  spark: { body: component({ position }, { upTo: 'near' }) },
};

/** It is flat at a height of 0 where x and z are both negative, and slopes elsewhere. */
const map = defineMap({ ground: { heights: [0, 0, 9, 0, 0, -7, 12, 3, 20], sizeM: 300 } });

/** An entity as the zone has it. After a change of any field but `lanes`, which `set` changes, call `touch`. */
export interface Thing {
  readonly id: EntityId;
  readonly kind: KindLayout;
  readonly lanes: Int32Array;
  visibleTo: number;
  weight: number;
}

export function placeOf({ kind: { axes }, lanes }: Pick<Thing, 'kind' | 'lanes'>): Vec3 {
  return { x: axes[0].toValue(lanes[0]), y: axes[1].toValue(lanes[1]), z: axes[2].toValue(lanes[2]) };
}

const IGNORE: BatchVisitor = {
  own: () => undefined,
  entityUpdate: () => undefined,
  despawn: () => undefined,
  demote: () => undefined,
  event: () => undefined,
  entityAt: () => undefined,
};

/** A viewer: its player, what its gateway reports of it, its link, and its client. */
export class Watcher {
  readonly self: Thing;
  readonly view: View;
  groups = EVERYONE_GROUP;
  promoted: EntityId[] = [];
  budgetBytes = 1000;
  skips = 0;
  /** The share of batches that are lost, and the most ticks that one takes. Those that take longer are overtaken. */
  loss = 0;
  jitterTicks = 0;
  /** Each batch takes this much longer. */
  delayTicks = 0;
  /** The batches of the last send, whatever becomes of them. */
  sent: Uint8Array[] = [];
  readonly events: unknown[] = [];
  readonly #random: Random;
  readonly #reader: BatchReader;
  /** By number. */
  readonly #batches: { readonly bytes: Uint8Array; readonly dueTick: number; readonly isLost: boolean }[] = [];
  #resolved = 0;

  constructor(layout: GameLayout, self: Thing) {
    this.self = self;
    this.view = new View(layout, { onSpawn: () => undefined, onDespawn: () => undefined });
    this.#random = new Random(self.id);
    this.#reader = new BatchReader(layout);
  }

  get sentBytes(): number {
    return this.sent.reduce((sum, { length }) => sum + length, 0);
  }

  tierOf({ id }: Thing): string | undefined {
    return ['', 'near', 'mid', 'far'][this.view.remotes.get(id)?.detail ?? -1];
  }

  /** Calls `visit` with each record and each member of a page in the last send. */
  forEachUpdate(visit: (update: Readonly<EntityUpdate>) => void): void {
    for (const bytes of this.sent) this.#decode(bytes, { ...IGNORE, entityUpdate: visit });
  }

  send(bytes: Uint8Array, tick: number): void {
    const dueTick = tick + this.delayTicks + Math.floor(this.#random.next() * (this.jitterTicks + 1));
    this.#batches.push({ bytes, dueTick, isLost: this.#random.next() < this.loss });
    this.sent.push(bytes);
  }

  /** Takes the batches that arrive in this tick. */
  receive(tick: number): void {
    this.view.frame.begin(tick);
    for (const { bytes, dueTick, isLost } of this.#batches.slice(this.#resolved))
      if (dueTick === tick && !isLost) this.read(bytes);
    while (this.#batches[this.#resolved]?.dueTick <= tick) this.#resolved++;
  }

  /** Gives a batch to the client. */
  read(bytes: Uint8Array): void {
    const { view } = this;
    const reader = this.#reader;
    this.#decode(bytes, {
      ...IGNORE,
      entityUpdate: (update) => void view.take(reader.tick, update),
      despawn: (handle) => view.despawn(reader.tick, handle),
      demote: (handle) => view.remoteSince(reader.tick, handle)?.demote(reader.tick),
      event: (_event, _tick, data) => void this.events.push(data),
      entityAt: (handle) => view.remoteSince(reader.tick, handle)?.id,
    });
  }

  report(): ViewerReport {
    const { budgetBytes, skips, self } = this;
    const resolved = this.#resolved;
    const [deliveredLow, deliveredHigh] = [0, WORD_BITS].map((from) => {
      let word = 0;
      for (let i = 0; i < WORD_BITS; i++) if (this.#batches[resolved - 1 - from - i]?.isLost === false) word |= 1 << i;
      return word;
    });
    return { connection: self.id, view: 0, entity: self.id, budgetBytes, skips, resolved, deliveredLow, deliveredHigh };
  }

  #decode(bytes: Uint8Array, visitor: BatchVisitor): void {
    this.#reader.open(bytes, 0, bytes.length, this.view.frame.arrivingTick);
    while (this.#reader.next(visitor));
  }
}

export class Stage {
  tick = 0;
  maxBatchBytes = 1000;
  readonly layout: GameLayout;
  readonly views: Views;
  readonly counters = new Counters();
  readonly things = new Map<EntityId, Thing>();
  /** In the order of the gateway's reports. */
  readonly watchers: Watcher[] = [];
  /** For each bus message of the last send: its batches, and the bytes of its pieces. */
  messages: { batches: number; pieceBytes: number }[] = [];
  readonly #touched = new Set<Thing>();
  readonly #events = new StateRowsWriter();
  readonly #joined = new Uint8Array(this.maxBatchBytes + COPY_SLACK_BYTES);
  readonly #joiner = new BatchJoiner(viewOf(this.#joined), () => {
    throw new Error('the pieces of a batch do not come to its length');
  });
  #despawned: EntityId[] = [];
  #lastId = 0;

  constructor(interest: GameOptions<never>['interest'] = {}) {
    const events = { bang: event({ about: q.entity() }, { audience: { withinM: 30 } }) };
    this.layout = layoutOf(defineGame({ interest, map, entities, events, input: {}, step: () => undefined }));
    this.views = new Views(this.layout, new Pace(this.layout), this.counters);
  }

  spawn(name: keyof typeof entities, place: Partial<Vec3>, more: Partial<Thing> = {}): Thing {
    const kind = this.layout.kinds.named(name);
    const lanes = new Int32Array(kind.struct.laneCount);
    const thing = { id: ++this.#lastId, kind, lanes, visibleTo: VISIBLE_TO_ALL, weight: 1, ...more };
    this.things.set(thing.id, thing);
    this.move(thing, place);
    return thing;
  }

  /** Adds a player, who faces along z, and its viewer. */
  watch(place: Partial<Vec3> = {}): Watcher {
    const watcher = new Watcher(this.layout, this.spawn('player', place));
    this.watchers.push(watcher);
    return watcher;
  }

  despawn(thing: Thing): void {
    this.things.delete(thing.id);
    this.#touched.delete(thing);
    this.#despawned.push(thing.id);
  }

  /** Stores the fields that `values` has, by component. */
  set(thing: Thing, values: object): void {
    thing.kind.struct.patch(values, thing.lanes, 0);
    this.touch(thing);
  }

  /** Without a `y`, it stands on the ground. */
  move(thing: Thing, { x = 0, z = 0, y = map.groundAt(x, z) }: Partial<Vec3>): void {
    this.set(thing, { body: { position: { x, y, z } } });
  }

  touch(thing: Thing): void {
    this.#touched.add(thing);
  }

  /** Emits an event at one entity that names another. */
  bang(at: Thing, about: Thing): void {
    const { payload } = this.layout.events.list[0];
    const lanes = new Int32Array(payload.laneCount + 1);
    payload.field?.store({ about: about.id }, lanes, 0, 'clamp');
    lanes[payload.laneCount] = about.visibleTo;
    this.#events.event({ event: 0, tick: this.tick + 1, entity: at.id, visibleTo: at.visibleTo, ...placeOf(at) });
    this.#events.lanes(lanes, 0, lanes.length);
  }

  /** Runs some ticks, and calls `act` before each. */
  run(ticks: number, act?: () => void): void {
    for (let i = 0; i < ticks; i++) {
      act?.();
      this.#applyState(++this.tick);
      this.#send();
      for (const watcher of this.watchers) watcher.receive(this.tick);
    }
  }

  /** Each row is whole, and the mirror finds what has changed. An entity's slot in the zone is its id. */
  #applyState(tick: number): void {
    const out = new StateRowsWriter();
    for (const { id, kind, lanes, visibleTo, weight } of this.#touched) {
      out.entity(id, RowFlag.introduced, kind.maskAt[Detail.owner]);
      out.introduce(id, kind.index, visibleTo, weight);
      out.lanes(lanes, 0, kind.sentLanes);
    }
    const players = this.watchers.map(({ self, groups, promoted }) => ({ slot: self.id, groups, promoted }));
    const state = stateOf({ tick, players, hasHide: true, despawned: this.#despawned, events: this.#events.finish() });
    this.views.mirror.apply({ ...state, entities: out.finish() }, tick);
    this.#touched.clear();
    this.#events.clear();
    this.#despawned = [];
  }

  #send(): void {
    const rows = new ReportRowsWriter();
    for (const watcher of this.watchers) {
      rows.add(watcher.report());
      watcher.sent = [];
    }
    const reports = {
      regions: [0],
      viewers: rows.take(),
      maxBatchBytes: this.maxBatchBytes,
      overheadBytes: OVERHEAD_BYTES,
    };
    this.messages = [];
    this.views.takeReports('gateway', reports, (batches) => this.#carry(batches));
    this.views.checkInvariants();
    this.views.send(this.tick);
  }

  #carry(message: Batches): void {
    let batches = 0;
    for (const reader = new BatchesReader(message); reader.next(); batches++) {
      this.#joiner.add(reader, 0);
      this.#joiner.join();
      const watcher = this.watchers.find(({ self }) => self.id === reader.connection);
      watcher?.send(this.#joined.slice(0, reader.length), this.tick);
    }
    this.messages.push({ batches, pieceBytes: message.pieces.length });
  }
}
