import { bitsFor, BitWriter, Detail, joinPackings, type GameLayout, type Packing } from '@fraynet/schema';
import * as format from './format.ts';
import { Head, HEAD_BITS, HEAD_MASK, Item, TAG_BITS, tagOf, type InputFeedback } from './format.ts';
import { Box, type KindCodec, type Pose } from './kind-codec.ts';
import { BODY_WORD_BITS } from './record-bodies.ts';

const MAX_WINDOW_STEPS = 2 ** 32 - 1;
/** What a context takes, apart from its kind. */
const CONTEXT_BITS = TAG_BITS + 2 + format.WINDOW_WIDTH_BITS + format.GAP_ORDER_BITS;
export const CONTEXT_KIND_AT = TAG_BITS + 1;

/** What is known of some records beforehand. A bad guess only costs bits. */
export interface RecordGuess {
  /** Most lie within this distance of the viewer along each axis. */
  readonly windowCm: number;
  /** The gaps between their handles are about 2 to the power of this. */
  readonly gapOrder: number;
}

/**
 * Writes the part of a batch that is one viewer's own. Call `begin`, then add items, and then `end`. Records take fewest
 * bits in the order of their handles.
 *
 * A hot loop may append records to `out` itself, for as long as they suit the open context, and then set `lastHandle`.
 */
export class BatchWriter {
  handleBits = 1;
  readonly out = new BitWriter();
  /** The open context. Its codec is undefined while there is none that the next record may use. */
  codec: KindCodec | undefined;
  readonly window = new Box();
  gapOrder = 0;
  /** Its bits. With another kind at `CONTEXT_KIND_AT` that has the same position field, they open the same window. */
  contextWord = 0;
  readonly contextBits: number;
  lastHandle = -1;
  readonly #layout: GameLayout;
  readonly #kindBits: number;
  /** The viewer's position, as the header has it. */
  readonly #origin = new Int32Array(3);
  readonly #originPacking: Packing | undefined;
  #tick = 0;

  constructor(layout: GameLayout) {
    this.#layout = layout;
    this.#kindBits = format.indexBitsOf(layout.kinds);
    this.contextBits = CONTEXT_BITS + this.#kindBits;
    this.#originPacking = joinPackings(layout.player.axes.map((axis, i) => axis.packing(i, Detail.far)));
  }

  get noticeBytes(): number {
    return (TAG_BITS + this.handleBits + 7) >> 3;
  }

  /** How long the part would be if it ended here. */
  get byteLength(): number {
    return (this.out.bitLength + TAG_BITS + 7) >> 3;
  }

  /** Starts a batch for the player whose row lies at `base`. */
  begin(tick: number, view: number, lanes: Int32Array, base: number): void {
    const out = this.out.reset();
    const { axes } = this.#layout.player;
    this.#tick = tick;
    this.codec = undefined;
    this.lastHandle = -1;
    out.short(tick, format.TICK_BITS);
    out.short(
      (view & ((1 << format.VIEW_BITS) - 1)) | (this.handleBits << format.VIEW_BITS),
      format.VIEW_BITS + format.HANDLE_WIDTH_BITS,
    );
    if (this.#originPacking) out.packed(this.#originPacking, lanes, base);
    for (let i = 0; i < 3; i++) {
      if (!this.#originPacking) axes[i].write(out, lanes, base + i, Detail.far);
      this.#origin[i] = axes[i].refine(axes[i].coarsen(lanes[base + i], Detail.far), Detail.far);
    }
  }

  /** Returns how many bytes of `out` are written. */
  end(): number {
    this.out.short(tagOf(Item.end), TAG_BITS);
    return this.out.finish();
  }

  own(feedback: Readonly<InputFeedback>, mask: number, lanes: Int32Array, base: number): void {
    const { tick, missedInputs, inputTick, slackMs } = feedback;
    const { components, countAt } = this.#layout.player;
    const out = this.out;
    out.short(tagOf(Item.own), TAG_BITS);
    out.short(missedInputs, format.MISSED_BITS);
    out.short(Number(inputTick > 0) | (Number(tick < this.#tick) << 1), 2);
    if (inputTick > 0) {
      const { MAX_SLACK_MS } = format;
      out.short(inputTick, format.INPUT_TICK_BITS);
      out.short(Math.min(Math.max(slackMs, -MAX_SLACK_MS), MAX_SLACK_MS) + MAX_SLACK_MS, format.SLACK_BITS);
    }
    if (tick < this.#tick) out.varuint(this.#tick - tick);
    out.bits(mask, countAt[Detail.owner]);
    for (let left = mask; left !== 0; left &= left - 1) {
      const { struct, at } = components[format.lowestBit(left)];
      struct.write(out, lanes, base + at, Detail.owner);
    }
  }

  /** Says that an entity has gone from view, or has fallen to the far tier. */
  notice(item: typeof Item.despawn | typeof Item.demotion, handle: number): void {
    this.out.short(tagOf(item), TAG_BITS);
    this.out.bits(handle, this.handleBits);
  }

  /** Writes a record, unless `byteLength` would then be over `maxBytes`. Its body is at `body` in `bodies`. */
  record(
    handle: number,
    codec: KindCodec,
    pose: Pose,
    guess: RecordGuess,
    bodies: Int32Array,
    body: number,
    maxBytes: number,
  ): boolean {
    const { out, window } = this;
    const startBits = out.bitLength;
    const isSuited = codec === this.codec && window.isGrounded === pose.isGrounded && window.holds(pose);
    if (!isSuited) this.#openContextFor(codec, pose, guess);
    // A gap goes in an exponential Golomb code: a zero for each bit that it needs beyond the order, a one, and its bits.
    const code = ((handle - this.lastHandle - 1) & ((1 << this.handleBits) - 1)) + (1 << this.gapOrder);
    const codeBits = bitsFor(code) - 1;
    const head = bodies[body] & HEAD_MASK;
    out.short(head === Head.other ? tagOf(Item.record) : head, head === Head.other ? TAG_BITS : HEAD_BITS);
    out.short(1 << (codeBits - this.gapOrder), codeBits - this.gapOrder + 1);
    out.short(code, codeBits);
    window.write(out, pose);
    for (let left = bodies[body] >> HEAD_BITS, at = body + 1; left > 0; left -= BODY_WORD_BITS)
      out.short(bodies[at++], Math.min(left, BODY_WORD_BITS));
    if (this.byteLength <= maxBytes) {
      this.lastHandle = handle;
      return true;
    }
    out.moveTo(startBits);
    if (!isSuited) this.codec = undefined;
    return false;
  }

  /** The most that a record can take in any batch, given the first word of its body. */
  maxBytesOf({ widths }: KindCodec, header: number): number {
    const gapBits = 2 * this.handleBits + 2;
    const positionBits = widths[0] + widths[1] + widths[2];
    return (this.contextBits + TAG_BITS + gapBits + positionBits + (header >> HEAD_BITS) + 7) >> 3;
  }

  /** Opens the context that most of a tier's records will suit. */
  openUsualContext(codec: KindCodec, isGrounded: boolean, guess: RecordGuess): void {
    const bits = usualBitsOf(codec, guess);
    this.window.isGrounded = isGrounded;
    codec.aim(this.window, this.#origin, bits);
    this.#writeContext(codec, bits, guess);
  }

  #openContextFor(codec: KindCodec, pose: Pose, guess: RecordGuess): void {
    const { window } = this;
    let bits = usualBitsOf(codec, guess);
    window.isGrounded = pose.isGrounded;
    codec.aim(window, this.#origin, bits);
    while (!window.holds(pose)) codec.aim(window, this.#origin, ++bits);
    this.#writeContext(codec, bits, guess);
    // A window that has been widened for one entity is not kept for the next.
    if (bits > usualBitsOf(codec, guess)) this.codec = undefined;
  }

  #writeContext(codec: KindCodec, bits: number, { gapOrder }: RecordGuess): void {
    this.codec = codec;
    this.gapOrder = Math.min(gapOrder, this.handleBits, (1 << format.GAP_ORDER_BITS) - 1);
    const tierAndKind = Number(codec.detail === Detail.mid) | (codec.kind.index << 1);
    const sizes =
      Number(this.window.isGrounded) | ((bits - 1) << 1) | (this.gapOrder << (1 + format.WINDOW_WIDTH_BITS));
    this.contextWord = tagOf(Item.context) | (tierAndKind << TAG_BITS) | (sizes << (CONTEXT_KIND_AT + this.#kindBits));
    this.out.short(this.contextWord, this.contextBits);
  }
}

function usualBitsOf({ stepM }: KindCodec, { windowCm }: RecordGuess): number {
  return bitsFor(Math.min(MAX_WINDOW_STEPS, windowCm / (50 * stepM)) | 1);
}
