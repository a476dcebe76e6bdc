import type { DisconnectReason } from '../disconnect-reason.ts';
import type { DropReason } from '../drop-reason.ts';
import type { LinkListener } from '../link/link.ts';

export interface ConnectionEvents {
  onConnect(nowMs: number): void;
  /** The batch lies in `bytes` only until this returns. */
  onBatch(bytes: Uint8Array, start: number, end: number, overflow: boolean, nowMs: number): void;
  /** `bytes` may be kept. */
  onMessage(bytes: Uint8Array, unordered: boolean, nowMs: number): void;
  /** The frame is valid only until this returns. */
  onChannelFrame?(frame: Uint8Array, nowMs: number): void;
  /** Called exactly once, whatever ends the connection or its handshake, and never from the constructor. */
  onDisconnect(reason: DisconnectReason, detail: string): void;
}

type Owner = Pick<LinkListener, 'onClose' | 'onDisconnectPacket' | 'onDrop'>;

/** Hands a link's data to the application, and all else to the connection. */
export class ClientListener implements LinkListener {
  /** An event handler may close the connection with frames of the same packet still to come. */
  connected = false;
  readonly #events: ConnectionEvents;
  readonly #owner: Owner;

  constructor(events: ConnectionEvents, owner: Owner) {
    this.#events = events;
    this.#owner = owner;
  }

  onUnreliable(bytes: Uint8Array, start: number, end: number, overflow: boolean, nowMs: number): void {
    if (this.connected) this.#events.onBatch(bytes, start, end, overflow, nowMs);
  }

  onMessage(bytes: Uint8Array, unordered: boolean, nowMs: number): void {
    if (this.connected) this.#events.onMessage(bytes, unordered, nowMs);
  }

  onChannelFrame(frame: Uint8Array, nowMs: number): void {
    if (this.connected) this.#events.onChannelFrame?.(frame, nowMs);
  }

  onClose(reason: DisconnectReason, detail: string): void {
    this.#owner.onClose(reason, detail);
  }

  onDisconnectPacket(nowMs: number): void {
    this.#owner.onDisconnectPacket(nowMs);
  }

  onDrop(reason: DropReason): void {
    this.#owner.onDrop(reason);
  }
}
