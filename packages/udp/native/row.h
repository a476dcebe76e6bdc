// One row of a PacketBatch. packages/transport/src/packet-batch.ts owns the layout.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { IP_BYTES = 16, KEY_BYTES = 32, ROW_DATAGRAM_BYTES = 1280 };
enum { CRYPTO_NONE, CRYPTO_PENDING, CRYPTO_DONE, CRYPTO_FAILED };

typedef struct {
  uint16_t port;
  uint16_t family;  // 4 or 6
  uint8_t ip[IP_BYTES];
} Address;

// JavaScript may have put anything in any field. Its signed words are unsigned here, so one comparison bounds each.
typedef struct {
  uint32_t length;
  uint32_t socket;
  uint32_t crypto;
  Address address;
  uint8_t key[KEY_BYTES];
  uint8_t datagram[ROW_DATAGRAM_BYTES];
} Row;

_Static_assert(offsetof(Row, address) == 12 && offsetof(Row, key) == 32 && sizeof(Row) == 64 + ROW_DATAGRAM_BYTES,
               "Row must match PacketBatch");
