import { MAX_VALUE_LENGTH, writeJson, type LooseWrite, type ValueLayout, type ValueView } from '@fraynet/rooms';
import { FieldError } from '@fraynet/schema';
import { LOBBY_END, MAX_PARCEL_BYTES } from '@fraynet/transport';
import type { Callbacks } from '../callbacks.ts';
import { LobbyError, type AtomicValue, type ValueChange } from './lobby-api.ts';
import type { LobbyLine } from './requests.ts';

/** What the lobby adds to an unreliable value on its way to the others. */
const LOOSE_ROOM_BYTES = 300;
const LOOSE_MS = 30;

type Write = NonNullable<ValueView['write']>;

export interface ValuePlace {
  readonly group: string;
  readonly name: string;
  readonly openedMs: number;
  /** The group's own, so that its listeners go with it. */
  readonly callbacks: Callbacks;
}

/** One shared value of one group. A game may set it on every frame: all but the newest are passed over, bar events. */
export class ValueHandle implements AtomicValue<unknown> {
  value: AtomicValue<unknown>['value'];
  holder: string | null = null;
  readonly #layout: ValueLayout;
  readonly #place: ValuePlace;
  readonly #line: LobbyLine;
  #atMs = -Infinity;
  /** The newest value that has yet to be sent. */
  #unsent: { json: unknown } | undefined;
  #looseMs = -Infinity;
  /** Of a reliable value: what waits to be sent once the last write has been answered. */
  #waiting: { resolve(write: Promise<void>): void; readonly promise: Promise<void> } | undefined;
  #isWriting = false;

  constructor(layout: ValueLayout, place: ValuePlace, line: LobbyLine) {
    this.#layout = layout;
    this.#place = place;
    this.#line = line;
    this.value = layout.json.initial as object;
  }

  set(value: unknown): Promise<void> {
    const { json: field, delivery } = this.#layout;
    const { group, name } = this.#place;
    const json = field.write(value);
    const most = delivery === 'unreliable' ? MAX_PARCEL_BYTES - LOOSE_ROOM_BYTES : MAX_VALUE_LENGTH;
    if (writeJson([json]).length > most) throw new FieldError(`is over ${most} bytes as JSON`, name);
    if (delivery === 'event') return this.#line.request({ do: 'set', group, name, value: json });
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

  /** Sends what has waited, if its turn has come. */
  flush(isForced = false): void {
    const { group, name } = this.#place;
    const line = this.#line;
    const waiting = this.#waiting;
    if (!this.#unsent || (!isForced && (this.#isWriting || line.nowMs - this.#looseMs < LOOSE_MS))) return;
    const value = this.#unsent.json;
    this.#unsent = this.#waiting = undefined;
    if (waiting) {
      this.#isWriting = true;
      waiting.resolve(
        line.write({ do: 'set', group, name, value }, () => {
          this.#isWriting = false;
          // Nothing polls a group that has been left.
          this.flush();
        }),
      );
    } else {
      this.#looseMs = line.nowMs;
      line.send(
        { end: LOBBY_END, bytes: writeJson({ count: line.nextCount(), group, name, value } satisfies LooseWrite) },
        false,
      );
    }
  }

  /** So that no later request overtakes it. */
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

  /** A value that was set before it must not be left behind. */
  #request(what: 'hold' | 'release'): Promise<void> {
    this.flush(true);
    return this.#line.request({ do: what, group: this.#place.group, name: this.#place.name });
  }

  #wait(): Promise<void> {
    if (this.#waiting) return this.#waiting.promise;
    let resolve: (write: Promise<void>) => void = () => undefined;
    const promise = new Promise<void>((given) => (resolve = given));
    this.#waiting = { resolve, promise };
    return promise;
  }
}
