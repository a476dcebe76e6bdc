import { chacha20poly1305, xchacha20poly1305 } from '@noble/ciphers/chacha.js';

export const KEY_BYTES = 32;
export const TAG_BYTES = 16;
export const NONCE_BYTES = 12;
export const EXTENDED_NONCE_BYTES = 24;

/** An authenticated cipher that works in place. `box` is the text followed by its 16-byte tag. */
export interface Aead {
  seal(box: Uint8Array, associated: Uint8Array, nonce: Uint8Array, key: Uint8Array): void;
  /** Returns false if the tag is wrong, and `box` is then of no use. */
  open(box: Uint8Array, associated: Uint8Array, nonce: Uint8Array, key: Uint8Array): boolean;
}

/** The ciphers of netcode's two kinds of token. */
export interface TokenAead {
  /** XChaCha20-Poly1305, for connect tokens. */
  readonly xchacha: Aead;
  /** ChaCha20-Poly1305 (IETF), for challenge tokens. */
  readonly chacha: Aead;
}

function nobleAead(cipher: typeof chacha20poly1305): Aead {
  return {
    seal(box, associated, nonce, key) {
      cipher(key, nonce, associated).encrypt(box.subarray(0, -TAG_BYTES), box);
    },
    open(box, associated, nonce, key) {
      const keyed = cipher(key, nonce, associated);
      try {
        keyed.decrypt(box, box.subarray(0, -TAG_BYTES));
        return true;
      } catch {
        return false;
      }
    },
  };
}

/** Pure JavaScript, so it runs wherever the client does. */
export const portableAead: TokenAead = { xchacha: nobleAead(xchacha20poly1305), chacha: nobleAead(chacha20poly1305) };
