// Virtual time, and the processes and the bus that run in it.
import type { BusCore } from '@fraynet/cluster';
import type { Random } from '@fraynet/schema';

/** Virtual time, in steps of a millisecond. Calls that are due together run in the order that they were made. */
export class Scheduler {
  nowMs = 0;
  readonly #due = new Map<number, (() => void)[]>();

  /** Runs `call` in a later step, never in this one. */
  after(delayMs: number, call: () => void): void {
    const dueMs = this.nowMs + Math.max(1, Math.ceil(delayMs));
    const calls = this.#due.get(dueMs);
    if (calls) calls.push(call);
    else this.#due.set(dueMs, [call]);
  }

  step(): void {
    const calls = this.#due.get(++this.nowMs) ?? [];
    this.#due.delete(this.nowMs);
    for (const call of calls) call();
  }
}

export interface ServiceCore extends BusCore {
  readonly isDrained: boolean;
  drain(nowMs: number): void;
}

export interface HostClock {
  readonly offsetMs: number;
  readonly rate: number;
  readonly skewMs: number;
}

/** A service's core on a host whose clocks have their own origins and pace. */
export class VirtualProcess<Core extends ServiceCore = ServiceCore> {
  readonly id: string;
  readonly core: Core;
  /** A paused process runs nothing, and finds its messages waiting when it goes on. A killed one stays dead. */
  status: 'running' | 'paused' | 'killed' = 'running';
  /** Whether it is cut off from NATS, and so from both the bus and the store. */
  isCutOff = false;
  /** How far its wall clock is ahead. */
  skewMs: number;
  /** The subjects that messages have reached it on. */
  readonly heardSubjects = new Set<string>();
  readonly heard = { messages: 0, bytes: 0 };
  /** Wraps each step in which the process has something to do, so that a benchmark can time it. */
  aroundWork: ((run: () => void) => void) | undefined;
  readonly #scheduler: Scheduler;
  readonly #clock: HostClock;
  #waiting: (() => void)[] = [];
  /** The core's `nextUpdateMs`. As in a real shell, it is read again only after a call to the core. */
  #dueMs = -Infinity;

  constructor(id: string, scheduler: Scheduler, clock: HostClock, makeCore: (process: VirtualProcess) => Core) {
    this.id = id;
    this.#scheduler = scheduler;
    this.#clock = clock;
    this.skewMs = clock.skewMs;
    this.core = makeCore(this);
  }

  get nowMs(): number {
    return this.#scheduler.nowMs * this.#clock.rate + this.#clock.offsetMs;
  }

  /** As SIGTERM: it moves its work away, and then counts as killed. */
  drain(): void {
    this.deliver(() => this.core.drain(this.nowMs));
  }

  deliver(call: () => void): void {
    if (this.status !== 'killed') this.#waiting.push(call);
  }

  /** Tells it that something else may have called its core. */
  wake(): void {
    if (this.status !== 'killed') this.#dueMs = this.core.nextUpdateMs;
  }

  step(): void {
    if (this.status !== 'running' || (this.#waiting.length === 0 && this.nowMs < this.#dueMs)) return;
    if (this.aroundWork) this.aroundWork(() => this.#work());
    else this.#work();
  }

  #work(): void {
    if (this.#waiting.length > 0) {
      const calls = this.#waiting;
      this.#waiting = [];
      for (const call of calls) call();
    }
    this.#dueMs = this.core.nextUpdateMs;
    if (this.nowMs < this.#dueMs) return;
    this.core.update(this.nowMs);
    this.#dueMs = this.core.nextUpdateMs;
    if (this.core.isDrained) this.status = 'killed';
  }
}

/** The processes that have not ended. */
export function alive<Process extends VirtualProcess>(processes: readonly Process[]): Process[] {
  return processes.filter(({ status }) => status !== 'killed');
}

/** Delivers in order, as NATS would; and may lose any message on its way to any subscriber. */
export class VirtualBus {
  loss = 0;
  delayMs = 1;
  /** Whether messages from one process are kept from another. */
  isParted: ((from: VirtualProcess, to: VirtualProcess) => boolean) | undefined;
  onPublish: ((bytes: Uint8Array) => void) | undefined;
  /** When the last message is due. */
  #dueMs = 0;
  readonly #scheduler: Scheduler;
  readonly #random: Random;
  readonly #processes: readonly VirtualProcess[];

  constructor(scheduler: Scheduler, random: Random, processes: readonly VirtualProcess[]) {
    this.#scheduler = scheduler;
    this.#random = random;
    this.#processes = processes;
  }

  publish(from: VirtualProcess, subject: string, bytes: Uint8Array): void {
    this.onPublish?.(bytes);
    if (from.isCutOff) return;
    const { nowMs } = this.#scheduler;
    this.#dueMs = Math.max(this.#dueMs, nowMs + Math.ceil(this.delayMs));
    const receivers: VirtualProcess[] = [];
    for (const process of this.#processes) {
      if (process.status === 'killed' || process.isCutOff || !process.core.subjects.includes(subject)) continue;
      if (this.#random.next() < this.loss || this.isParted?.(from, process)) continue;
      process.heardSubjects.add(subject);
      process.heard.messages++;
      process.heard.bytes += bytes.length;
      receivers.push(process);
    }
    this.#scheduler.after(this.#dueMs - nowMs, () => {
      for (const process of receivers) process.deliver(() => process.core.receiveBus(bytes, process.nowMs));
    });
  }
}
