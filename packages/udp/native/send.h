#pragma once

#include "socket-set.h"

// What became of a row, unless it is a negated errno.
enum { SENT_ALONE = 0, SENT_BY_GSO = 1 };

// Tries every row, in order, and writes one outcome for each. A malformed row never reaches the kernel, and gets
// EBADF for its socket, EMSGSIZE for its length, EAFNOSUPPORT for its family or EINVAL for port 0.
void send_rows(SocketSet *set, Row *rows, uint32_t count, int32_t *outcomes);
