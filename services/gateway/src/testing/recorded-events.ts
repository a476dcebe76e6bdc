import { readNotice, type ConnectionEvents, type DisconnectReason, type SparesNotice } from '@fraynet/transport';

/** All that a client's connection reports. */
export class RecordedEvents implements ConnectionEvents {
  readonly batches: { number: number; length: number; overflow: boolean; atMs: number }[] = [];
  /** The zone's. */
  readonly messages: Uint8Array[] = [];
  readonly notices: SparesNotice[] = [];
  readonly disconnects: { reason: DisconnectReason; detail: string }[] = [];
  connects = 0;

  get reasons(): DisconnectReason[] {
    return this.disconnects.map(({ reason }) => reason);
  }

  onConnect(): void {
    this.connects++;
  }

  onBatch(bytes: Uint8Array, start: number, end: number, overflow: boolean, atMs: number): void {
    const [number] = new Uint32Array(bytes.slice(start, start + 4).buffer);
    this.batches.push({ number, length: end - start, overflow, atMs });
  }

  onMessage(bytes: Uint8Array): void {
    const notice = readNotice(bytes);
    if (notice?.kind === 'spares') this.notices.push(notice);
    else if (!notice) this.messages.push(bytes);
  }

  onDisconnect(reason: DisconnectReason, detail: string): void {
    this.disconnects.push({ reason, detail });
  }
}
