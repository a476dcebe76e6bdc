import { finishPacket, KEY_BYTES, PacketType, TAG_BYTES, writeHeader, type PacketBatch } from '@fraynet/transport';

/** The floor's datagrams say nothing, so their keys need not be secret. */
export const UP_KEY = new Uint8Array(KEY_BYTES).fill(1);
export const DOWN_KEY = new Uint8Array(KEY_BYTES).fill(2);

/** Makes the row a packet of `bytes` in all, to be sealed. Its body is whatever the row held. */
export function fillRow(batch: PacketBatch, row: number, sequence: number, bytes: number, key: Uint8Array): void {
  writeHeader(batch, row, PacketType.payload, sequence, 0);
  finishPacket(batch, row, batch.start(row) + bytes - TAG_BYTES, key);
}
