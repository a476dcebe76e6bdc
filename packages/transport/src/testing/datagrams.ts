import type { Address } from '../address.ts';
import { PacketBatch } from '../packet-batch.ts';

export interface Datagram {
  readonly from: Address;
  readonly to: Address;
  readonly bytes: Uint8Array;
  readonly sentMs: number;
}

export function datagramsOf(batch: PacketBatch, from: Address, sentMs: number): Datagram[] {
  const rows = [...Array(batch.count).keys()];
  return rows.map((row) => ({ from, to: batch.address(row), bytes: batch.datagram(row).slice(), sentMs }));
}

export function batchOf(datagrams: readonly Pick<Datagram, 'from' | 'bytes'>[]): PacketBatch {
  const batch = new PacketBatch(datagrams.length);
  for (const { from, bytes } of datagrams) {
    const row = batch.add(0);
    batch.setAddress(row, from);
    batch.setDatagram(row, bytes);
  }
  return batch;
}
