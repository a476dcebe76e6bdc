import type { ClientCore } from '@fraynet/client';
import type { BotMeters } from '../measure/bot-meters.ts';

/** A bot that is further behind skips ticks, as a game does after a long frame, so that overload does not feed itself. */
const MAX_CATCH_UP_TICKS = 4;

export type Replica = NonNullable<ClientCore['replica']>;
type InputMeters = Pick<BotMeters, 'inputs' | 'noteInput'>;

/** Gives a bot that is in the world one input from its scenario for each of its ticks. */
export class InputPacer {
  readonly #core: ClientCore;
  readonly #replica: Replica;
  readonly #nextInput: (nowMs: number) => unknown;
  readonly #meters: InputMeters;
  readonly bot: number;
  #input: unknown;
  /** The client's clock slews, so an update that was due may not reach its tick. Its input then waits for the next. */
  #isInputWaiting = false;

  constructor(
    core: ClientCore,
    replica: Replica,
    nextInput: (nowMs: number) => unknown,
    meters: InputMeters,
    bot: number,
  ) {
    this.#core = core;
    this.#replica = replica;
    this.#nextInput = nextInput;
    this.#meters = meters;
    this.bot = bot;
  }

  /** Runs the ticks that are due, and returns when the next one is. */
  update(nowMs: number): number {
    const replica = this.#replica;
    const { tickMs } = this.#core.layout;
    let dueMs = replica.nextTickMs;
    for (let caughtUp = 0; caughtUp < MAX_CATCH_UP_TICKS; caughtUp++) {
      const lateTicks = (nowMs - dueMs) / tickMs;
      if (lateTicks < 1 || lateTicks > MAX_CATCH_UP_TICKS) break;
      this.#tick(dueMs + tickMs / 2, nowMs);
      dueMs = replica.nextTickMs;
    }
    if (nowMs >= dueMs) this.#tick(nowMs, nowMs);
    else this.#core.poll(nowMs);
    return replica.nextTickMs;
  }

  #tick(frameMs: number, nowMs: number): void {
    const { ticksPerSend } = this.#core.layout;
    const lastTick = this.#replica.tick;
    if (!this.#isInputWaiting) {
      this.#meters.noteInput(this.bot);
      this.#input = this.#nextInput(frameMs);
    }
    this.#core.update(frameMs, this.#input);
    const { tick } = this.#replica;
    this.#isInputWaiting = tick === lastTick;
    if (Math.floor(tick / ticksPerSend) > Math.floor(lastTick / ticksPerSend))
      this.#meters.inputs.noteSent(this.bot, tick, nowMs);
  }
}
