import { differs, type InputRing } from '@fraynet/replication';
import { Detail, readOnlyRow, type ComponentLayout, type GameLayout } from '@fraynet/schema';

/**
 * The player's own entity, run ahead of the server with the game's step. Each state from the server is compared with
 * what was predicted for its tick; if they differ, the ticks since are run again from the server's state.
 */
export class Prediction {
  /** States that differed from the server's in a component that the step writes. */
  corrections = 0;
  /** The entity as it is drawn: between the last two ticks, so that it moves on every frame. */
  readonly drawn: Float64Array;
  readonly #layout: GameLayout;
  readonly #inputs: InputRing;
  readonly #slot: number;
  readonly #onError: (error: unknown) => void;
  readonly #components: readonly ComponentLayout[];
  /** The states of the newest tick, of the tick before it, and of each tick that has an input. */
  readonly #lanes: Int32Array;
  readonly #lastLanes: Int32Array;
  readonly #states: Int32Array;
  /** What the step is given. */
  readonly #player: object;
  readonly #input: Int32Array;
  readonly #inputView: object;
  #tick = 0;
  #writtenMask = 0;

  constructor(layout: GameLayout, inputs: InputRing, slot: number, onError: (error: unknown) => void) {
    const { player } = layout;
    this.#layout = layout;
    this.#inputs = inputs;
    this.#slot = slot;
    this.#onError = onError;
    this.#components = player.components.slice(0, player.countAt[Detail.owner]);
    this.drawn = new Float64Array(player.sentLanes);
    this.#lanes = new Int32Array(player.sentLanes);
    this.#lastLanes = new Int32Array(player.sentLanes);
    this.#states = new Int32Array(inputs.size * player.sentLanes);
    const touch = (component: number): void => {
      this.#writtenMask |= 1 << component;
    };
    this.#player = Object.freeze(player.views({ lanes: this.#lanes, base: 0, touch }, this.#components.length));
    this.#input = new Int32Array(layout.input.laneCount);
    this.#inputView = layout.makeInputView(readOnlyRow(this.#input, 'input'));
  }

  /** Steps through the inputs up to `tick`. */
  runTo(tick: number): void {
    for (this.#tick = Math.max(this.#tick, tick - this.#inputs.size); this.#tick < tick;) this.#step(++this.#tick);
  }

  /** Takes the server's whole state of `tick`. */
  check(tick: number, serverLanes: Int32Array): void {
    const predictedAt = this.#inputs.indexOf(tick) * serverLanes.length;
    const isInHistory = tick <= this.#tick && this.#tick - tick < this.#inputs.size;
    if (isInHistory && !differs(this.#states, predictedAt, serverLanes, 0, serverLanes.length)) return;

    const isMispredicted = this.#components.some(
      ({ index, at, struct }) =>
        this.#writtenMask & (1 << index) && differs(this.#states, predictedAt + at, serverLanes, at, struct.laneCount),
    );
    if (isInHistory && isMispredicted) this.corrections++;
    this.#lanes.set(serverLanes);
    this.#lastLanes.set(serverLanes);
    if (isInHistory) for (let replayed = tick + 1; replayed <= this.#tick; replayed++) this.#step(replayed);
    if (tick < this.#tick) return;
    // A client that is not being updated still shows what the server says.
    this.#tick = tick;
    this.draw(1);
  }

  draw(fraction: number): void {
    this.drawn.set(this.#lanes);
    for (const { struct, at, interpolate } of this.#components) {
      if (interpolate) struct.blend(this.#lastLanes, this.#lanes, fraction, this.drawn, at);
    }
  }

  #step(tick: number): void {
    this.#lastLanes.set(this.#lanes);
    this.#inputs.copyTo(tick, this.#input, this.#slot);
    try {
      this.#layout.step(this.#player, this.#inputView, 1 / this.#layout.tickHz);
    } catch (error) {
      this.#onError(error);
    }
    this.#states.set(this.#lanes, this.#inputs.indexOf(tick) * this.#lanes.length);
  }
}
