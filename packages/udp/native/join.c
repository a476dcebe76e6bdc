// Copies a batch's pieces into one datagram.
#include <endian.h>
#include <string.h>

#include "udp.h"

// Most pieces are shorter than this. A copy of one fixed size needs no call, and no branch on the length.
enum { STRIDE_BYTES = 32 };

static size_t piece_end(const uint8_t *ends, size_t piece) {
  uint32_t end;
  memcpy(&end, ends + piece * sizeof end, sizeof end);
  return le32toh(end);
}

bool join_pieces(const Batches *batches, JoinJob job, Bytes target) {
  // These are copied, since the compiler must assume that each write to the target may change what a pointer reaches.
  const Bytes pieces = batches->pieces, ends = batches->piece_ends, rows = batches->rows;
  if (job.list_end > rows.length || job.target_at > job.target_end || job.target_end > target.length) return false;
  size_t at = job.target_at;
  for (size_t i = job.list_at; i + 1 < job.list_end; i += 2) {
    size_t piece = rows.data[i] | (size_t)rows.data[i + 1] << 8;
    if (piece >= ends.length / sizeof(uint32_t)) return false;
    size_t from = piece > 0 ? piece_end(ends.data, piece - 1) : 0, to = piece_end(ends.data, piece);
    if (from > to || to > pieces.length || to - from > job.target_end - at) return false;
    if (to - from <= STRIDE_BYTES && pieces.length - from >= STRIDE_BYTES && job.target_end - at >= STRIDE_BYTES) {
      uint8_t stride[STRIDE_BYTES];
      memcpy(stride, pieces.data + from, STRIDE_BYTES);
      memcpy(target.data + at, stride, STRIDE_BYTES);
    } else if (to > from) {
      memmove(target.data + at, pieces.data + from, to - from);
    }
    at += to - from;
  }
  return at == job.target_end;
}
