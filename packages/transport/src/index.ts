export { formatAddress, formatIp, parseAddress, parseIp, sameAddress, type Address, type Ip } from './address.ts';
export { KEY_BYTES, portableAead, TAG_BYTES, type Aead, type TokenAead } from './aead.ts';
export { ClientConnection, type ConnectionOptions } from './client/client-connection.ts';
export type { ConnectionEvents } from './client/client-listener.ts';
export { DISCONNECT_REASONS, reasonCode, reasonOfCode, type DisconnectReason } from './disconnect-reason.ts';
export * from './gateway-notice.ts';
export type { DropReason } from './drop-reason.ts';
export { MIN_ACK_BYTES } from './link/ack-ranges.ts';
export { MESSAGE_FRAME_HEADER_BYTES } from './link/frames.ts';
export * from './link/limits.ts';
export { ACK_ONLY_DATAGRAM_BYTES, Link, type LinkListener } from './link/link.ts';
export { LossMeter } from './link/loss-meter.ts';
export { blankTally, type Tally } from './link/sent-packets.ts';
export { DEFAULT_PROTOCOL_ID, MAX_TOKEN_SECONDS, mintToken, type MintOptions } from './mint-token.ts';
export { openChallenge, sealChallenge } from './netcode/challenge-token.ts';
export {
  InvalidTokenError,
  openRequest,
  readRequest,
  readToken,
  requestOf,
  requestTag,
  TOKEN_BYTES,
  writeToken,
  type PrivateToken,
} from './netcode/connect-token.ts';
export {
  bodyEnd,
  bodyStart,
  encryptedType,
  finishPacket,
  PacketType,
  sequenceLow,
  writeHeader,
} from './netcode/packet.ts';
export type { Route } from './netcode/secure-channel.ts';
export { MAX_TOKEN_ADDRESSES, timeoutMsOf } from './netcode/server-list.ts';
export {
  ADDRESS_WORDS,
  addressWords,
  Crypto,
  hasAddress,
  PacketBatch,
  ROW_DATAGRAM_BYTES,
  sameAddressWords,
  type RowWords,
} from './packet-batch.ts';
export type { PacketCipher } from './packet-cipher.ts';
export { PacketOutbox } from './packet-outbox.ts';
export * from './policy.ts';
export { RecentMax } from './recent-max.ts';
export { portableCipher, rowCipher } from './row-cipher.ts';
export * from './send-limits.ts';
export { checkPrivateKey, checkWhole, parsePrivateKey } from './setting-checks.ts';
export { Slab, Slot } from './slab.ts';
export { LINK_WORDS } from './slot-layout.ts';
export { availableTokens, fillBucket, spendTokens, TokenBucket, type Rate } from './token-bucket.ts';
export {
  MAX_ACCOUNT_BYTES,
  MAX_TOKEN_DATA_BYTES,
  readIssuedUnixMs,
  readUserData,
  SESSION_BYTES,
  type Identity,
} from './user-data.ts';
export * from './channels.ts';
