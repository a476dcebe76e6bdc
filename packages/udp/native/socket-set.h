// Non-blocking UDP sockets. A socket's number is its index in `sockets`. A lone socket is simply read, which spares the
// kernel a callback for each datagram; from the second on, they all go behind one epoll, and share one ring.
#pragma once

#include <stdbool.h>
#include <sys/epoll.h>

#include "ring.h"
#include "row.h"

// The most rows that one system call moves, and the most sockets that one poll reports.
enum { SYSCALL_ROWS = RING_ENTRIES };

// 127.1.0.0, in the host's byte order.
enum { GROUP_BASE_IP = 0x7f010000 };

typedef struct {
  int fd;  // -1 while the number is free
  uint16_t family;
  bool is_shared;           // it is one of a group, and its address is GROUP_BASE_IP plus its number
  uint32_t overflows_seen;  // the kernel's running count of drops, as last read
} Socket;

typedef struct {
  int epoll_fd;  // -1 until two sockets are bound at once
  Ring *ring;    // NULL until then, and where the kernel offers none
  Socket *sockets;
  uint32_t capacity;
  bool gso;
  bool has_groups;
} SocketSet;

typedef struct {
  uint32_t socket;
  uint16_t port;
  int receive_buffer_bytes;  // as getsockopt reports it
} Bound;

// Returns NULL when out of memory.
SocketSet *socket_set_new(void);
void socket_set_free(SocketSet *set);

// Takes the lowest free number. Returns 0 or an errno.
int socket_set_bind(SocketSet *set, const Address *address, int buffer_bytes, Bound *bound);
// Takes `count` numbers in a row, from `bound->socket`, for loopback addresses that share one kernel socket and its
// port. Unbinding any of them unbinds all. Returns 0 or an errno.
int socket_set_bind_group(SocketSet *set, uint32_t count, int buffer_bytes, Bound *bound);
void socket_set_unbind(SocketSet *set, uint32_t number);
void socket_set_close(SocketSet *set);

// Returns NULL unless the number is bound.
Socket *socket_set_find(SocketSet *set, uint32_t number);
