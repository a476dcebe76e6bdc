import type { ClientCore } from '@fraynet/client';
import type { BotMeter } from './measure/bot-meter.ts';

/** A bot that is further behind skips ticks, as a game does after a long frame, so that overload does not feed itself. */
const MAX_CATCH_UP_TICKS = 4;

export type Replica = NonNullable<ClientCore['replica']>;
type InputMeter = Pick<BotMeter, 'inputs' | 'noteInput'>;

/** Plays a bot that is in the world: one input from its scenario for each of its ticks. */
export class Pilot {
  readonly #core: ClientCore;
  readonly #replica: Replica;
  readonly #nextInput: () => unknown;
  readonly #meter: InputMeter;
  #input: unknown;
  /** The client's clock slews, so an update that was due may not reach its tick. Its input then waits for the next. */
  #isInputWaiting = false;

  constructor(core: ClientCore, replica: Replica, nextInput: () => unknown, meter: InputMeter) {
    this.#core = core;
    this.#replica = replica;
    this.#nextInput = nextInput;
    this.#meter = meter;
  }

  /** Runs the ticks that are due, and returns when the next one is. */
  update(nowMs: number): number {
    const replica = this.#replica;
    const { tickMs } = this.#core.layout;
    for (let caughtUp = 0; caughtUp < MAX_CATCH_UP_TICKS; caughtUp++) {
      const lateTicks = (nowMs - replica.nextTickMs) / tickMs;
      if (lateTicks < 1 || lateTicks > MAX_CATCH_UP_TICKS) break;
      this.#tick(replica.nextTickMs + tickMs / 2, nowMs);
    }
    if (nowMs >= replica.nextTickMs) this.#tick(nowMs, nowMs);
    else this.#core.poll(nowMs);
    return replica.nextTickMs;
  }

  #tick(frameMs: number, nowMs: number): void {
    const { inputs } = this.#replica;
    const { ticksPerSend } = this.#core.layout;
    const lastTick = inputs.tick;
    if (!this.#isInputWaiting) {
      this.#meter.noteInput();
      this.#input = this.#nextInput();
    }
    this.#core.update(frameMs, this.#input);
    this.#isInputWaiting = inputs.tick === lastTick;
    if (Math.floor(inputs.tick / ticksPerSend) > Math.floor(lastTick / ticksPerSend))
      this.#meter.inputs.noteSent(inputs.tick, nowMs);
  }
}
