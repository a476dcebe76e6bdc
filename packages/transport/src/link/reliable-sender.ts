import { MAX_BACKLOG_BYTES, MAX_RELIABLE_BYTES, MessageTooLargeError } from '../limits.ts';
import {
  MAX_FRAGMENTS_PER_PACKET,
  FRAGMENT_HEADER_BYTES,
  FRAGMENT_NUMBER_MASK,
  FragmentFlag,
  WHOLE_MESSAGE,
  WINDOW_BYTES,
  WINDOW_FRAGMENTS,
  writeFragment,
} from './frames.ts';

/** A fragment smaller than this is not worth its header and its place in the window. */
const MIN_FRAGMENT_BYTES = 32;
/** What keeping a message costs beyond its bytes, so that the backlog's limit also bounds empty ones. */
const MESSAGE_COST_BYTES = 128;

interface Fragment {
  readonly queue: SendQueue;
  readonly flags: number;
  readonly number: number;
  readonly bytes: Uint8Array;
  acked: boolean;
}

/** Cuts one queue's messages into fragments, each to the room that a datagram has left, within the peer's window. */
class SendQueue {
  /** What the messages that are not wholly acked cost. */
  backlogBytes = 0;
  readonly #queueFlag: number;
  readonly #maxFragmentBytes: number;
  readonly #uncut: Uint8Array[] = [];
  /** From the oldest unacked fragment to the newest. */
  readonly #window: Fragment[] = [];
  #windowBytes = 0;
  #uncutBytes = 0;
  #cutOffset = 0;
  #nextNumber = 0;

  constructor(unordered: boolean, maxFragmentBytes: number) {
    this.#queueFlag = unordered ? FragmentFlag.unordered : 0;
    this.#maxFragmentBytes = maxFragmentBytes;
  }

  /** About what the frames of all that is uncut would take, or 0 while the window is shut. */
  get sendableBytes(): number {
    if (this.#uncutBytes === 0) return 0;
    const open = this.#window.length < WINDOW_FRAGMENTS && this.#windowBytes + this.#maxFragmentBytes <= WINDOW_BYTES;
    return open ? this.#uncutBytes : 0;
  }

  push(message: Uint8Array): void {
    this.#uncut.push(message);
    this.#uncutBytes += FRAGMENT_HEADER_BYTES + message.length;
    this.backlogBytes += MESSAGE_COST_BYTES + message.length;
  }

  /** Leaves the next number to a fragment that is sent by other means, and returns it. */
  reserveNumber(): number {
    return this.#nextNumber++;
  }

  /** The next fragment, if one can be sent in a frame of at most `roomBytes`. */
  cut(roomBytes: number): Fragment | undefined {
    if (this.sendableBytes === 0) return undefined;
    const message = this.#uncut[0];
    const start = this.#cutOffset;
    const length = Math.min(message.length - start, roomBytes - FRAGMENT_HEADER_BYTES, this.#maxFragmentBytes);
    const last = start + length === message.length;
    if (!last && length < MIN_FRAGMENT_BYTES) return undefined;
    const fragment = {
      queue: this,
      flags: this.#queueFlag | (start === 0 ? FragmentFlag.first : 0) | (last ? FragmentFlag.last : 0),
      number: this.#nextNumber,
      bytes: message.subarray(start, start + length),
      acked: false,
    };
    this.#nextNumber = (this.#nextNumber + 1) & FRAGMENT_NUMBER_MASK;
    this.#window.push(fragment);
    this.#windowBytes += length;
    this.#uncutBytes -= last ? FRAGMENT_HEADER_BYTES + length : length;
    this.#cutOffset = last ? 0 : start + length;
    if (last) this.#uncut.shift();
    return fragment;
  }

  ack(fragment: Fragment): void {
    fragment.acked = true;
    while (this.#window.length > 0 && this.#window[0].acked) {
      const { bytes, flags } = this.#window[0];
      this.#window.shift();
      this.#windowBytes -= bytes.length;
      this.backlogBytes -= bytes.length + (flags & FragmentFlag.last ? MESSAGE_COST_BYTES : 0);
    }
  }
}

/** Sends each fragment of both queues until a packet that holds it is delivered. */
export class ReliableSender {
  deliveries = 0;
  lossesInARow = 0;
  readonly #ordered: SendQueue;
  readonly #unordered: SendQueue;
  readonly #inFlight = new Map<number, Fragment[]>();
  readonly #lost: Fragment[] = [];
  #lostBytes = 0;
  #isOrderedNext = true;

  constructor(maxFragmentBytes: number) {
    this.#ordered = new SendQueue(false, maxFragmentBytes);
    this.#unordered = new SendQueue(true, maxFragmentBytes);
  }

  /** About what the frames of all that could be sent now would take. */
  get sendableBytes(): number {
    return this.#lostBytes + this.#ordered.sendableBytes + this.#unordered.sendableBytes;
  }

  get backlogBytes(): number {
    return this.#ordered.backlogBytes + this.#unordered.backlogBytes;
  }

  /** Keeps a copy of `message`, or returns false if the backlog has no room for it. */
  push(message: Uint8Array, unordered: boolean): boolean {
    if (message.length > MAX_RELIABLE_BYTES) throw new MessageTooLargeError(message.length, MAX_RELIABLE_BYTES);
    if (this.backlogBytes + MESSAGE_COST_BYTES + message.length > MAX_BACKLOG_BYTES) return false;
    (unordered ? this.#unordered : this.#ordered).push(new Uint8Array(message));
    return true;
  }

  /** Returns the frame of the first ordered message, which the caller must deliver itself. Call it before `push`. */
  firstFrame(message: Uint8Array): Uint8Array {
    const frame = new Uint8Array(FRAGMENT_HEADER_BYTES + message.length);
    writeFragment(frame, 0, WHOLE_MESSAGE, this.#ordered.reserveNumber(), message);
    return frame;
  }

  /** Fills a packet up to `limit`, and returns where its fragments end. If there are any, it must get a verdict. */
  write(packet: number, bytes: Uint8Array, start: number, limit: number): number {
    const fragments: Fragment[] = [];
    let at = start;
    while (fragments.length < MAX_FRAGMENTS_PER_PACKET) {
      const fragment = this.#nextFragment(limit - at);
      if (!fragment) break;
      at = writeFragment(bytes, at, fragment.flags, fragment.number, fragment.bytes);
      fragments.push(fragment);
    }
    if (fragments.length > 0) this.#inFlight.set(packet, fragments);
    return at;
  }

  settle(packet: number, delivered: boolean): void {
    if (delivered) this.deliveries++;
    this.lossesInARow = delivered ? 0 : this.lossesInARow + 1;
    for (const fragment of this.#inFlight.get(packet) ?? []) {
      if (delivered) {
        fragment.queue.ack(fragment);
      } else {
        this.#lost.push(fragment);
        this.#lostBytes += FRAGMENT_HEADER_BYTES + fragment.bytes.length;
      }
    }
    this.#inFlight.delete(packet);
  }

  /** Nothing new passes a lost fragment, or a large one might never find room. The queues take turns at the rest. */
  #nextFragment(roomBytes: number): Fragment | undefined {
    if (this.#lost.length > 0) {
      const frameBytes = FRAGMENT_HEADER_BYTES + this.#lost[0].bytes.length;
      if (frameBytes > roomBytes) return undefined;
      this.#lostBytes -= frameBytes;
      return this.#lost.shift();
    }
    const fragment = this.#isOrderedNext
      ? (this.#ordered.cut(roomBytes) ?? this.#unordered.cut(roomBytes))
      : (this.#unordered.cut(roomBytes) ?? this.#ordered.cut(roomBytes));
    if (fragment) this.#isOrderedNext = fragment.queue === this.#unordered;
    return fragment;
  }
}
