// Copies a batch's pieces into one datagram.
#include <string.h>

#include "udp.h"

// Nearly every piece is shorter than this. A copy of one fixed size needs no call, and no branch on the length.
enum { STRIDE_BYTES = 32 };

bool join_pieces(Pieces pieces, Bytes list, Bytes target) {
  size_t at = 0;
  for (size_t i = 0; i + 1 < list.length; i += 2) {
    size_t piece = list.data[i] | (size_t)list.data[i + 1] << 8;
    if (piece + 1 >= pieces.start_count) return false;
    size_t from = pieces.starts[piece], to = pieces.starts[piece + 1];
    if (from > to || to > pieces.bytes.length || to - from > target.length - at) return false;
    if (to - from <= STRIDE_BYTES && pieces.bytes.length - from >= STRIDE_BYTES && target.length - at >= STRIDE_BYTES) {
      uint8_t stride[STRIDE_BYTES];
      memcpy(stride, pieces.bytes.data + from, STRIDE_BYTES);
      memcpy(target.data + at, stride, STRIDE_BYTES);
    } else if (to > from) {
      memmove(target.data + at, pieces.bytes.data + from, to - from);
    }
    at += to - from;
  }
  return at == target.length;
}
