import { createRequire } from 'node:module';
import { TAG_BYTES, type Aead } from '@fraynet/transport';

/** The published types of sodium-native lack these two. */
interface Sodium {
  crypto_aead_chacha20poly1305_ietf_encrypt(
    box: Uint8Array,
    text: Uint8Array,
    associated: Uint8Array,
    unused: null,
    nonce: Uint8Array,
    key: Uint8Array,
  ): number;
  crypto_aead_chacha20poly1305_ietf_decrypt(
    text: Uint8Array,
    unused: null,
    box: Uint8Array,
    associated: Uint8Array,
    nonce: Uint8Array,
    key: Uint8Array,
  ): number;
}

/** libsodium's ChaCha20-Poly1305. It is loaded on demand, so the native path runs where libsodium has no build. */
export function loadSodiumAead(): Aead {
  const sodium = createRequire(import.meta.url)('sodium-native') as Sodium;
  return {
    seal(box, associated, nonce, key) {
      sodium.crypto_aead_chacha20poly1305_ietf_encrypt(box, box.subarray(0, -TAG_BYTES), associated, null, nonce, key);
    },
    open(box, associated, nonce, key) {
      const text = box.subarray(0, -TAG_BYTES);
      try {
        sodium.crypto_aead_chacha20poly1305_ietf_decrypt(text, null, box, associated, nonce, key);
        return true;
      } catch {
        return false;
      }
    },
  };
}
