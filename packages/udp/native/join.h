// Joins a batch from its pieces. packages/bus/src/rows/batch-pieces.ts owns the layout, and has the same function in JavaScript.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  uint8_t *data;
  size_t length;
} Bytes;

// Piece n lies from starts[n] to starts[n + 1]. JavaScript may have put anything there.
typedef struct {
  Bytes bytes;
  const uint32_t *starts;
  size_t start_count;
} Pieces;

// `list` holds piece numbers, u16 each, little-endian. Returns whether they all exist and fill `target` exactly.
bool join_pieces(Pieces pieces, Bytes list, Bytes target);
