#pragma once

#include "socket-set.h"

typedef struct {
  uint32_t overflowed;  // datagrams that the kernel dropped, mostly for want of room in a receive buffer
  uint32_t failed_reads;
} ReceiveLosses;

// Fills at most SYSCALL_ROWS rows and returns how many; if that is all it could fill, more may be waiting.
// A datagram that is longer than a row is cut to the row's size. Adds to `losses`.
uint32_t receive_rows(SocketSet *set, Row *rows, uint32_t capacity, ReceiveLosses *losses);
