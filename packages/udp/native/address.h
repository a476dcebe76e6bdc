// Converts between a row's address and the kernel's.
#pragma once

#include <netinet/in.h>
#include <sys/socket.h>

#include "row.h"

typedef union {
  struct sockaddr any;
  struct sockaddr_in v4;
  struct sockaddr_in6 v6;
} SocketAddress;

// Returns the size of `out`, or 0 when a socket of `socket_family` (4 or 6) has no way to name the address.
socklen_t address_to_kernel(const Address *address, uint16_t socket_family, SocketAddress *out);

// An IPv4 peer of a dual-stack socket comes out as family 4.
Address address_from_kernel(const SocketAddress *address);
