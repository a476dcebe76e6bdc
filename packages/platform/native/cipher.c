#include "cipher.h"

#include <openssl/err.h>
#include <openssl/evp.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/*
 *   datagram    | prefix (1) | sequence (1 to 8: the prefix's high four bits) | body | tag (16) |
 *   nonce       | zero (4) | sequence (8) |
 *   associated  | version (13) | protocol id (8) | prefix (1) |
 *
 * Integers are little-endian.
 */
static const char VERSION[] = "NETCODE 1.02";
enum {
  MAX_SEQUENCE_BYTES = 8,
  TAG_BYTES = 16,
  NONCE_SEQUENCE_OFFSET = 4,
  NONCE_BYTES = NONCE_SEQUENCE_OFFSET + MAX_SEQUENCE_BYTES,
  ASSOCIATED_PROTOCOL_OFFSET = sizeof VERSION,
  ASSOCIATED_PREFIX_OFFSET = ASSOCIATED_PROTOCOL_OFFSET + sizeof(uint64_t),
  ASSOCIATED_BYTES = ASSOCIATED_PREFIX_OFFSET + 1,
};

struct Cipher {
  // Setting a context up costs more than a datagram does, so one is re-keyed for each row.
  EVP_CIPHER_CTX *context;
  uint8_t associated[ASSOCIATED_BYTES];
};

Cipher *cipher_new(uint64_t protocol_id) {
  Cipher *cipher = malloc(sizeof *cipher);
  if (!cipher) return NULL;
  memcpy(cipher->associated, VERSION, sizeof VERSION);
  for (size_t i = 0; i < sizeof protocol_id; i++) {
    cipher->associated[ASSOCIATED_PROTOCOL_OFFSET + i] = (uint8_t)(protocol_id >> (8 * i));
  }
  cipher->context = EVP_CIPHER_CTX_new();
  if (cipher->context && EVP_CipherInit_ex(cipher->context, EVP_chacha20_poly1305(), NULL, NULL, NULL, CIPHER_SEAL)) {
    return cipher;
  }
  ERR_clear_error();
  cipher_free(cipher);
  return NULL;
}

void cipher_free(Cipher *cipher) {
  EVP_CIPHER_CTX_free(cipher->context);
  free(cipher);
}

static bool transform(Cipher *cipher, CipherDirection direction, Row *row) {
  uint8_t prefix = row->datagram[0];
  uint32_t sequence_bytes = prefix >> 4;
  uint32_t overhead_bytes = 1 + sequence_bytes + TAG_BYTES;
  if (sequence_bytes < 1 || sequence_bytes > MAX_SEQUENCE_BYTES) return false;
  if (row->length < overhead_bytes || row->length > ROW_DATAGRAM_BYTES) return false;

  uint8_t nonce[NONCE_BYTES] = {0};
  memcpy(nonce + NONCE_SEQUENCE_OFFSET, row->datagram + 1, sequence_bytes);
  cipher->associated[ASSOCIATED_PREFIX_OFFSET] = prefix;
  uint8_t *body = row->datagram + 1 + sequence_bytes;
  uint32_t body_bytes = row->length - overhead_bytes;
  uint8_t *tag = body + body_bytes;

  EVP_CIPHER_CTX *context = cipher->context;
  int written;
  bool ok = EVP_CipherInit_ex(context, NULL, NULL, row->key, nonce, (int)direction) > 0 &&
            (direction == CIPHER_SEAL || EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, TAG_BYTES, tag) > 0) &&
            EVP_CipherUpdate(context, NULL, &written, cipher->associated, ASSOCIATED_BYTES) > 0 &&
            EVP_CipherUpdate(context, body, &written, body, (int)body_bytes) > 0 &&
            EVP_CipherFinal_ex(context, tag, &written) > 0 &&
            (direction == CIPHER_OPEN || EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, TAG_BYTES, tag) > 0);
  if (!ok) {
    // OpenSSL decrypts before it checks the tag, and forged plaintext must not be left where it could be read.
    memset(body, 0, body_bytes);
    // node:crypto shares this thread's error queue, and would report a leftover as its own.
    ERR_clear_error();
  }
  return ok;
}

void cipher_rows(Cipher *cipher, CipherDirection direction, Row *rows, uint32_t count) {
  for (Row *row = rows; row < rows + count; row++) {
    if (row->crypto == CRYPTO_PENDING) row->crypto = transform(cipher, direction, row) ? CRYPTO_DONE : CRYPTO_FAILED;
  }
}
