import { MalformedRowsError, StateRowsReader, StateRowsWriter, type EntityRow } from '@fraynet/bus';
import {
  Detail,
  jsonOfLanes,
  lanesOfJson,
  StructField,
  type EntityId,
  type Field,
  type GameLayout,
  type KindLayout,
} from '@fraynet/schema';
import type { StoredSchema } from './stored-schema.ts';
import type { Translator } from './translator.ts';

/**
 * Rewrites the lists of ghosts from one region whose zone runs another build. The two agree on all that clients are sent,
 * which comes first in a row. The components that stay on the server are migrated and matched by name. A ghost is only
 * a copy, so a value that does not fit reads as the nearest that does.
 */
export class GhostTranslator {
  readonly schema: StoredSchema;
  readonly #layout: GameLayout;
  readonly #translator: Translator;
  readonly #out = new StateRowsWriter();
  /** The ghosts of the last list, as their sender has them, since a list holds only the components that have changed. */
  #theirs = new Map<EntityId, Int32Array>();

  constructor(layout: GameLayout, translator: Translator, schema: StoredSchema) {
    this.schema = schema;
    this.#layout = layout;
    this.#translator = translator;
  }

  /** Undefined if the list builds on one that this has not had. Throws `MalformedRowsError` or `MalformedError`. */
  translate(list: Uint8Array): Uint8Array | undefined {
    const theirs = new Map<EntityId, Int32Array>();
    const row: EntityRow = { id: 0, kind: 0, components: 0, visibleTo: 0 };
    this.#out.take();
    for (const rows = new StateRowsReader(list); !rows.isDone;) {
      rows.entity(row);
      const kind = this.#layout.kinds.list.at(row.kind);
      const struct = kind && this.schema.fieldAt(['entities', kind.name]);
      if (!kind || !(struct instanceof StructField)) throw new MalformedRowsError(`ghost ${row.id} has no kind`);
      const isWhole = row.components === (1 << struct.members.length) - 1;
      const lanes = isWhole ? new Int32Array(struct.laneCount) : this.#theirs.get(row.id);
      if (lanes?.length !== struct.laneCount) return undefined;
      struct.members.forEach(({ at, field }, i) => row.components & (1 << i) && rows.lanes(lanes, at, field.laneCount));
      theirs.set(row.id, lanes);
      this.#write(row, kind, struct, lanes, isWhole);
    }
    this.#theirs = theirs;
    return this.#out.take();
  }

  #write(row: EntityRow, kind: KindLayout, struct: Field, lanes: Int32Array, isWhole: boolean): void {
    const sentMask = kind.maskAt[Detail.owner];
    const hasOthers = isWhole || (row.components & ~sentMask) !== 0;
    const mask = (row.components & sentMask) | (hasOthers ? ((1 << kind.components.length) - 1) & ~sentMask : 0);
    const own = hasOthers ? this.#ownLanes(kind, struct, lanes) : lanes;
    this.#out.entity(row.id, row.kind, mask, row.visibleTo);
    for (const { index, at, struct: part } of kind.components)
      if (mask & (1 << index)) this.#out.lanes(sentMask & (1 << index) ? lanes : own, at, part.laneCount);
  }

  #ownLanes(kind: KindLayout, struct: Field, lanes: Int32Array): Int32Array {
    const components = this.#translator.ghost(kind.name, jsonOfLanes(struct, lanes), this.schema.migration);
    return lanesOfJson(kind.struct, components ?? {}, '', () => undefined);
  }
}
