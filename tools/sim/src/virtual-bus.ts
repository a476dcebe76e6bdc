import type { BusCore } from '@fraynet/platform';
import type { Random } from '@fraynet/world';
import type { Scheduler } from './scheduler.ts';

export interface ServiceCore extends BusCore {
  readonly isDrained: boolean;
  drain(nowMs: number): void;
}

/** A service's core on a host whose clock has its own origin. */
export class VirtualProcess<Core extends ServiceCore = ServiceCore> {
  readonly id: string;
  readonly core: Core;
  /** A paused process runs nothing, and finds its messages waiting when it goes on. A killed one stays dead. */
  status: 'running' | 'paused' | 'killed' = 'running';
  /** From NATS, so from both the bus and the store. */
  isCutOff = false;
  /** The subjects that messages have reached it on. */
  readonly heardSubjects = new Set<string>();
  readonly #scheduler: Scheduler;
  readonly #clockOffsetMs: number;
  readonly #waiting: (() => void)[] = [];

  constructor(id: string, scheduler: Scheduler, clockOffsetMs: number, makeCore: (process: VirtualProcess) => Core) {
    this.id = id;
    this.#scheduler = scheduler;
    this.#clockOffsetMs = clockOffsetMs;
    this.core = makeCore(this);
  }

  get nowMs(): number {
    return this.#scheduler.nowMs + this.#clockOffsetMs;
  }

  /** As SIGTERM: it moves its work away, and then counts as killed. */
  drain(): void {
    this.deliver(() => this.core.drain(this.nowMs));
  }

  deliver(call: () => void): void {
    if (this.status !== 'killed') this.#waiting.push(call);
  }

  step(): void {
    if (this.status !== 'running') return;
    if (this.#waiting.length > 0) for (const call of this.#waiting.splice(0)) call();
    if (this.nowMs < this.core.nextUpdateMs) return;
    this.core.update(this.nowMs);
    if (this.core.isDrained) this.status = 'killed';
  }
}

/** Delivers in order, a millisecond later, as NATS would; and may lose any message on its way to any subscriber. */
export class VirtualBus {
  loss = 0;
  readonly #scheduler: Scheduler;
  readonly #random: Random;
  readonly #processes: readonly VirtualProcess[];

  constructor(scheduler: Scheduler, random: Random, processes: readonly VirtualProcess[]) {
    this.#scheduler = scheduler;
    this.#random = random;
    this.#processes = processes;
  }

  publish(from: VirtualProcess, subject: string, bytes: Uint8Array): void {
    if (from.isCutOff) return;
    for (const process of this.#processes) {
      if (process.status === 'killed' || process.isCutOff || !process.core.subjects.includes(subject)) continue;
      if (this.#random.next() < this.loss) continue;
      process.heardSubjects.add(subject);
      this.#scheduler.after(1, () => process.deliver(() => process.core.receiveBus(bytes, process.nowMs)));
    }
  }
}
