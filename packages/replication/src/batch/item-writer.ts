import {
  bitsFor,
  BitWriter,
  Detail,
  type EntityId,
  type EventLayout,
  type GameLayout,
  type KindLayout,
} from '@fraynet/schema';
import * as format from './format.ts';
import { ANCHOR, CHUNK_BITS, isSingle, Item, lowestBit, Membership, PageForm, TAG_BITS, tagOf } from './format.ts';
import { Box, codecsOf, Pose, type KindCodec } from './kind-codec.ts';

/** What a page needs to know of its members. */
export interface PageSource {
  idOf(handle: number): EntityId;
  isAtRest(handle: number): boolean;
  /** The entity's row, for the components in `mask`. It starts at `base` in what is returned. */
  rowOf(handle: number, mask: number): { readonly lanes: Int32Array; readonly base: number };
}

/** Writes the items that viewers can share: events and pages. Each method leaves one in `view`, and returns its length. */
export class ItemWriter {
  handleBits = 1;
  readonly #layout: GameLayout;
  readonly #out = new BitWriter();
  readonly #box = new Box();
  readonly #codecs: readonly KindCodec[];
  /** Those of the page's members, in order. */
  readonly #poses = Array.from({ length: format.CHUNK_SIZE }, () => new Pose());

  constructor(layout: GameLayout) {
    this.#layout = layout;
    this.#codecs = codecsOf(layout, Detail.far);
  }

  get view(): DataView {
    return this.#out.viewFor(0);
  }

  /** With `isByHandle`, each reference in `lanes` that is not null holds its entity's handle plus one, and not its id. */
  event(event: EventLayout, ticksAgo: number, isByHandle: boolean, lanes: Int32Array): number {
    const out = this.#out.reset();
    out.short(tagOf(Item.event), TAG_BITS);
    out.bits(event.index, format.indexBitsOf(this.#layout.events));
    out.flag(isByHandle);
    out.flag(ticksAgo > 0);
    if (ticksAgo > 0) out.short(Math.min(ticksAgo, (1 << format.EVENT_AGE_BITS) - 1), format.EVENT_AGE_BITS);
    event.payload.write(out, lanes);
    return out.finish();
  }

  /** `members` has a bit for each of the chunk's handles that is on the page. They are all of `kind`. */
  page(form: PageForm, chunk: number, members: number, kind: KindLayout, source: PageSource): number {
    const out = this.#out.reset();
    const first = chunk << CHUNK_BITS;
    const codec = this.#codecs[kind.index];
    const mask = form === PageForm.bare ? ANCHOR : codec.kind.maskAt[codec.detail];
    out.short(tagOf(Item.page), TAG_BITS);
    out.short(form, format.PAGE_FORM_BITS);
    out.bits(chunk, Math.max(0, this.handleBits - CHUNK_BITS));
    this.#writeMembership(members);
    out.short(codec.kind.index, format.indexBitsOf(this.#layout.kinds));
    let count = 0;
    for (let left = members; left !== 0; left &= left - 1) {
      const { lanes, base } = source.rowOf(first | lowestBit(left), 0);
      codec.locate(lanes, base, this.#poses[count++]);
    }
    this.#writeBox(codec, count);
    let lastId = 0;
    let lastStep = 0;
    for (let left = members, i = 0; left !== 0; left &= left - 1) {
      const handle = first | lowestBit(left);
      if (form === PageForm.bound) {
        const step = source.idOf(handle) - lastId;
        this.#writeStep(step, lastStep);
        lastId += lastStep = step;
      }
      if (form !== PageForm.bare) out.flag(source.isAtRest(handle));
      const { lanes, base } = source.rowOf(handle, mask);
      this.#box.write(out, this.#poses[i++]);
      codec.write(out, mask, lanes, base);
    }
    return out.finish();
  }

  /** Entities that were spawned together have ids that rise by even steps. */
  #writeStep(step: number, lastStep: number): void {
    this.#out.flag(step === lastStep);
    if (step === lastStep) return;
    this.#out.flag(step < 0);
    this.#out.varuint(Math.abs(step));
  }

  #writeMembership(members: number): void {
    const out = this.#out;
    const membership = members === -1 ? Membership.all : isSingle(members) ? Membership.one : Membership.some;
    out.short(membership, format.MEMBERSHIP_BITS);
    if (membership === Membership.one) out.short(lowestBit(members), CHUNK_BITS);
    if (membership === Membership.some) out.bits(members, format.CHUNK_SIZE);
  }

  #writeBox(codec: KindCodec, count: number): void {
    const box = this.#box;
    let { x: minX, y: minY, z: minZ, x: maxX, y: maxY, z: maxZ, isGrounded } = this.#poses[0];
    for (let i = 1; i < count; i++) {
      const pose = this.#poses[i];
      minX = Math.min(minX, pose.x);
      minY = Math.min(minY, pose.y);
      minZ = Math.min(minZ, pose.z);
      maxX = Math.max(maxX, pose.x);
      maxY = Math.max(maxY, pose.y);
      maxZ = Math.max(maxZ, pose.z);
      isGrounded &&= pose.isGrounded;
    }
    box.isGrounded = isGrounded;
    box.x.set(minX, bitsFor(maxX - minX));
    box.y.set(minY, bitsFor(maxY - minY));
    box.z.set(minZ, bitsFor(maxZ - minZ));
    this.#out.flag(isGrounded);
    for (let i = 0; i < (isGrounded ? 2 : 3); i++) {
      const axis = format.PAGE_AXES[i];
      this.#out.bits(box.ranges[axis].low - codec.lows[axis], codec.widths[axis]);
      if (count > 1) this.#out.short(box.ranges[axis].bits, bitsFor(codec.widths[axis]));
    }
  }
}
