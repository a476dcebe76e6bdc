export type { Address } from './address.ts';
export { DISCONNECT_REASONS, reasonCode, reasonOfCode, type DisconnectReason } from './disconnect-reason.ts';
export { ADDRESS_WORDS, Crypto, PacketBatch, ROW_DATAGRAM_BYTES } from './packet-batch.ts';
export type { PacketCipher } from './packet-cipher.ts';
export { PacketOutbox } from './packet-outbox.ts';
