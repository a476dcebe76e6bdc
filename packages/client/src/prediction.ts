import { differs, InputRing, type InputCodec } from '@fraynet/replication';
import { Detail, FieldError, readOnlyRow, type GameLayout } from '@fraynet/schema';

/** How far ahead of the server's last word a prediction can be and still be checked. */
const HISTORY_MS = 2000;

/**
 * The player's own entity, run ahead of the server with the game's step. Each state from the server is compared with
 * what was predicted for its tick; if they differ, the ticks since are run again from the server's state.
 */
export class Prediction {
  /** The newest tick that is predicted, and the newest that the server has sent; 0 until it has sent one. */
  tick = 0;
  serverTick = 0;
  /** States that differed from the server's in a component that the step writes. */
  corrections = 0;
  readonly inputs: InputRing;
  readonly serverLanes: Int32Array;
  /** The states of `tick`, and of the tick before it. */
  readonly lanes: Int32Array;
  readonly lastLanes: Int32Array;
  readonly #layout: GameLayout;
  readonly #codec: InputCodec;
  readonly #onError: (error: unknown) => void;
  readonly #states: Int32Array;
  readonly #player: object;
  /** What the step reads; what the game last gave, with the presses that no tick has taken yet; and a scratch. */
  readonly #input: Int32Array;
  readonly #inputView: object;
  readonly #given: Int32Array;
  readonly #staged: Int32Array;
  #gapTicks = 0;
  #writtenMask = 0;

  constructor(layout: GameLayout, codec: InputCodec, onError: (error: unknown) => void) {
    const { player, input } = layout;
    this.#layout = layout;
    this.#codec = codec;
    this.#onError = onError;
    this.inputs = new InputRing(layout, Math.max(HISTORY_MS / layout.tickMs, 2 * codec.maxCount));
    this.serverLanes = new Int32Array(player.sentLanes);
    this.lanes = new Int32Array(player.sentLanes);
    this.lastLanes = new Int32Array(player.sentLanes);
    this.#states = new Int32Array(this.inputs.size * player.sentLanes);
    const touch = (component: number): void => {
      this.#writtenMask |= 1 << component;
    };
    this.#player = Object.freeze(player.views({ lanes: this.lanes, base: 0, touch }, player.countAt[Detail.owner]));
    this.#input = new Int32Array(input.laneCount);
    this.#inputView = layout.makeInputView(readOnlyRow(this.#input, 'input'));
    this.#given = new Int32Array(input.laneCount);
    this.#staged = new Int32Array(input.laneCount);
  }

  /** Throws `FieldError`. A press waits for the next tick, so none is lost between ticks at a high frame rate. */
  setInput(input: unknown): void {
    try {
      this.#layout.input.store(input, this.#staged, 0, 'clamp');
    } catch (error) {
      throw FieldError.within('input', error);
    }
    for (const lane of this.#codec.pressLanes) this.#staged[lane] |= this.#given[lane];
    this.#given.set(this.#staged);
  }

  /** Runs up to `tick`, which gets the given input. Ticks before it get what the zone would fill a gap with. */
  advanceTo(tick: number): void {
    if (tick <= this.tick) return;
    this.tick = Math.max(this.tick, tick - this.inputs.size);
    while (this.tick < tick - 1) {
      this.#codec.fillGap(this.#input, ++this.#gapTicks);
      this.#stepNew();
    }
    this.#input.set(this.#given);
    for (const lane of this.#codec.pressLanes) this.#given[lane] = 0;
    this.#gapTicks = 0;
    this.#stepNew();
  }

  /** Takes the components in `mask` as of `tick`; the others are as the server last sent them. */
  takeState(tick: number, mask: number, lanes: Int32Array): void {
    const { components, sentLanes } = this.#layout.player;
    const { serverLanes } = this;
    this.serverTick = tick;
    for (let i = 0; mask >> i !== 0; i++) {
      const { at, struct } = components[i];
      if (mask & (1 << i)) for (let lane = at; lane < at + struct.laneCount; lane++) serverLanes[lane] = lanes[lane];
    }
    const predictedAt = this.inputs.indexOf(tick) * sentLanes;
    const isInHistory = tick <= this.tick && this.tick - tick < this.inputs.size;
    if (isInHistory && !differs(this.#states, predictedAt, serverLanes, 0, sentLanes)) return;

    const isMispredicted = components.some(
      ({ index, at, struct }) =>
        this.#writtenMask & (1 << index) && differs(this.#states, predictedAt + at, serverLanes, at, struct.laneCount),
    );
    if (isInHistory && isMispredicted) this.corrections++;
    this.lanes.set(serverLanes);
    this.lastLanes.set(serverLanes);
    if (tick > this.tick) {
      this.#gapTicks += tick - this.tick;
      this.tick = tick;
    } else if (isInHistory) {
      for (let replayed = tick + 1; replayed <= this.tick; replayed++) {
        this.inputs.copyTo(replayed, this.#input);
        this.#step(replayed);
      }
    }
  }

  #stepNew(): void {
    this.inputs.put(++this.tick, this.#input);
    this.#step(this.tick);
  }

  #step(tick: number): void {
    this.lastLanes.set(this.lanes);
    try {
      this.#layout.step(this.#player, this.#inputView, 1 / this.#layout.tickHz);
    } catch (error) {
      this.#onError(error);
    }
    this.#states.set(this.lanes, this.inputs.indexOf(tick) * this.lanes.length);
  }
}
