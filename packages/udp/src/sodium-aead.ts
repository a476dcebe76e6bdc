import { createRequire } from 'node:module';
import { TAG_BYTES, type Aead, type TokenAead } from '@fraynet/transport';

type Bytes = Uint8Array;
type Cipher = 'xchacha20poly1305' | 'chacha20poly1305';

/** The published types of sodium-native lack some of these. */
type Sodium = Record<
  `crypto_aead_${Cipher}_ietf_encrypt`,
  (box: Bytes, text: Bytes, associated: Bytes, unused: null, nonce: Bytes, key: Bytes) => number
> &
  Record<
    `crypto_aead_${Cipher}_ietf_decrypt`,
    (text: Bytes, unused: null, box: Bytes, associated: Bytes, nonce: Bytes, key: Bytes) => number
  >;

/** libsodium's ciphers. They are loaded on demand, since this throws where sodium-native has no build. */
export function loadSodiumAeads(): TokenAead {
  const sodium = createRequire(import.meta.url)('sodium-native') as Sodium;
  return { xchacha: aeadOf(sodium, 'xchacha20poly1305'), chacha: aeadOf(sodium, 'chacha20poly1305') };
}

function aeadOf(sodium: Sodium, cipher: Cipher): Aead {
  const encrypt = sodium[`crypto_aead_${cipher}_ietf_encrypt`];
  const decrypt = sodium[`crypto_aead_${cipher}_ietf_decrypt`];
  return {
    seal(box, associated, nonce, key) {
      encrypt(box, box.subarray(0, -TAG_BYTES), associated, null, nonce, key);
    },
    open(box, associated, nonce, key) {
      try {
        decrypt(box.subarray(0, -TAG_BYTES), null, box, associated, nonce, key);
        return true;
      } catch {
        return false;
      }
    },
  };
}
