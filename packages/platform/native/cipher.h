// netcode's packet encryption, with the ChaCha20-Poly1305 of the OpenSSL inside Node.
#pragma once

#include "row.h"

typedef struct Cipher Cipher;

// OpenSSL's own values for the two directions.
typedef enum { CIPHER_OPEN = 0, CIPHER_SEAL = 1 } CipherDirection;

// Returns NULL when out of memory, or when OpenSSL lacks the algorithm, as it does in FIPS mode.
Cipher *cipher_new(uint64_t protocol_id);
void cipher_free(Cipher *cipher);

// Transforms each pending row in place, and marks it done or failed.
void cipher_rows(Cipher *cipher, CipherDirection direction, Row *rows, uint32_t count);
