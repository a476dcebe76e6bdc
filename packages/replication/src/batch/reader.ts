import {
  BitReader,
  Detail,
  loadWide,
  MalformedError,
  storeWide,
  type EntityId,
  type EventLayout,
  type GameLayout,
  type KindLayout,
} from '@fraynet/schema';
import { itemAt } from '../session-messages.ts';
import { readTick } from '../ticks.ts';
import * as format from './format.ts';
import {
  ANCHOR,
  CHUNK_BITS,
  Head,
  isSingle,
  Item,
  lowestBit,
  Membership,
  PAGE_AXES,
  PageForm,
  type InputFeedback,
} from './format.ts';
import { Box, codecsOf, type KindCodec } from './kind-codec.ts';

/** No gap's code is longer than this, whatever the handles' width. */
const MAX_GAP_BITS = 31;

/** What a record, or a page, says of one entity. */
export interface EntityUpdate {
  detail: Detail;
  handle: number;
  /** 0 unless it is bound. */
  id: EntityId;
  kind: KindLayout;
  /** What it has beside the position, with the anchor's bit standing for its other fields. Only those lanes are filled. */
  mask: number;
  readonly lanes: Int32Array;
  /** Whether it is from a bare page, which may hold entities that the viewer has in another tier, or not at all. */
  isBare: boolean;
  /** Whether the entity has stood still for a while. */
  isAtRest: boolean;
}

/** What a method is given is valid only during the call. */
export interface BatchVisitor {
  own(feedback: Readonly<InputFeedback>, mask: number, lanes: Int32Array): void;
  entityUpdate(update: Readonly<EntityUpdate>): void;
  despawn(handle: number): void;
  demote(handle: number): void;
  event(event: EventLayout, tick: number, data: unknown): void;
  /** The entity that a handle stood for at the batch's tick. If that is no longer known, its event is dropped. */
  entityAt(handle: number): EntityId | undefined;
}

/** Call `open`, then `next` for as long as it returns true. Either throws `MalformedError`. */
export class BatchReader {
  tick = 0;
  view = 0;
  readonly #layout: GameLayout;
  /** By detail and kind. */
  readonly #codecs: (readonly KindCodec[])[];
  readonly #input = new BitReader();
  readonly #origin = new Int32Array(3);
  readonly #feedback: InputFeedback = { tick: 0, inputTick: 0, slackMs: 0, missedInputs: 0 };
  readonly #update: EntityUpdate;
  readonly #payload: Int32Array;
  /** The open context's, or the present page's. */
  readonly #box = new Box();
  #context: KindCodec | undefined;
  #gapOrder = 0;
  #handleBits = 0;
  #lastHandle = -1;
  /** Whether the last item was padded to a byte, so that the batch may stop there. */
  #isAligned = false;

  constructor(layout: GameLayout) {
    const { kinds, events, player } = layout;
    const lanes = new Int32Array(Math.max(...kinds.list.map((kind) => kind.sentLanes)));
    const flags = { isBare: false, isAtRest: false };
    this.#layout = layout;
    this.#codecs = [[], ...([Detail.near, Detail.mid, Detail.far] as const).map((detail) => codecsOf(layout, detail))];
    this.#update = { detail: Detail.near, handle: 0, id: 0, kind: player, mask: 0, lanes, ...flags };
    const payloadLanes = events.list.map(({ reliable, payload }) => (reliable ? 0 : payload.laneCount));
    this.#payload = new Int32Array(Math.max(0, ...payloadLanes));
  }

  open(bytes: Uint8Array, start: number, end: number, nearTick: number): void {
    const input = this.#input.reset(bytes, start, end);
    this.tick = readTick(input, nearTick, format.TICK_BITS);
    this.view = input.bits(format.VIEW_BITS);
    this.#handleBits = input.bits(format.HANDLE_WIDTH_BITS);
    for (let i = 0; i < 3; i++) this.#layout.player.axes[i].read(input, this.#origin, i, Detail.far);
    this.#context = undefined;
    this.#lastHandle = -1;
    this.#isAligned = false;
  }

  next(visitor: BatchVisitor): boolean {
    const input = this.#input;
    if (this.#isAligned && input.isDone) return false;
    const head = input.bits(format.HEAD_BITS);
    const item = head === Head.other ? input.bits(format.ITEM_BITS) : Item.record;
    if (item === Item.record) this.#record(head, visitor);
    else if (item === Item.context) this.#openContext();
    else if (item === Item.own) this.#own(visitor);
    else if (item === Item.despawn) visitor.despawn(input.bits(this.#handleBits));
    else if (item === Item.demotion) visitor.demote(input.bits(this.#handleBits));
    else if (item === Item.event) this.#event(visitor);
    else if (item === Item.page) this.#page(visitor);
    this.#isAligned = item >= Item.end;
    if (this.#isAligned) input.align();
    return true;
  }

  #own(visitor: BatchVisitor): void {
    const input = this.#input;
    const feedback = this.#feedback;
    const { lanes } = this.#update;
    feedback.missedInputs = input.bits(format.MISSED_BITS);
    const isTimed = input.flag();
    const isLate = input.flag();
    feedback.inputTick = isTimed ? readTick(input, this.tick, format.INPUT_TICK_BITS) : 0;
    feedback.slackMs = isTimed ? input.bits(format.SLACK_BITS) - format.MAX_SLACK_MS : 0;
    feedback.tick = this.tick - (isLate ? input.varuint() : 0);
    const { components, countAt } = this.#layout.player;
    const mask = input.bits(countAt[Detail.owner]);
    for (let left = mask; left !== 0; left &= left - 1) {
      const { struct, at } = components[lowestBit(left)];
      struct.read(input, lanes, at, Detail.owner);
    }
    visitor.own(feedback, mask, lanes);
  }

  #openContext(): void {
    const input = this.#input;
    const codec = (this.#context = this.#readKind(input.flag() ? Detail.mid : Detail.near));
    this.#box.isGrounded = input.flag();
    codec.aim(this.#box, this.#origin, input.bits(format.WINDOW_WIDTH_BITS) + 1);
    this.#gapOrder = input.bits(format.GAP_ORDER_BITS);
  }

  #record(head: number, visitor: BatchVisitor): void {
    const input = this.#input;
    const codec = this.#context;
    if (!codec) throw new MalformedError('a record has no context');
    const update = this.#beginUpdate(codec, false);
    update.handle = this.#lastHandle = (this.#lastHandle + 1 + this.#readGap()) & ~(-1 << this.#handleBits);
    codec.readPosition(input, this.#box, update.lanes);
    update.mask = head === Head.other ? input.bits(codec.count) : head === Head.pair ? codec.pairMask : head * ANCHOR;
    if (head === Head.other && input.flag()) update.id = input.varuint();
    codec.read(input, update.mask, update.lanes);
    visitor.entityUpdate(update);
  }

  #readGap(): number {
    let bits = this.#gapOrder;
    while (!this.#input.flag()) if (++bits === MAX_GAP_BITS) throw new MalformedError('a gap is too long');
    return (1 << bits) + this.#input.bits(bits) - (1 << this.#gapOrder);
  }

  #page(visitor: BatchVisitor): void {
    const input = this.#input;
    const form = input.upTo(PageForm.bound);
    const first = input.bits(Math.max(0, this.#handleBits - CHUNK_BITS)) << CHUNK_BITS;
    const members = this.#readMembers();
    const codec = this.#readKind(Detail.far);
    const update = this.#beginUpdate(codec, form === PageForm.bare);
    update.mask = update.isBare ? ANCHOR : codec.kind.maskAt[Detail.far];
    this.#readBox(codec, members);
    for (let left = members, step = 0; left !== 0; left &= left - 1) {
      update.handle = first | lowestBit(left);
      if (form === PageForm.bound) {
        if (!input.flag()) step = (input.flag() ? -1 : 1) * input.varuint();
        update.id += step;
        if (!(update.id > 0 && Number.isSafeInteger(update.id)))
          throw new MalformedError(`${update.id} is not an entity's id`);
      }
      update.isAtRest = !update.isBare && input.flag();
      codec.readPosition(input, this.#box, update.lanes);
      codec.read(input, update.mask, update.lanes);
      visitor.entityUpdate(update);
    }
  }

  #readMembers(): number {
    const input = this.#input;
    const membership = input.upTo(Membership.some);
    if (membership === Membership.all) return -1;
    return membership === Membership.one ? 1 << input.bits(CHUNK_BITS) : input.bits(format.CHUNK_SIZE) | 0;
  }

  #readBox({ lows, widths }: KindCodec, members: number): void {
    const input = this.#input;
    const box = this.#box;
    this.#context = undefined;
    box.isGrounded = input.flag();
    for (let i = 0; i < (box.isGrounded ? 2 : 3); i++) {
      const axis = PAGE_AXES[i];
      box.ranges[axis].set(lows[axis] + input.bits(widths[axis]), isSingle(members) ? 0 : input.upTo(widths[axis]));
    }
  }

  #readKind(detail: Detail): KindCodec {
    const codec = itemAt(this.#codecs[detail], this.#input.bits(format.indexBitsOf(this.#layout.kinds)), 'kind');
    if (codec.count === 0) throw new MalformedError(`the kind ${codec.kind.name} is not sent in this tier`);
    return codec;
  }

  #beginUpdate({ detail, kind }: KindCodec, isBare: boolean): EntityUpdate {
    const update = this.#update;
    update.detail = detail;
    update.kind = kind;
    update.id = 0;
    update.isBare = isBare;
    update.isAtRest = false;
    return update;
  }

  #event(visitor: BatchVisitor): void {
    const input = this.#input;
    const lanes = this.#payload;
    const { events } = this.#layout;
    const event = itemAt(events.list, input.bits(format.indexBitsOf(events)), 'event');
    if (event.reliable) throw new MalformedError(`the event ${event.name} is reliable, so no batch has it`);
    const isByHandle = input.flag();
    const tick = this.tick - (input.flag() ? input.bits(format.EVENT_AGE_BITS) : 0);
    event.payload.field?.read(input, lanes, 0, Detail.owner);
    for (const at of isByHandle ? event.payload.references : []) {
      const name = loadWide(lanes, at);
      const id = name === 0 ? 0 : visitor.entityAt(name - 1);
      if (id === undefined) return;
      storeWide(id, lanes, at);
    }
    visitor.event(event, tick, event.payload.load(lanes));
  }
}
