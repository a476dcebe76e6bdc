// One tick of a rollback match. A frame keeps its state, and the inputs that led to it, in arrays of 32-bit lanes:
//
//   lanes      | random generator (4) | the tick that finished the match, or 0 | checksum | the game's state |
//   row        | a bit for each seat that plays | each seat's input, or zeros |
//
// A snapshot is a confirmed frame in bits. The host sends one to a late joiner, and a recording has one as a keyframe.
//
//   snapshot   | seed (32) | tick (varuint) | the frame's first 6 lanes (32 each) | the game's state |
import {
  BitReader,
  BitWriter,
  Detail,
  FieldError,
  MalformedError,
  Random,
  type EventLayout,
  type Fields,
  type Values,
} from '@fraynet/schema';
import { MAX_EVENTS_PER_TICK, MAX_SEATS, MAX_TICK } from '../limits.ts';
import type { RollbackLayout, StepContext } from './definition.ts';

const FINISH = 4;
const CHECKSUM = 5;
const STATE_AT = 6;

export interface Emitted {
  readonly event: EventLayout;
  readonly lanes: Int32Array;
}

export function newRow(layout: RollbackLayout): Int32Array {
  return new Int32Array(inputAt(layout, MAX_SEATS));
}

/** Where a seat's input starts in a row. */
export function inputAt(layout: RollbackLayout, seat: number): number {
  return 1 + seat * layout.input.laneCount;
}

export function isPlaying(row: Int32Array, seat: number): boolean {
  return ((row[0] >> seat) & 1) === 1;
}

/** One tick of a match: the inputs that went in, and the state and events that came out. */
export class Frame {
  tick = 0;
  readonly lanes: Int32Array;
  readonly row: Int32Array;
  events: Emitted[] = [];
  /** What the step threw. Such a step changes nothing, and fails in the same way on every peer. */
  failure: { readonly error: unknown } | undefined;
  readonly #layout: RollbackLayout;
  readonly #random = new Random(0);

  constructor(layout: RollbackLayout) {
    this.#layout = layout;
    this.lanes = new Int32Array(STATE_AT + layout.state.laneCount);
    this.row = newRow(layout);
  }

  /** Covers every tick up to this one, so two peers that have once differed never agree again. */
  get checksum(): number {
    return this.lanes[CHECKSUM] >>> 0;
  }

  /** The tick that finished the match, or 0 while it goes on. */
  get finishTick(): number {
    return this.lanes[FINISH];
  }

  /** Returns a frozen copy of the game's state. */
  loadState(): Values<Fields> {
    return this.#layout.state.load(this.lanes, STATE_AT);
  }

  /** Turns a new frame into tick 0 of a match. Throws what the game's `start` throws. */
  start(settings: object, seed: number): this {
    const random = new Random(seed);
    this.#store(this.#layout.start({ settings, random: () => random.next() }), random);
    this.#updateChecksum();
    return this;
  }

  /** Turns this frame into the tick after `before`, by running the step with the inputs in `row`. */
  step(before: Frame, row: Int32Array): void {
    this.tick = before.tick + 1;
    this.row.set(row);
    this.lanes.set(before.lanes);
    this.events = [];
    this.failure = undefined;
    if (before.finishTick !== 0) return;
    try {
      this.#run();
    } catch (error) {
      this.lanes.set(before.lanes);
      this.events = [];
      this.failure = { error };
    }
    this.#updateChecksum();
  }

  #run(): void {
    const layout = this.#layout;
    const { tick, row, lanes, events } = this;
    const random = this.#random;
    random.state.set(lanes.subarray(0, FINISH));
    const inputs = [];
    for (let seat = 0; seat < MAX_SEATS; seat++)
      inputs.push(isPlaying(row, seat) ? layout.input.load(row, inputAt(layout, seat)) : undefined);
    const context: StepContext = {
      tick,
      dt: 1 / layout.tickHz,
      random: () => random.next(),
      finish: () => void (lanes[FINISH] = tick),
      emit(name, data) {
        if (events.length >= MAX_EVENTS_PER_TICK)
          throw new RangeError(`a step may emit ${MAX_EVENTS_PER_TICK} events, and ${name} is one more`);
        const event = layout.event(name);
        events.push({ event, lanes: event.payload.store(data).slice() });
      },
    };
    const state = mutableCopy(this.loadState()) as Parameters<typeof layout.step>[0];
    layout.step(state, inputs as Parameters<typeof layout.step>[1], context);
    this.#store(state, random);
  }

  #store(state: unknown, random: Random): void {
    try {
      this.#layout.state.store(state, this.lanes, STATE_AT, 'clamp');
    } catch (error) {
      throw FieldError.within('state', error);
    }
    this.lanes.set(random.state);
  }

  /** The lanes still hold the checksum of the tick before, so each checksum covers all earlier ticks. */
  #updateChecksum(): void {
    this.lanes[CHECKSUM] = mix(mix(1, this.row), this.lanes);
  }
}

/** Each round is one-to-one, so a difference in a single lane always shows. */
function mix(seed: number, lanes: Int32Array): number {
  let hash = seed;
  for (const lane of lanes) {
    hash = Math.imul(hash ^ lane, 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}

function mutableCopy(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || value instanceof Uint8Array) return value;
  if (Array.isArray(value)) return value.map(mutableCopy);
  const copy: Record<string, unknown> = {};
  for (const name in value) copy[name] = mutableCopy((value as Record<string, unknown>)[name]);
  return copy;
}

interface Snapshot {
  readonly seed: number;
  readonly frame: Frame;
}

export function readWholeTick(input: BitReader): number {
  const tick = input.varuint();
  if (tick > MAX_TICK) throw new MalformedError(`tick ${tick} is over the limit of ${MAX_TICK}`);
  return tick;
}

export function encodeSnapshot(layout: RollbackLayout, { seed, frame }: Snapshot): Uint8Array {
  const out = new BitWriter();
  out.bits(seed, 32);
  out.varuint(frame.tick);
  for (let i = 0; i < STATE_AT; i++) out.bits(frame.lanes[i], 32);
  layout.state.write(out, frame.lanes, STATE_AT, Detail.owner);
  return out.toBytes();
}

/** Throws `MalformedError`. */
export function decodeSnapshot(layout: RollbackLayout, bytes: Uint8Array): Snapshot {
  const input = new BitReader().reset(bytes);
  const seed = input.bits(32);
  const frame = new Frame(layout);
  frame.tick = readWholeTick(input);
  for (let i = 0; i < STATE_AT; i++) frame.lanes[i] = input.bits(32);
  if (frame.finishTick < 0 || frame.finishTick > frame.tick)
    throw new MalformedError(`the state of tick ${frame.tick} cannot have finished at ${frame.finishTick}`);
  layout.state.read(input, frame.lanes, STATE_AT, Detail.owner);
  input.end();
  return { seed, frame };
}
