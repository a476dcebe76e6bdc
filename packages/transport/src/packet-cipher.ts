import type { PacketBatch } from './packet-batch.ts';

/**
 * netcode's packet encryption for one protocol id, over every row of a batch whose state is `pending`.
 *
 * A row holds `prefix | sequence | body | tag`, and its length counts the 16-byte tag before and after either call.
 * The body is transformed in place. The nonce and associated data follow from the prefix and the sequence.
 * Each pending row ends as `done`, or as `failed` when it is malformed or its tag is wrong.
 */
export interface PacketCipher {
  seal(batch: PacketBatch): void;
  open(batch: PacketBatch): void;
}
