// Binds and unbinds sockets, and converts between a row's address and the kernel's.
#include <errno.h>
#include <netinet/udp.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "udp.h"

SocketSet *socket_set_new(void) {
  SocketSet *set = malloc(sizeof *set);
  if (set) *set = (SocketSet){.epoll_fd = -1, .gso = true};
  return set;
}

void socket_set_free(SocketSet *set) {
  socket_set_close(set);
  free(set);
}

// Finds the lowest `count` free numbers in a row. The table only grows when it has none.
static bool find_free_numbers(SocketSet *set, uint32_t count, uint32_t *first) {
  *first = 0;
  for (uint32_t number = 0; number < set->capacity && number < *first + count; number++) {
    if (set->sockets[number].fd >= 0) *first = number + 1;
  }
  if (*first + count <= set->capacity) return true;
  uint32_t capacity = set->capacity * 2 + count;
  Socket *sockets = realloc(set->sockets, capacity * sizeof *sockets);
  if (!sockets) return false;
  for (uint32_t i = set->capacity; i < capacity; i++) sockets[i] = (Socket){.fd = -1};
  set->sockets = sockets;
  set->capacity = capacity;
  return true;
}

static bool set_option(int fd, int level, int name, int value) {
  return setsockopt(fd, level, name, &value, sizeof value) == 0;
}

static bool get_option(int fd, int level, int name, int *value) {
  socklen_t size = sizeof *value;
  return getsockopt(fd, level, name, value, &size) == 0;
}

static bool watch(int epoll_fd, int fd, uint32_t number) {
  struct epoll_event readable = {.events = EPOLLIN, .data.u32 = number};
  return epoll_ctl(epoll_fd, EPOLL_CTL_ADD, fd, &readable) == 0;
}

// Puts the socket that was alone, which is number 0, behind a new epoll. Returns 0 or an errno.
static int start_polling(SocketSet *set) {
  int epoll_fd = epoll_create1(EPOLL_CLOEXEC);
  if (epoll_fd < 0) return errno;
  if (!watch(epoll_fd, set->sockets[0].fd, 0)) {
    int error = errno;
    close(epoll_fd);
    return error;
  }
  set->epoll_fd = epoll_fd;
  set->ring = ring_new();
  return 0;
}

// The wildcard lets a socket have any loopback address, and the device keeps it from every other interface.
static bool confine_to_loopback(int fd) {
  return setsockopt(fd, SOL_SOCKET, SO_BINDTODEVICE, "lo", sizeof "lo") == 0 && set_option(fd, IPPROTO_IP, IP_PKTINFO, 1);
}

// By default Linux gives each IPv4 datagram an id, in case it has to fragment it. That takes a hash and an atomic write
// to a shared table. A datagram that fits its route is marked "don't fragment" either way.
static bool forbid_fragments(int fd) {
  int discovery;
  return get_option(fd, IPPROTO_IP, IP_MTU_DISCOVER, &discovery) && discovery == IP_PMTUDISC_WANT &&
         set_option(fd, IPPROTO_IP, IP_MTU_DISCOVER, IP_PMTUDISC_DO);
}

void socket_allow_fragments(Socket *socket) {
  set_option(socket->fd, IPPROTO_IP, IP_MTU_DISCOVER, IP_PMTUDISC_WANT);
  socket->is_unfragmented = false;
}

// With a `group_size` of 0, it is a socket of its own.
static int bind_numbers(SocketSet *set, const Address *address, uint32_t group_size, int buffer_bytes, Bound *bound) {
  uint32_t count = group_size > 0 ? group_size : 1;
  SocketAddress local;
  socklen_t local_size = address_to_kernel(address, address->family, &local);
  if (local_size == 0) return EAFNOSUPPORT;
  if (!find_free_numbers(set, count, &bound->socket)) return ENOMEM;
  int poll_error = set->epoll_fd < 0 && bound->socket > 0 ? start_polling(set) : 0;
  if (poll_error) return poll_error;

  int fd = socket(local.any.sa_family, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  if (fd < 0) return errno;
  bool ok = (address->family == 4 || set_option(fd, IPPROTO_IPV6, IPV6_V6ONLY, 0)) &&
            (group_size == 0 || confine_to_loopback(fd)) && set_option(fd, SOL_SOCKET, SO_RCVBUF, buffer_bytes) &&
            set_option(fd, SOL_SOCKET, SO_SNDBUF, buffer_bytes) &&
            get_option(fd, SOL_SOCKET, SO_RCVBUF, &bound->receive_buffer_bytes) &&
            bind(fd, &local.any, local_size) == 0 && getsockname(fd, &local.any, &local_size) == 0 &&
            (set->epoll_fd < 0 || watch(set->epoll_fd, fd, bound->socket));
  if (!ok) {
    int error = errno;
    close(fd);
    return error;
  }

  // Sandboxed kernels may lack this, which only leaves their overflows uncounted.
  set_option(fd, SOL_SOCKET, SO_RXQ_OVFL, 1);
  // A kernel without GSO would ignore the request on a send, and glue the datagrams into one.
  int segment_bytes;
  if (!get_option(fd, SOL_UDP, UDP_SEGMENT, &segment_bytes)) set->gso = false;

  Socket added = {.fd = fd, .family = address->family, .is_shared = group_size > 0};
  added.is_unfragmented = forbid_fragments(fd);
  for (uint32_t i = 0; i < count; i++) set->sockets[bound->socket + i] = added;
  set->has_groups |= group_size > 0;
  bound->port = address_from_kernel(&local).port;
  return 0;
}

int socket_set_bind(SocketSet *set, const Address *address, int buffer_bytes, Bound *bound) {
  return bind_numbers(set, address, 0, buffer_bytes, bound);
}

int socket_set_bind_group(SocketSet *set, uint32_t count, int buffer_bytes, Bound *bound) {
  return count == 0 ? EINVAL : bind_numbers(set, &(Address){.family = 4}, count, buffer_bytes, bound);
}

void socket_set_unbind(SocketSet *set, uint32_t number) {
  Socket *socket = socket_set_find(set, number);
  if (!socket) return;
  // Closing alone would leave it registered while a child, between fork and exec, shares the descriptor.
  if (set->epoll_fd >= 0) epoll_ctl(set->epoll_fd, EPOLL_CTL_DEL, socket->fd, NULL);
  int fd = socket->fd;
  close(fd);
  while (number > 0 && set->sockets[number - 1].fd == fd) number--;
  for (; number < set->capacity && set->sockets[number].fd == fd; number++) set->sockets[number].fd = -1;
}

void socket_set_close(SocketSet *set) {
  for (uint32_t number = 0; number < set->capacity; number++) socket_set_unbind(set, number);
  if (set->epoll_fd >= 0) close(set->epoll_fd);
  ring_free(set->ring);
  free(set->sockets);
  *set = (SocketSet){.epoll_fd = -1, .gso = set->gso};
}

Socket *socket_set_find(SocketSet *set, uint32_t number) {
  return number < set->capacity && set->sockets[number].fd >= 0 ? &set->sockets[number] : NULL;
}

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
