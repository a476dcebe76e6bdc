#include "address.h"

#include <string.h>

enum { IPV4_BYTES = 4, MAPPED_PREFIX_BYTES = IP_BYTES - IPV4_BYTES };
static const uint8_t MAPPED_PREFIX[MAPPED_PREFIX_BYTES] = {[10] = 0xff, [11] = 0xff};

socklen_t address_to_kernel(const Address *address, uint16_t socket_family, SocketAddress *out) {
  if (socket_family == 4 && address->family == 4) {
    out->v4 = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons(address->port)};
    memcpy(&out->v4.sin_addr, address->ip, IPV4_BYTES);
    return sizeof out->v4;
  }
  if (socket_family != 6 || (address->family != 4 && address->family != 6)) return 0;

  out->v6 = (struct sockaddr_in6){.sin6_family = AF_INET6, .sin6_port = htons(address->port)};
  uint8_t *ip = out->v6.sin6_addr.s6_addr;
  if (address->family == 6) {
    memcpy(ip, address->ip, IP_BYTES);
  } else {
    memcpy(ip, MAPPED_PREFIX, MAPPED_PREFIX_BYTES);
    memcpy(ip + MAPPED_PREFIX_BYTES, address->ip, IPV4_BYTES);
  }
  return sizeof out->v6;
}

Address address_from_kernel(const SocketAddress *address) {
  Address out = {.family = 4};
  if (address->any.sa_family == AF_INET) {
    out.port = ntohs(address->v4.sin_port);
    memcpy(out.ip, &address->v4.sin_addr, IPV4_BYTES);
    return out;
  }

  const uint8_t *ip = address->v6.sin6_addr.s6_addr;
  out.port = ntohs(address->v6.sin6_port);
  if (memcmp(ip, MAPPED_PREFIX, MAPPED_PREFIX_BYTES) == 0) {
    memcpy(out.ip, ip + MAPPED_PREFIX_BYTES, IPV4_BYTES);
  } else {
    out.family = 6;
    memcpy(out.ip, ip, IP_BYTES);
  }
  return out;
}
