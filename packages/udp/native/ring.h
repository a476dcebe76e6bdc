// Runs sendmsg or recvmsg on many sockets in one system call, through io_uring. Nothing is asynchronous: no message
// waits for its socket, and all are done with on return.
#pragma once

#include <stdint.h>
#include <sys/socket.h>

enum { RING_ENTRIES = 256 };

typedef struct Ring Ring;
typedef enum { RING_RECEIVE, RING_SEND } RingDirection;

// Returns NULL before Linux 6.1, and where io_uring is forbidden, as it is in most containers.
// Only the thread that made a ring may use it.
Ring *ring_new(void);
void ring_free(Ring *ring);

// Tries message i on fds[i], in order, and sets results[i] to its length or a negated errno. Returns how many it tried:
// all `count`, which is at most RING_ENTRIES, unless the kernel refused the rest.
uint32_t ring_run(Ring *ring, RingDirection direction, const int *fds, struct mmsghdr *messages, uint32_t count,
                  int32_t *results);
