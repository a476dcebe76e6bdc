import { setImmediate as nextTurn } from 'node:timers/promises';
import { checkMessageSize, deliver, MAX_BACKLOG_BYTES, type Bus } from './bus.ts';

/** What a queued message is taken to cost besides its bytes, so that empty ones are bounded too. */
const QUEUE_ENTRY_BYTES = 64;

interface Subscription {
  readonly onMessage: (bytes: Uint8Array) => void;
  active: boolean;
}

/** The bus of services that share a process. Subscribers get the publisher's own bytes, uncopied. */
export class EmbeddedBus implements Bus {
  /** A list is replaced and never changed, so a queued message keeps the audience that it had when published. */
  readonly #subscriptions = new Map<string, readonly Subscription[]>();
  #queue: { readonly audience: readonly Subscription[]; readonly bytes: Uint8Array }[] = [];
  #backlogBytes = 0;
  #closed = false;

  get connected(): boolean {
    return !this.#closed && this.#backlogBytes < MAX_BACKLOG_BYTES;
  }

  hasSubscribers(subject: string): boolean {
    return this.#subscriptions.has(subject);
  }

  publish(subject: string, bytes: Uint8Array): void {
    checkMessageSize(subject, bytes);
    const audience = this.#subscriptions.get(subject);
    if (audience === undefined || !this.connected) return;
    // Not a microtask: services that answer each other would keep sockets and timers from ever running.
    if (this.#queue.length === 0) setImmediate(this.#deliverQueue);
    this.#queue.push({ audience, bytes });
    this.#backlogBytes += QUEUE_ENTRY_BYTES + bytes.length;
  }

  subscribe(subject: string, onMessage: (bytes: Uint8Array) => void): () => void {
    const subscription = { onMessage, active: true };
    this.#subscriptions.set(subject, [...(this.#subscriptions.get(subject) ?? []), subscription]);
    return () => {
      subscription.active = false;
      const rest = this.#subscriptions.get(subject)?.filter((other) => other.active) ?? [];
      if (rest.length > 0) this.#subscriptions.set(subject, rest);
      else this.#subscriptions.delete(subject);
    };
  }

  async flush(): Promise<void> {
    await nextTurn();
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.flush();
    this.#subscriptions.clear();
  }

  readonly #deliverQueue = (): void => {
    const queue = this.#queue;
    this.#queue = [];
    this.#backlogBytes = 0;
    for (const { audience, bytes } of queue) {
      for (const subscription of audience) if (subscription.active) deliver(subscription.onMessage, bytes);
    }
  };
}
