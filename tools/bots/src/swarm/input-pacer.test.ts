import type { ClientCore } from '@fraynet/client';
import { expect, test } from 'vitest';
import { InputWaits } from '../measure/bot-meters.ts';
import { InputPacer, type Replica } from './input-pacer.ts';

/** A client whose tick N is due at 50 N ms, played by a scenario whose inputs are 1, 2, 3 and so on. */
class PacedClient {
  readonly layout;
  tick = 0;
  /** The tick that each input went to. */
  readonly played: [tick: number, input: unknown][] = [];
  readonly waitsMs: number[] = [];
  readonly waits = new InputWaits(1, (waitMs) => this.waitsMs.push(waitMs));
  readonly pacer: InputPacer;
  /** How far the clock slews back in the next update. */
  slewMs = 0;
  #originMs = 0;

  constructor(ticksPerSend = 1) {
    let inputs = 0;
    this.layout = { tickMs: 50, ticksPerSend };
    const meter = { inputs: this.waits, noteInput: () => undefined };
    this.pacer = new InputPacer(this as unknown as ClientCore, this as unknown as Replica, () => ++inputs, meter, 0);
  }

  get nextTickMs(): number {
    return this.#originMs + 50 * (this.tick + 1);
  }

  update(nowMs: number, input: unknown): void {
    this.#originMs += this.slewMs;
    this.slewMs = 0;
    const tick = Math.floor((nowMs - this.#originMs) / 50);
    if (tick > this.tick) this.played.push([(this.tick = tick), input]);
  }

  poll(): void {}

  wakeAt(...timesMs: number[]): string {
    for (const nowMs of timesMs) this.pacer.update(nowMs);
    return this.played.map((pair) => pair.join(':')).join(' ');
  }
}

test('the scenario is asked once a tick, however often the bot wakes', () => {
  expect(new PacedClient().wakeAt(10, 50, 53, 99, 101, 150)).toBe('1:1 2:2 3:3');
});

test('an input waits when the clock slews back from its tick', () => {
  const client = new PacedClient();
  client.slewMs = 2;
  expect(client.wakeAt(51, 54, 104)).toBe('1:1 2:2');
});

test('a bot that is a little late plays each tick, and one that is far behind skips', () => {
  expect(new PacedClient().wakeAt(50, 210)).toBe('1:1 2:2 3:3 4:4');
  expect(new PacedClient().wakeAt(50, 1010)).toBe('1:1 20:2');
});

test('inputs are timed from the send that carries them', () => {
  const client = new PacedClient(2);
  client.wakeAt(50, 100, 150);
  client.waits.noteState(0, 2, 180);
  expect(client.waitsMs).toEqual([80, 80]);
});
