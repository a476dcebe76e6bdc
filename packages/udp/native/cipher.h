// netcode's packet encryption, with the ChaCha20-Poly1305 of the OpenSSL inside Node.
#pragma once

#include "row.h"

typedef struct Cipher Cipher;

typedef enum { CIPHER_OPEN, CIPHER_SEAL } CipherDirection;

// Returns NULL when out of memory, or when OpenSSL lacks the algorithm, as it does in FIPS mode.
Cipher *cipher_new(uint64_t protocol_id);
void cipher_free(Cipher *cipher);

// Transforms each pending row in place, and marks it done or failed.
void cipher_rows(Cipher *cipher, CipherDirection direction, Row *rows, uint32_t count);
