// Non-blocking UDP sockets. A socket's number is its index in `sockets`. A lone socket is simply read, which spares the
// kernel a callback for each datagram; from the second on, they all go behind one edge-triggered epoll.
#pragma once

#include <stdbool.h>
#include <sys/epoll.h>

#include "row.h"

// The most rows that one system call moves, and the most sockets that one poll reports.
enum { SYSCALL_ROWS = 256 };

typedef struct {
  int fd;  // -1 while the number is free
  uint16_t family;
  uint32_t overflows_seen;  // the kernel's running count of drops, as last read
} Socket;

typedef struct {
  int epoll_fd;  // -1 until two sockets are bound at once
  Socket *sockets;
  uint32_t capacity;
  bool gso;
  // The last poll's sockets, and whose turn it is.
  struct epoll_event ready[SYSCALL_ROWS];
  int ready_count;
  int ready_next;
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
void socket_set_unbind(SocketSet *set, uint32_t number);
void socket_set_close(SocketSet *set);

// Has a later poll report the socket again if anything is waiting on it.
void socket_set_rearm(SocketSet *set, uint32_t number);

// Returns NULL unless the number is bound.
Socket *socket_set_find(SocketSet *set, uint32_t number);
