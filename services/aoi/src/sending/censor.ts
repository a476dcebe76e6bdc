import { Detail, withoutHidden, type EntityId, type KindLayout } from '@fraynet/schema';
import { VISIBLE_TO_ALL } from '@fraynet/world';
import type { Mirror, MirroredEvent } from '../mirror/mirror.ts';
import type { Viewer } from '../viewers/viewer.ts';

/** An entity's lanes start at `base`. */
export interface Row {
  lanes: Int32Array;
  base: number;
}

/**
 * Gives the mirror's entities and events as one viewer may read them. Every component that is not alike for all viewers
 * passes through here. A row that it returns lasts until the next call.
 */
export class Censor {
  readonly #mirror: Pick<Mirror, 'store' | 'guards' | 'references' | 'privateInput'>;
  readonly #row: Row = { lanes: new Int32Array(0), base: 0 };

  constructor(mirror: Pick<Mirror, 'store' | 'guards' | 'references' | 'privateInput'>) {
    this.#mirror = mirror;
  }

  /** The components of a tier that have changed after `tick`, but not those withheld, whose changes are secret too. */
  newsSince({ groups }: Viewer, slot: number, detail: Detail, tick: number): number {
    const { store, guards } = this.#mirror;
    const { countAt, guardedMask } = store.kindAt(slot);
    const changed = store.changedSince(slot, countAt[detail], tick);
    return changed & guardedMask ? changed & ~guards.unseenSince(slot, groups, tick) : changed;
  }

  /** Whether every viewer reads these components of the entity as they are. */
  isAlikeForAll(slot: number, mask: number): boolean {
    const { store, references } = this.#mirror;
    return (mask & store.kindAt(slot).guardedMask) === 0 && references.readersOfAll(slot, mask) === VISIBLE_TO_ALL;
  }

  /** Another entity's row, of which the components in `mask` are fit to send. */
  rowOf(viewer: Viewer, slot: number, mask: number): Readonly<Row> {
    const { store, guards } = this.#mirror;
    const kind = store.kindAt(slot);
    const copy = this.#withoutHidden(viewer, slot, kind, mask);
    return this.#rowFrom(slot, mask & kind.guardedMask ? guards.blank(slot, mask, viewer.groups, copy) : copy);
  }

  /** What has changed in the viewer's own entity since the last own state that it acked. */
  ownNews({ slot, ownAckedTick, regroupedTick }: Viewer): number {
    const { store, privateInput } = this.#mirror;
    const { countAt, referenceMask } = store.kindAt(slot);
    return (
      store.changedSince(slot, countAt[Detail.owner], ownAckedTick) |
      (privateInput?.changedSince(slot, ownAckedTick) ?? 0) |
      (ownAckedTick < regroupedTick ? referenceMask : 0)
    );
  }

  ownRow(viewer: Viewer, mask: number): Readonly<Row> {
    const { store, privateInput } = this.#mirror;
    const { slot } = viewer;
    const copy = this.#withoutHidden(viewer, slot, store.kindAt(slot), mask);
    return this.#rowFrom(slot, privateInput ? privateInput.withWholeInput(slot, copy) : copy);
  }

  payloadOf(viewer: Viewer, { layout, lanes }: MirroredEvent): Int32Array {
    const { references, laneCount } = layout.payload;
    return withoutHidden(
      lanes,
      references,
      (id, i) => id !== viewer.entity && (lanes[laneCount + i] & viewer.groups) === 0,
    );
  }

  #rowFrom(slot: number, copy: Int32Array | undefined): Row {
    const { store } = this.#mirror;
    this.#row.lanes = copy ?? store.lanesAt(slot);
    this.#row.base = copy ? 0 : store.bases[slot];
    return this.#row;
  }

  /** A copy of the entity's row, if these components name an entity that the viewer may not see. */
  #withoutHidden(viewer: Viewer, slot: number, kind: KindLayout, mask: number): Int32Array | undefined {
    const { store, references: readers } = this.#mirror;
    if ((mask & kind.referenceMask) === 0 || (readers.readersOfAll(slot, mask) & viewer.groups) !== 0) return undefined;
    const row = store.lanesAt(slot).subarray(store.bases[slot], store.bases[slot] + kind.sentLanes);
    const seen = this.#blankReferences(viewer, row, kind, mask);
    return seen === row ? undefined : seen;
  }

  #blankReferences({ entity, groups }: Viewer, row: Int32Array, kind: KindLayout, mask: number): Int32Array {
    const isHidden = (id: EntityId): boolean => id !== entity && (this.#mirror.references.readersOf(id) & groups) === 0;
    const components = kind.components.filter(({ index }) => mask & kind.referenceMask & (1 << index));
    return components.reduce((seen, { references }) => withoutHidden(seen, references, isHidden), row);
  }
}
