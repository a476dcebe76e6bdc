import {
  BitReader,
  bitsFor,
  BitWriter,
  Detail,
  joinPackings,
  MalformedError,
  type EntityId,
  type EventLayout,
  type GameLayout,
  type KindLayout,
  type Packing,
} from '@fraynet/schema';
import { PositionWindow, readTick } from './low-bits.ts';
import { itemAt } from './session-messages.ts';

/*
 * A batch is a header and then items. Each is packed in bits and padded to a byte, so that an item is encoded once
 * and copied to every viewer that needs it. A batch decodes without any other.
 *
 *   header    | tick (24) | view (8) | handle width (5) | the viewer's position, as in the far tier |
 *
 *   own       | 0 (2) | 0 (2) | missed inputs (12) | timed (1) | late (1) | if timed: input tick (10), slack (12) |
 *             | if late: ticks ago (varuint) | mask | components |
 *   promoted  | 0 (2) | 1 (2) | record, with near detail and a whole position |
 *   despawn   | 0 (2) | 2 (2) | handle |
 *   event     | 0 (2) | 3 (2) | event | ticks ago (4) | payload |
 *   near, mid and far   | 1, 2 or 3 (2) | record, with the position's low bits |
 *
 *   record    | handle | kind | contents | components |
 *   contents  | 1 | the anchor alone
 *             | 0 | 1 | the anchor and its companion
 *             | 0 | 0 | mask | bound (1) | if so the id (varuint) |
 *
 * The anchor is the component that has the position; `pairMaskOf` says which is its companion. A handle is a short
 * name for an entity. A record that is `bound` says which entity its handle stands for.
 */
const TICK_BITS = 24;
const VIEW_BITS = 8;
const VIEW_MASK = (1 << VIEW_BITS) - 1;
const HANDLE_WIDTH_BITS = 5;
const MISSED_BITS = 12;
const INPUT_TICK_BITS = 10;
const SLACK_BITS = 12;
const MAX_SLACK_MS = (1 << (SLACK_BITS - 1)) - 1;
const EVENT_AGE_BITS = 4;
const OTHER = 0;
const Other = { own: 0, promoted: 1, despawn: 2, event: 3 } as const;

export const MISSED_INPUTS_MODULUS = 1 << MISSED_BITS;
/** Bits of a record's mask: it has the anchor, and it has the entity's id. */
export const ANCHOR = 1;
export const BINDING = 1 << 30;

/** How a record is written: as one of the tiers, whose values are those of `Detail`, or as promoted. */
export const PROMOTED = 0;
export type RecordForm = typeof PROMOTED | typeof Detail.near | typeof Detail.mid | typeof Detail.far;
export const FORMS = 4;

export function detailOf(form: RecordForm): Detail {
  return form === PROMOTED ? Detail.near : form;
}

/** What the zone says of a player's inputs. */
export interface InputFeedback {
  /** The tick of the own state. It is behind the batch's tick while the player's region is late. */
  tick: number;
  /** The input that `slackMs` is about, or 0 if none arrived. */
  inputTick: number;
  slackMs: number;
  missedInputs: number;
}

/** By kind, then by form. */
export function windowsOf(layout: GameLayout): PositionWindow[][] {
  const { near, mid, far } = layout.interest;
  return layout.kinds.list.map((kind) => [
    new PositionWindow(layout, kind, Detail.near, Infinity),
    new PositionWindow(layout, kind, Detail.near, near.radiusM),
    new PositionWindow(layout, kind, Detail.mid, mid.radiusM),
    new PositionWindow(layout, kind, Detail.far, far.radiusM),
  ]);
}

/**
 * The mask of the anchor and its companion: the first component that this tier adds to the next coarser one. What a
 * game sends only to those close by is most often a velocity, which changes with the anchor.
 */
export function pairMaskOf({ countAt }: KindLayout, detail: Detail): number {
  const firstAdded = detail === Detail.far ? 0 : countAt[detail + 1];
  const companion = firstAdded > 0 && firstAdded < countAt[detail] ? firstAdded : 1;
  return companion < countAt[detail] ? ANCHOR | (1 << companion) : ANCHOR;
}

/** How one kind's components are written at one detail. Most are runs of fixed-size fields, which go in one loop. */
class ComponentsWriter {
  readonly count: number;
  readonly pairMask: number;
  readonly #kind: KindLayout;
  readonly #detail: Detail;
  readonly #window: PositionWindow;
  /** By component, from the start of the entity's row. */
  readonly #packings: (Packing | undefined)[];

  constructor(kind: KindLayout, detail: Detail, window: PositionWindow) {
    this.count = kind.countAt[detail];
    this.pairMask = pairMaskOf(kind, detail);
    this.#kind = kind;
    this.#detail = detail;
    this.#window = window;
    this.#packings = kind.components.slice(0, this.count).map(({ struct, at, index }) => {
      if (index > 0) return struct.packing(at, detail);
      return joinPackings([window.packing, ...struct.members.slice(1).map((m) => m.field.packing(m.at, detail))]);
    });
  }

  write(out: BitWriter, mask: number, lanes: Int32Array, base: number): void {
    for (let left = mask & ((1 << this.count) - 1); left !== 0; left &= left - 1) {
      const index = 31 - Math.clz32(left & -left);
      const packing = this.#packings[index];
      if (packing) out.packed(packing, lanes, base);
      else this.#writeFields(out, index, lanes, base);
    }
  }

  #writeFields(out: BitWriter, index: number, lanes: Int32Array, base: number): void {
    const { struct, at } = this.#kind.components[index];
    if (index > 0) {
      struct.write(out, lanes, base + at, this.#detail);
      return;
    }
    const { members } = struct;
    this.#window.write(out, lanes, base);
    for (let i = 1; i < members.length; i++) members[i].field.write(out, lanes, base + members[i].at, this.#detail);
  }
}

/** Each method writes one header or item at the start of `bytes`, and returns its length. */
export class BatchItemWriter {
  handleBits = 1;
  readonly #layout: GameLayout;
  readonly #kindBits: number;
  /** By kind and form. */
  readonly #records: ComponentsWriter[];
  readonly #own: ComponentsWriter;
  readonly #origin: PositionWindow;
  readonly #out = new BitWriter();
  /** The tick of the last header written. */
  #tick = 0;

  constructor(layout: GameLayout) {
    const { player, kinds } = layout;
    this.#layout = layout;
    this.#kindBits = bitsFor(kinds.list.length - 1);
    this.#records = windowsOf(layout).flatMap((windows, kind) =>
      windows.map((window, form) => new ComponentsWriter(kinds.list[kind], detailOf(form as RecordForm), window)),
    );
    this.#own = new ComponentsWriter(player, Detail.owner, new PositionWindow(layout, player, Detail.owner, Infinity));
    this.#origin = new PositionWindow(layout, player, Detail.far, Infinity);
  }

  get bytes(): Uint8Array {
    return this.#out.bytes;
  }

  header(tick: number, view: number, lanes: Int32Array, base: number): number {
    const out = this.#out.reset();
    this.#tick = tick;
    out.short(tick, TICK_BITS);
    out.short((view & VIEW_MASK) | (this.handleBits << VIEW_BITS), VIEW_BITS + HANDLE_WIDTH_BITS);
    this.#origin.write(out, lanes, base);
    return out.finish();
  }

  own(
    { tick, missedInputs, inputTick, slackMs }: Readonly<InputFeedback>,
    mask: number,
    lanes: Int32Array,
    base: number,
  ): number {
    const out = this.#other(Other.own);
    const flags = (inputTick > 0 ? 1 : 0) | (tick < this.#tick ? 2 : 0);
    out.short((missedInputs & (MISSED_INPUTS_MODULUS - 1)) | (flags << MISSED_BITS), MISSED_BITS + 2);
    if (inputTick > 0) {
      const slack = Math.min(Math.max(slackMs, -MAX_SLACK_MS), MAX_SLACK_MS) + MAX_SLACK_MS;
      out.short((inputTick & ((1 << INPUT_TICK_BITS) - 1)) | (slack << INPUT_TICK_BITS), INPUT_TICK_BITS + SLACK_BITS);
    }
    if (tick < this.#tick) out.varuint(this.#tick - tick);
    out.bits(mask, this.#own.count);
    this.#own.write(out, mask, lanes, base);
    return out.finish();
  }

  record(
    form: RecordForm,
    handle: number,
    id: EntityId,
    kind: KindLayout,
    mask: number,
    lanes: Int32Array,
    base: number,
  ): number {
    const out = form === PROMOTED ? this.#other(Other.promoted) : this.#out.reset();
    const components = this.#records[kind.index * FORMS + form];
    const tagBits = form === PROMOTED ? 0 : 2;
    out.short(form | (handle << tagBits), tagBits + this.handleBits);
    if (mask === ANCHOR) out.short(kind.index | (1 << this.#kindBits), this.#kindBits + 1);
    else if (mask === components.pairMask) out.short(kind.index | (2 << this.#kindBits), this.#kindBits + 2);
    else {
      const { count } = components;
      out.short(kind.index, this.#kindBits + 2);
      out.bits((mask & ((1 << count) - 1)) | (mask & BINDING ? 1 << count : 0), count + 1);
      if (mask & BINDING) out.varuint(id);
    }
    components.write(out, mask, lanes, base);
    return out.finish();
  }

  despawn(handle: number): number {
    const out = this.#other(Other.despawn);
    out.bits(handle, this.handleBits);
    return out.finish();
  }

  event(event: EventLayout, ticksAgo: number, lanes: Int32Array): number {
    const out = this.#other(Other.event);
    out.bits(event.index, bitsFor(this.#layout.events.list.length - 1));
    out.bits(Math.min(ticksAgo, (1 << EVENT_AGE_BITS) - 1), EVENT_AGE_BITS);
    event.payload.write(out, lanes);
    return out.finish();
  }

  #other(type: number): BitWriter {
    const out = this.#out.reset();
    out.short(OTHER | (type << 2), 4);
    return out;
  }
}

/** Lanes and feedback are valid only during the call, and only the lanes of components in the mask are filled. */
export interface BatchVisitor {
  own(feedback: Readonly<InputFeedback>, mask: number, lanes: Int32Array): void;
  /** `id` is 0 unless the record is bound. */
  record(detail: Detail, handle: number, id: EntityId, kind: KindLayout, mask: number, lanes: Int32Array): void;
  despawn(handle: number): void;
  event(event: EventLayout, tick: number, data: unknown): void;
}

/** Call `open`, then `next` for as long as it returns true. Either throws `MalformedError`. */
export class BatchReader {
  tick = 0;
  view = 0;
  readonly #layout: GameLayout;
  readonly #windows: PositionWindow[][];
  readonly #input = new BitReader();
  readonly #lanes: Int32Array;
  readonly #originM = new Float64Array(3);
  readonly #feedback: InputFeedback = { tick: 0, inputTick: 0, slackMs: 0, missedInputs: 0 };
  #handleBits = 0;

  constructor(layout: GameLayout) {
    this.#layout = layout;
    this.#windows = windowsOf(layout);
    this.#lanes = new Int32Array(Math.max(...layout.kinds.list.map((kind) => kind.sentLanes)));
  }

  open(bytes: Uint8Array, start: number, end: number, nearTick: number): void {
    const input = this.#input.reset(bytes, start, end);
    this.tick = readTick(input, nearTick, TICK_BITS);
    this.view = input.bits(VIEW_BITS);
    this.#handleBits = input.bits(HANDLE_WIDTH_BITS);
    for (let i = 0; i < 3; i++) {
      const axis = this.#layout.player.axes[i];
      axis.read(input, this.#lanes, i, Detail.far);
      this.#originM[i] = axis.load(this.#lanes, i);
    }
  }

  next(visitor: BatchVisitor): boolean {
    const input = this.#input;
    input.align();
    if (input.isDone) return false;
    const tag = input.bits(2);
    if (tag !== OTHER) {
      this.#record(tag as RecordForm, visitor);
      return true;
    }
    const type = input.bits(2);
    if (type === Other.own) this.#own(visitor);
    else if (type === Other.promoted) this.#record(PROMOTED, visitor);
    else if (type === Other.despawn) visitor.despawn(input.bits(this.#handleBits));
    else this.#event(visitor);
    return true;
  }

  #own(visitor: BatchVisitor): void {
    const input = this.#input;
    const feedback = this.#feedback;
    feedback.missedInputs = input.bits(MISSED_BITS);
    const timed = input.flag();
    const isLate = input.flag();
    feedback.inputTick = timed ? readTick(input, this.tick, INPUT_TICK_BITS) : 0;
    feedback.slackMs = timed ? input.bits(SLACK_BITS) - MAX_SLACK_MS : 0;
    feedback.tick = this.tick - (isLate ? input.varuint() : 0);
    const { components, countAt } = this.#layout.player;
    const mask = input.bits(countAt[Detail.owner]);
    for (let i = 0; i < countAt[Detail.owner]; i++) {
      if (mask & (1 << i)) components[i].struct.read(input, this.#lanes, components[i].at, Detail.owner);
    }
    visitor.own(feedback, mask, this.#lanes);
  }

  #record(form: RecordForm, visitor: BatchVisitor): void {
    const input = this.#input;
    const lanes = this.#lanes;
    const detail = detailOf(form);
    const handle = input.bits(this.#handleBits);
    const kind = itemAt(this.#layout.kinds.list, input.bits(bitsFor(this.#windows.length - 1)), 'kind');
    const count = kind.countAt[detail];
    if (count === 0) throw new MalformedError(`the kind ${kind.name} is not sent in this tier`);
    let mask = ANCHOR;
    let id = 0;
    if (!input.flag()) {
      const isPair = input.flag();
      mask = isPair ? pairMaskOf(kind, detail) : input.bits(count);
      if (!isPair && input.flag()) id = input.varuint();
    }
    if (mask & ANCHOR) {
      this.#windows[kind.index][form].read(input, lanes, this.#originM);
      const { members } = kind.components[0].struct;
      for (let i = 1; i < members.length; i++) members[i].field.read(input, lanes, members[i].at, detail);
    }
    for (let i = 1; i < count; i++) {
      if (mask & (1 << i)) kind.components[i].struct.read(input, lanes, kind.components[i].at, detail);
    }
    visitor.record(detail, handle, id, kind, mask, lanes);
  }

  #event(visitor: BatchVisitor): void {
    const input = this.#input;
    const { list } = this.#layout.events;
    const event = itemAt(list, input.bits(bitsFor(Math.max(0, list.length - 1))), 'event');
    const tick = this.tick - input.bits(EVENT_AGE_BITS);
    visitor.event(event, tick, event.payload.read(input));
  }
}
