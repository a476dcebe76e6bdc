import {
  LOBBY_CHANNEL,
  MAX_VALUE_LENGTH,
  writeJson,
  type Action,
  type UnreliableWrite,
  type ValueLayout,
  type ValueView,
  type Write,
} from '@fraynet/rooms';
import { FieldError } from '@fraynet/schema';
import { MAX_CHANNEL_FRAME_BYTES, type ChannelMessage } from '@fraynet/transport';
import type { Callbacks } from '../session/callbacks.ts';
import { LobbyError, type AtomicValue, type ValueChange } from './lobby-api.ts';

/** Room for what the lobby adds to an unreliable value on its way to the other members. */
const UNRELIABLE_OVERHEAD_BYTES = 300;
/** The least time between two sends of one unreliable value. */
const UNRELIABLE_GAP_MS = 30;

/** What a shared value needs of the lobby's client. */
export interface ValueSender {
  readonly nowMs: number;
  /** Sends the reliable values that are waiting, and then this action. */
  request(action: Action): Promise<void>;
  /** Sends this action alone. */
  write(action: Action, onSettled?: () => void): Promise<void>;
  send(message: ChannelMessage, isReliable: boolean): void;
  /** Returns a higher number on each call. */
  nextCount(): number;
}

interface ValuePlace {
  readonly group: string;
  readonly name: string;
  readonly openedMs: number;
  /** These are the group's own, so that the value's listeners end with the group. */
  readonly callbacks: Callbacks;
}

/** One shared value of one group. A game may set it on every frame: unless it is an event, only the newest is sent. */
export class ValueHandle implements AtomicValue<unknown> {
  value: AtomicValue<unknown>['value'];
  holder: string | null = null;
  readonly #layout: ValueLayout;
  readonly #place: ValuePlace;
  readonly #sender: ValueSender;
  #atMs = -Infinity;
  /** The newest value that has yet to be sent. */
  #unsent: { json: unknown } | undefined;
  #unreliableSentMs = -Infinity;
  /** The promise of a reliable value's unsent write, which waits until the write before it has been answered. */
  #waiting: { resolve(write: Promise<void>): void; readonly promise: Promise<void> } | undefined;
  #isWriting = false;

  constructor(layout: ValueLayout, place: ValuePlace, sender: ValueSender) {
    this.#layout = layout;
    this.#place = place;
    this.#sender = sender;
    this.value = layout.json.initial as object;
  }

  set(value: unknown): Promise<void> {
    const { json: field, delivery } = this.#layout;
    const { group, name } = this.#place;
    const json = field.write(value);
    const most = delivery === 'unreliable' ? MAX_CHANNEL_FRAME_BYTES - UNRELIABLE_OVERHEAD_BYTES : MAX_VALUE_LENGTH;
    if (writeJson([json]).length > most) throw new FieldError(`is over ${most} bytes as JSON`, name);
    if (delivery === 'event') return this.#sender.request({ do: 'set', group, name, value: json });
    this.#unsent = { json };
    const written = delivery === 'reliable' ? this.#wait() : Promise.resolve();
    this.flush();
    return written;
  }

  hold(): Promise<boolean> {
    return this.#request('hold').then(
      () => true,
      (error: unknown) => {
        if (error instanceof LobbyError && error.reason === 'held') return false;
        throw error;
      },
    );
  }

  release(): Promise<void> {
    return this.#request('release');
  }

  onChange(listener: (value: never, change: ValueChange) => void): () => void {
    return this.#place.callbacks.listen(this.#place.name, (write: { value: never; change: ValueChange }) =>
      listener(write.value, write.change),
    );
  }

  /** Sends the newest value, unless the last write is unanswered or too recent. */
  flush(isForced = false): void {
    const { group, name } = this.#place;
    const sender = this.#sender;
    const waiting = this.#waiting;
    if (!this.#unsent || (!isForced && (this.#isWriting || sender.nowMs - this.#unreliableSentMs < UNRELIABLE_GAP_MS)))
      return;
    const value = this.#unsent.json;
    this.#unsent = this.#waiting = undefined;
    if (waiting) {
      this.#isWriting = true;
      waiting.resolve(
        sender.write({ do: 'set', group, name, value }, () => {
          this.#isWriting = false;
          // The next value cannot wait for a poll, as a group that the player has left is not polled.
          this.flush();
        }),
      );
    } else {
      this.#unreliableSentMs = sender.nowMs;
      const write: UnreliableWrite = { count: sender.nextCount(), group, name, value };
      sender.send({ channel: LOBBY_CHANNEL, bytes: writeJson(write) }, false);
    }
  }

  /** Sends a waiting reliable value at once, so that no later request overtakes it. */
  flushReliable(): void {
    if (this.#waiting) this.flush(true);
  }

  take({ write, holder }: ValueView): void {
    if (holder !== undefined) this.holder = holder;
    if (write && this.#layout.delivery === 'event') this.#show(write);
    else if (write && write.atMs > this.#atMs) this.announce(write);
  }

  announce(write: Write): void {
    const change = { by: write.by, atMs: write.atMs - this.#place.openedMs };
    this.#show(write);
    this.#place.callbacks.announce(this.#place.name, { value: this.#layout.json.read(write.value), change });
  }

  #show({ value, atMs }: Write): void {
    if (atMs <= this.#atMs) return;
    this.#atMs = atMs;
    this.value = this.#layout.json.read(value) as object;
  }

  /** A value that was set before the hold or release must reach the lobby first. */
  #request(what: 'hold' | 'release'): Promise<void> {
    this.flush(true);
    return this.#sender.request({ do: what, group: this.#place.group, name: this.#place.name });
  }

  #wait(): Promise<void> {
    if (this.#waiting) return this.#waiting.promise;
    let resolve: (write: Promise<void>) => void = () => undefined;
    const promise = new Promise<void>((given) => (resolve = given));
    this.#waiting = { resolve, promise };
    return promise;
  }
}
