import type { Bus } from './bus.ts';
import { EmbeddedBus } from './embedded-bus.ts';
import { isProcessSubject } from './subjects.ts';

/**
 * For services that share a process and a bus. A message that is addressed to one of them is handed over in the process,
 * and so may overtake one that went by the bus. It does not close the bus.
 */
export class ShortcutBus implements Bus {
  readonly #bus: Bus;
  readonly #local = new EmbeddedBus();

  constructor(bus: Bus) {
    this.#bus = bus;
  }

  get connected(): boolean {
    return this.#bus.connected;
  }

  publish(subject: string, bytes: Uint8Array): void {
    (this.#local.hasSubscribers(subject) ? this.#local : this.#bus).publish(subject, bytes);
  }

  subscribe(subject: string, onMessage: (bytes: Uint8Array) => void): () => void {
    const buses = isProcessSubject(subject) ? [this.#bus, this.#local] : [this.#bus];
    const unsubscribes = buses.map((bus) => bus.subscribe(subject, onMessage));
    return () => unsubscribes.forEach((unsubscribe) => unsubscribe());
  }

  async flush(): Promise<void> {
    await Promise.all([this.#bus.flush(), this.#local.flush()]);
  }

  close(): Promise<void> {
    return this.#local.close();
  }
}
