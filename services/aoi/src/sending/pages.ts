import { ANCHOR, CHUNK_BITS, PAGE_FORM_BITS, PageForm, type ItemWriter, type PageSource } from '@fraynet/replication';
import { Detail, type EntityId, type GameLayout, type KindLayout } from '@fraynet/schema';
import { firstSlot } from '@fraynet/world';
import type { Scene } from '../scene/scene.ts';
import type { Viewer } from '../viewers/viewer.ts';
import type { Censor, Row } from './censor.ts';
import { Memo, MISSING } from './memo.ts';
import type { SharedItems } from './shared-items.ts';

/** A page of several entities stays under about this size, so that a budget can be filled closely. */
export const PAGE_BYTES = 256;
/** What the step from one id to the next mostly takes. */
const USUAL_ID_BITS = 25;

/**
 * Encodes the pages of one send. A page is known by its form, its chunk and its members, and by nothing about any viewer.
 * So all the viewers of a crowd ask for the same few pages, and each is encoded once. Only one that has a component which
 * viewers read differently is encoded for each of them.
 */
export class Pages implements PageSource {
  readonly #scene: Scene;
  readonly #censor: Censor;
  readonly #writer: ItemWriter;
  readonly #items: SharedItems;
  /** By kind and form. */
  readonly #maxMembers: readonly (readonly number[])[];
  readonly #memo = new Memo();
  /** By chunk: the page that brings all of its scenery into view. It serves every send until the chunk changes. */
  readonly #scenery = new Map<number, { edition: number; handleBits: number; bytes: DataView }>();
  #viewer: Viewer | undefined;

  constructor(layout: GameLayout, scene: Scene, censor: Censor, writer: ItemWriter, items: SharedItems) {
    this.#scene = scene;
    this.#censor = censor;
    this.#writer = writer;
    this.#items = items;
    this.#maxMembers = layout.kinds.list.map(maxMembersOf);
  }

  /** Call before each send. */
  clear(): void {
    this.#memo.clear();
  }

  /** Those of a chunk's `members` that go on the first of their pages. */
  firstPageOf(form: PageForm, chunk: number, members: number): number {
    const { store, chunks } = this.#scene;
    const ofKind = chunks.ofFirstKind(chunk, members);
    const most = this.#maxMembers[store.kinds[firstSlot(chunk, members)]][form];
    if (most >= 1 << CHUNK_BITS) return ofKind;
    let rest = ofKind;
    for (let i = 0; i < most; i++) rest &= rest - 1;
    return ofKind ^ rest;
  }

  /** The shared item for members that `firstPageOf` has given. */
  itemOf(viewer: Viewer, form: PageForm, chunk: number, members: number): number {
    const { store } = this.#scene;
    const key = (chunk << PAGE_FORM_BITS) | form;
    const known = this.#memo.get(key, members);
    if (known !== MISSING) return known;
    const kind = store.kindAt(firstSlot(chunk, members));
    const isAlike = this.#isAlikeForAll(
      chunk,
      members,
      kind.censoredMask & (form === PageForm.bare ? ANCHOR : kind.maskAt[Detail.far]),
    );
    const isScenery = isAlike && form === PageForm.bound && members === -1 && this.#scene.chunks.isScenery(chunk);
    this.#viewer = viewer;
    const item = isScenery ? this.#sceneryItemOf(chunk, kind) : this.#encode(form, chunk, members, kind);
    if (isAlike) this.#memo.set(key, members, item);
    return item;
  }

  lengthOf(item: number): number {
    return this.#items.lengthOf(item);
  }

  idOf(slot: number): EntityId {
    return this.#scene.store.ids[slot];
  }

  isAtRest(slot: number): boolean {
    return !this.#scene.chunks.isMoving(slot);
  }

  rowOf(slot: number, mask: number): Readonly<Row> {
    if (!this.#viewer) throw new Error('a page is being written for no viewer');
    return this.#censor.rowOf(this.#viewer, slot, mask);
  }

  #isAlikeForAll(chunk: number, members: number, mask: number): boolean {
    for (let left = mask === 0 ? 0 : members; left !== 0; left &= left - 1)
      if (!this.#censor.isAlikeForAll(firstSlot(chunk, left), mask)) return false;
    return true;
  }

  #encode(form: PageForm, chunk: number, members: number, kind: KindLayout): number {
    const length = this.#writer.page(form, chunk, members, kind, this);
    return this.#items.add(this.#writer.view, length);
  }

  #sceneryItemOf(chunk: number, kind: KindLayout): number {
    const edition = this.#scene.chunks.editionOf(chunk);
    const { handleBits } = this.#writer;
    const kept = this.#scenery.get(chunk);
    if (kept?.edition === edition && kept.handleBits === handleBits)
      return this.#items.add(kept.bytes, kept.bytes.byteLength);
    const item = this.#encode(PageForm.bound, chunk, -1, kind);
    this.#scenery.set(chunk, {
      edition,
      handleBits,
      bytes: new DataView(this.#writer.view.buffer.slice(0, this.lengthOf(item))),
    });
    return item;
  }
}

/** By form. */
function maxMembersOf({ components, countAt }: KindLayout): number[] {
  const bits = components
    .slice(0, Math.max(1, countAt[Detail.far]))
    .map(({ struct }) => struct.laneCodes(0, Detail.far)?.reduce((sum, code) => sum + code.bits, 0) ?? struct.maxBits);
  const wholeBits = bits.reduce((sum, more) => sum + more, 1);
  return [bits[0], wholeBits, wholeBits + USUAL_ID_BITS].map((each) =>
    Math.max(1, Math.floor((8 * PAGE_BYTES) / each)),
  );
}
