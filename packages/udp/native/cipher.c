// Seals and opens netcode's packets in place.
#include <openssl/core_dispatch.h>
#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/params.h>
#include <openssl/provider.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "udp.h"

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

static const char ALGORITHM[] = "ChaCha20-Poly1305";

// The provider's functions (see provider-cipher(7)) are called as EVP would call them. EVP itself also looks up the
// lengths of the key and the nonce by name for each message, which is a large part of a short datagram's cost.
struct Cipher {
  EVP_CIPHER *algorithm;  // keeps its provider loaded
  // Setting a context up costs more than a datagram does, so one is re-keyed for each row.
  void *context;
  OSSL_FUNC_cipher_newctx_fn *new_context;
  OSSL_FUNC_cipher_freectx_fn *free_context;
  OSSL_FUNC_cipher_encrypt_init_fn *start_seal;
  OSSL_FUNC_cipher_decrypt_init_fn *start_open;
  OSSL_FUNC_cipher_update_fn *update;
  OSSL_FUNC_cipher_final_fn *finish;
  OSSL_FUNC_cipher_get_ctx_params_fn *get_parameters;
  uint8_t associated[ASSOCIATED_BYTES];
};

static void take_functions(Cipher *cipher, const OSSL_DISPATCH *entry) {
  for (; entry->function_id != 0; entry++) {
    switch (entry->function_id) {
      case OSSL_FUNC_CIPHER_NEWCTX: cipher->new_context = OSSL_FUNC_cipher_newctx(entry); break;
      case OSSL_FUNC_CIPHER_FREECTX: cipher->free_context = OSSL_FUNC_cipher_freectx(entry); break;
      case OSSL_FUNC_CIPHER_ENCRYPT_INIT: cipher->start_seal = OSSL_FUNC_cipher_encrypt_init(entry); break;
      case OSSL_FUNC_CIPHER_DECRYPT_INIT: cipher->start_open = OSSL_FUNC_cipher_decrypt_init(entry); break;
      case OSSL_FUNC_CIPHER_UPDATE: cipher->update = OSSL_FUNC_cipher_update(entry); break;
      case OSSL_FUNC_CIPHER_FINAL: cipher->finish = OSSL_FUNC_cipher_final(entry); break;
      case OSSL_FUNC_CIPHER_GET_CTX_PARAMS: cipher->get_parameters = OSSL_FUNC_cipher_get_ctx_params(entry); break;
    }
  }
}

// `names` are parted by colons.
static bool names_algorithm(const char *names) {
  for (const char *name = names;; name++) {
    size_t length = strcspn(name, ":");
    if (length == strlen(ALGORITHM) && strncasecmp(name, ALGORITHM, length) == 0) return true;
    name += length;
    if (*name == '\0') return false;
  }
}

// Takes the algorithm from the provider that OpenSSL's configuration chooses for it.
static bool load_algorithm(Cipher *cipher) {
  cipher->algorithm = EVP_CIPHER_fetch(NULL, ALGORITHM, NULL);
  if (!cipher->algorithm) return false;
  const OSSL_PROVIDER *provider = EVP_CIPHER_get0_provider(cipher->algorithm);
  int no_cache;
  const OSSL_ALGORITHM *offers = OSSL_PROVIDER_query_operation(provider, OSSL_OP_CIPHER, &no_cache);
  if (!offers) return false;
  const OSSL_ALGORITHM *offer = offers;
  while (offer->algorithm_names && !names_algorithm(offer->algorithm_names)) offer++;
  if (offer->algorithm_names) take_functions(cipher, offer->implementation);
  OSSL_PROVIDER_unquery_operation(provider, OSSL_OP_CIPHER, offers);

  bool complete = cipher->new_context && cipher->free_context && cipher->start_seal && cipher->start_open &&
                  cipher->update && cipher->finish && cipher->get_parameters;
  if (complete) cipher->context = cipher->new_context(OSSL_PROVIDER_get0_provider_ctx(provider));
  return cipher->context != NULL;
}

Cipher *cipher_new(uint64_t protocol_id) {
  Cipher *cipher = calloc(1, sizeof *cipher);
  if (!cipher) return NULL;
  memcpy(cipher->associated, VERSION, sizeof VERSION);
  for (size_t i = 0; i < sizeof protocol_id; i++) {
    cipher->associated[ASSOCIATED_PROTOCOL_OFFSET + i] = (uint8_t)(protocol_id >> (8 * i));
  }
  if (load_algorithm(cipher)) return cipher;
  ERR_clear_error();
  cipher_free(cipher);
  return NULL;
}

void cipher_free(Cipher *cipher) {
  if (cipher->context) cipher->free_context(cipher->context);
  EVP_CIPHER_free(cipher->algorithm);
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

  void *context = cipher->context;
  OSSL_PARAM tagged[] = {OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_AEAD_TAG, tag, TAG_BYTES), OSSL_PARAM_END};
  size_t written;
  bool ok = (direction == CIPHER_SEAL ? cipher->start_seal(context, row->key, KEY_BYTES, nonce, NONCE_BYTES, NULL)
                                      : cipher->start_open(context, row->key, KEY_BYTES, nonce, NONCE_BYTES, tagged)) &&
            cipher->update(context, NULL, &written, ASSOCIATED_BYTES, cipher->associated, ASSOCIATED_BYTES) &&
            cipher->update(context, body, &written, body_bytes, body, body_bytes) &&
            cipher->finish(context, tag, &written, 0) &&
            (direction == CIPHER_OPEN || cipher->get_parameters(context, tagged));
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
