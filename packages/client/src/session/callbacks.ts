/** How many events may wait for the game's first `update`. */
const MAX_HELD_EVENTS = 16_384;

type Listener = (...values: never[]) => void;

/**
 * The game's callbacks. They are queued while a datagram is read and run afterwards, so that they see a whole
 * update, and so that one that throws or closes the client disturbs nothing.
 */
export class Callbacks {
  readonly #onError: (error: unknown) => void;
  /** Each list is replaced, not changed, so a listener may add or remove listeners. */
  readonly #listeners = new Map<string, readonly Listener[]>();
  /** Undefined while it is empty, so that the usual `run` reads nothing more. */
  #queue: (() => void)[] | undefined;
  /** Events wait here until the game has had its chance to listen for them. */
  #held: (() => void)[] | undefined = [];
  #isRunning = false;

  constructor(onError: (error: unknown) => void) {
    this.#onError = onError;
  }

  /** Returns the way to stop listening. */
  listen(topic: string, listener: Listener): () => void {
    const entry: Listener = (...values) => listener(...values);
    this.#listeners.set(topic, [...this.#listenersOf(topic), entry]);
    return () => {
      const others = this.#listenersOf(topic).filter((other) => other !== entry);
      this.#listeners.set(topic, others);
    };
  }

  /** Queues a call to those who listen now. */
  announce(topic: string, value: unknown): void {
    for (const listener of this.#listenersOf(topic)) this.later(() => listener(value as never));
  }

  /** Queues a call to those who listen when its turn comes. Returns false if too many are held already. */
  announceEvent(topic: string, data: unknown, tick: number, reliable: boolean): boolean {
    // Events that may be lost never take the room of those that may not.
    if (this.#held && this.#held.length >= (reliable ? MAX_HELD_EVENTS : MAX_HELD_EVENTS / 2)) return false;
    (this.#held ?? (this.#queue ??= [])).push(() => {
      for (const listener of this.#listenersOf(topic)) this.#attempt(() => listener(data as never, tick as never));
    });
    return true;
  }

  later(call: () => void): void {
    (this.#queue ??= []).push(call);
  }

  releaseEvents(): void {
    if (!this.#held) return;
    for (const call of this.#held) this.later(call);
    this.#held = undefined;
  }

  run(): void {
    const queue = this.#queue;
    if (!queue || this.#isRunning) return;
    this.#isRunning = true;
    let ran = 0;
    try {
      while (ran < queue.length) this.#attempt(queue[ran++]);
    } finally {
      // If `onError` has thrown, the rest are left for the next time.
      this.#queue = ran < queue.length ? queue.slice(ran) : undefined;
      this.#isRunning = false;
    }
  }

  #listenersOf(topic: string): readonly Listener[] {
    return this.#listeners.get(topic) ?? [];
  }

  #attempt(call: () => void): void {
    try {
      call();
    } catch (error) {
      this.#onError(error);
    }
  }
}
