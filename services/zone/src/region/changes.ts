// What a commit holds of a region, and how a restore applies it; see `Changes` in store.proto.
import { bytesOf, lanesOf, wholeNumbersOf, type Changes, type Checkpoint, type StoredColumn } from '@fraynet/proto';
import { MalformedError, Migration, shapeOf, type ComponentLayout, type KindLayout } from '@fraynet/schema';
import { GROUP_BITS, grown } from '@fraynet/world';
import { unpackEntities, type Container } from './contents.ts';
import { OWN } from './entities.ts';
import type { Sliced } from './sliced.ts';

/** One component of the entities of one kind that have changed it. It keeps its memory from commit to commit. */
class ColumnWriter {
  readonly #kind: KindLayout;
  readonly #component: ComponentLayout;
  #count = 0;
  #ids = new Float64Array(0);
  #lanes = new Int32Array(0);

  constructor(kind: KindLayout, component: ComponentLayout) {
    this.#kind = kind;
    this.#component = component;
  }

  add(id: number, rows: Int32Array, base: number): void {
    const { at, struct } = this.#component;
    const { laneCount } = struct;
    const index = this.#count++;
    if (index >= this.#ids.length) {
      this.#ids = grown(this.#ids, this.#count);
      this.#lanes = grown(this.#lanes, this.#ids.length * laneCount);
    }
    const lanes = this.#lanes;
    this.#ids[index] = id;
    for (let i = 0; i < laneCount; i++) lanes[index * laneCount + i] = rows[base + at + i];
  }

  /** Valid until the next `add`. */
  take(): StoredColumn[] {
    const { name, struct } = this.#component;
    const count = this.#count;
    this.#count = 0;
    if (count === 0) return [];
    const component = {
      name,
      shape: shapeOf(struct),
      lanes: bytesOf(this.#lanes.subarray(0, count * struct.laneCount)),
    };
    return [{ kind: this.#kind.name, component, entityF64s: bytesOf(this.#ids.subarray(0, count)) }];
  }
}

/** Finds the components that have changed since the last commit, of the entities that it had. */
export class ChangedColumns {
  readonly #state: Container;
  /** By kind, and then by component. */
  readonly #writers: (ColumnWriter[] | undefined)[] = [];
  #sinceTick = -Infinity;
  /** An entity with this order or a higher one is newer than the last commit, and goes into the next one whole. */
  #newOrder = 0;

  constructor(state: Container) {
    this.#state = state;
  }

  get isEmpty(): boolean {
    return this.#state.entities.changedTick <= this.#sinceTick;
  }

  /** Counts all that the region holds as stored. */
  clear(): void {
    this.#sinceTick = this.#state.time.tick;
    this.#newOrder = this.#state.entities.nextOrder;
  }

  /** Valid until the next call. */
  take(): StoredColumn[] {
    const { store, owners, orders } = this.#state.entities;
    const sinceTick = this.#sinceTick;
    for (let slot = 0; slot < store.slotLimit; slot++) {
      if (store.groupTicks[slot >> GROUP_BITS] <= sinceTick) slot |= (1 << GROUP_BITS) - 1;
      else if (store.changedTicks[slot] > sinceTick && store.ids[slot] !== 0 && owners[slot] === OWN) {
        if (orders[slot] >= this.#newOrder) continue;
        const writers = this.#writers[store.kinds[slot]] ?? this.#addWriters(store.kindAt(slot));
        const rows = store.lanesAt(slot);
        for (let left = store.changedSince(slot, writers.length, sinceTick); left !== 0; left &= left - 1)
          writers[31 - Math.clz32(left & -left)].add(store.ids[slot], rows, store.bases[slot]);
      }
    }
    this.clear();
    return this.#writers.flatMap((writers) => writers?.flatMap((writer) => writer.take()) ?? []);
  }

  #addWriters(kind: KindLayout): ColumnWriter[] {
    return (this.#writers[kind.index] = kind.components.map((component) => new ColumnWriter(kind, component)));
  }
}

/**
 * A checkpoint as it would be after some commits, apart from its entities and timers, which `applyChanges` brings up to
 * date. Throws `MalformedError`.
 */
export function foldChanges(checkpoint: Checkpoint, commits: readonly Changes[]): Checkpoint {
  if (commits.length === 0) return checkpoint;
  const writes = commits.map(({ written }) => {
    if (written?.contents) return { written, contents: written.contents };
    throw new MalformedError('a commit has no contents');
  });
  const fold = <Row>(
    rowsOf: (part: Checkpoint) => readonly Row[],
    keyOf: (row: Row) => number,
    removedBy: (changes: Changes) => readonly number[] = () => [],
  ): Row[] => {
    const rows = new Map(rowsOf(checkpoint).map((row) => [keyOf(row), row]));
    commits.forEach((changes, index) => {
      for (const key of removedBy(changes)) rows.delete(key);
      for (const row of rowsOf(writes[index].written)) rows.set(keyOf(row), row);
    });
    return [...rows.values()];
  };
  const idOf = ({ id }: { readonly id: number }): number => id;
  const last = writes[writes.length - 1];
  const sessions = fold(
    ({ contents }) => contents?.sessions ?? [],
    ({ entity }) => entity,
    (changes) => changes.removedEntities,
  );
  // Decoded messages keep their defaults on their prototypes, where a spread would not find them.
  return Object.assign(Object.create(last.written) as Checkpoint, {
    contents: Object.assign(Object.create(last.contents) as typeof last.contents, { sessions }),
    departures: [checkpoint, ...writes.map(({ written }) => written)].flatMap(({ departures }) => departures),
    tasks: fold(
      ({ tasks }) => tasks,
      idOf,
      (changes) => changes.removedTasks,
    ),
    leavers: fold(
      ({ leavers }) => leavers,
      idOf,
      (changes) => changes.removedLeavers,
    ),
    kept: fold(
      ({ kept }) => kept,
      idOf,
      (changes) => changes.removedKept,
    ),
    outbox: fold(
      ({ outbox }) => outbox,
      ({ serial }) => serial,
      (changes) => changes.removedOutbox,
    ),
    receipts: fold(
      ({ receipts }) => receipts,
      ({ region }) => region,
    ),
  });
}

/** Applies a commit to the entities and timers. Throws `MalformedError` or `MalformedRowsError`. */
export function* applyChanges(state: Container, changes: Changes): Sliced<void> {
  const { entities, timers } = state;
  for (const id of changes.removedTimers) timers.cancel(id);
  for (const entity of changes.removedEntities.flatMap((id) => entities.owned(id) ?? [])) {
    timers.cancelAllOf(entity);
    entities.remove(entity);
  }
  if (changes.written?.contents) yield* unpackEntities(state, changes.written.contents);
  for (const column of changes.columns) applyColumn(state, column);
}

function applyColumn(
  { layout, entities, onLoss }: Container,
  { kind: name, component, entityF64s }: StoredColumn,
): void {
  if (!component) throw new MalformedError('a column has no component');
  const path = `entities.${name}.${component.name}`;
  const kind = layout.kinds.find(name);
  const target = kind?.components.find((own) => own.name === component.name);
  // A kind that the game lacks has been reported with its entities.
  if (kind && !target) onLoss(path);
  if (!kind || !target) return;
  const migration = new Migration(component.shape, target.struct, (rest) => onLoss(`${path}${rest}`));
  const ids = wholeNumbersOf(entityF64s, 1);
  const lanes = lanesOf(component.lanes, ids.length * migration.laneCount);
  for (let i = 0; i < ids.length; i++) {
    const slot = entities.store.slotOf(ids[i]);
    if (slot === undefined || entities.store.kinds[slot] !== kind.index) continue;
    entities.setComponent(slot, target, migration.convert(lanes, i * migration.laneCount), 0);
  }
}
