export { formatAddress, formatIp, parseAddress, parseIp, sameAddress, type Address, type Ip } from './address.ts';
export { KEY_BYTES, portableAead, TAG_BYTES, type Aead, type TokenAead } from './aead.ts';
export { DISCONNECT_REASONS, reasonCode, reasonOfCode, type DisconnectReason } from './disconnect-reason.ts';
export { ADDRESS_WORDS, Crypto, PacketBatch, ROW_DATAGRAM_BYTES } from './packet-batch.ts';
export type { PacketCipher } from './packet-cipher.ts';
export { PacketOutbox } from './packet-outbox.ts';
export { portableCipher, rowCipher } from './row-cipher.ts';
