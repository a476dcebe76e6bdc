import type { BusCore } from '@fraynet/platform';
import type { Random } from '@fraynet/world';
import type { Scheduler } from './scheduler.ts';

/** A service's core on a host whose clock has its own origin. */
export class VirtualProcess<Core extends BusCore = BusCore> {
  readonly core: Core;
  /** A paused process runs nothing, and finds its messages waiting when it goes on. A killed one stays dead. */
  status: 'running' | 'paused' | 'killed' = 'running';
  readonly #scheduler: Scheduler;
  readonly #clockOffsetMs: number;
  readonly #waiting: (() => void)[] = [];

  constructor(core: Core, scheduler: Scheduler, clockOffsetMs: number) {
    this.core = core;
    this.#scheduler = scheduler;
    this.#clockOffsetMs = clockOffsetMs;
  }

  get nowMs(): number {
    return this.#scheduler.nowMs + this.#clockOffsetMs;
  }

  deliver(call: () => void): void {
    if (this.status !== 'killed') this.#waiting.push(call);
  }

  step(): void {
    if (this.status !== 'running') return;
    for (const call of this.#waiting.splice(0)) call();
    if (this.nowMs >= this.core.nextUpdateMs) this.core.update(this.nowMs);
  }
}

/** Delivers in order, a millisecond later, as NATS would; and may lose any message on its way to any subscriber. */
export class VirtualBus {
  loss = 0;
  readonly #scheduler: Scheduler;
  readonly #random: Random;
  readonly #subscribers = new Map<string, VirtualProcess[]>();

  constructor(scheduler: Scheduler, random: Random) {
    this.#scheduler = scheduler;
    this.#random = random;
  }

  attach(process: VirtualProcess): void {
    for (const subject of process.core.subjects)
      this.#subscribers.set(subject, [...(this.#subscribers.get(subject) ?? []), process]);
  }

  publish(subject: string, bytes: Uint8Array): void {
    for (const process of this.#subscribers.get(subject) ?? []) {
      if (this.#random.next() < this.loss) continue;
      this.#scheduler.after(1, () => process.deliver(() => process.core.receiveBus(bytes, process.nowMs)));
    }
  }
}
