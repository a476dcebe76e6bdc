// Reads waiting datagrams into rows.
#include <errno.h>
#include <string.h>

#include "udp.h"

// With fewer sockets ready than this, one may well have a queue, so each is read for as much as it has.
enum { MANY_SOCKETS = 4 };

// What the kernel writes through, for each row.
typedef struct {
  struct mmsghdr headers[SYSCALL_ROWS];
  struct {
    struct iovec datagram;
    SocketAddress peer;
    _Alignas(struct cmsghdr) uint8_t control[CMSG_SPACE(sizeof(uint32_t)) + CMSG_SPACE(sizeof(struct in_pktinfo))];
  } parts[SYSCALL_ROWS];
} Inbox;

static void point_at_rows(Inbox *inbox, Row *rows, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    inbox->parts[i].datagram = (struct iovec){rows[i].datagram, ROW_DATAGRAM_BYTES};
    inbox->headers[i].msg_hdr = (struct msghdr){
        .msg_name = &inbox->parts[i].peer,
        .msg_namelen = sizeof inbox->parts[i].peer,
        .msg_iov = &inbox->parts[i].datagram,
        .msg_iovlen = 1,
        .msg_control = inbox->parts[i].control,
        .msg_controllen = sizeof inbox->parts[i].control,
    };
  }
}

// Once a socket has dropped anything, each later datagram carries its running total.
static uint32_t new_overflows(Socket *socket, const struct msghdr *header) {
  const struct cmsghdr *control = CMSG_FIRSTHDR(header);
  if (!control || control->cmsg_level != SOL_SOCKET || control->cmsg_type != SO_RXQ_OVFL) return 0;
  uint32_t before = socket->overflows_seen;
  memcpy(&socket->overflows_seen, CMSG_DATA(control), sizeof socket->overflows_seen);
  return socket->overflows_seen - before;
}

// Which of a group a datagram is for. One to any other loopback address goes to the first, as a stranger's would.
static uint32_t addressee(SocketSet *set, uint32_t first, struct msghdr *header) {
  for (struct cmsghdr *control = CMSG_FIRSTHDR(header); control; control = CMSG_NXTHDR(header, control)) {
    if (control->cmsg_level != IPPROTO_IP || control->cmsg_type != IP_PKTINFO) continue;
    struct in_pktinfo info;
    memcpy(&info, CMSG_DATA(control), sizeof info);
    uint32_t number = ntohl(info.ipi_addr.s_addr) - GROUP_BASE_IP;
    if (number < set->capacity && set->sockets[number].fd == set->sockets[first].fd) return number;
  }
  return first;
}

static void complete_row(Row *row, uint32_t number, uint32_t length, const SocketAddress *peer) {
  // Without MSG_TRUNC, the length is what was copied, and so never exceeds the row.
  row->length = length;
  row->socket = number;
  row->crypto = CRYPTO_NONE;
  row->address = address_from_kernel(peer);
}

static void count_failure(int error, ReceiveLosses *losses) {
  if (error != EAGAIN && error != EINTR) losses->failed_reads++;
}

static uint32_t read_socket(SocketSet *set, uint32_t number, Row *rows, uint32_t capacity, ReceiveLosses *losses) {
  Socket *socket = socket_set_find(set, number);
  if (!socket) return 0;
  Inbox inbox;
  point_at_rows(&inbox, rows, capacity);
  int count = recvmmsg(socket->fd, inbox.headers, capacity, 0, NULL);
  if (count < 0) count_failure(errno, losses);
  if (count <= 0) return 0;
  for (int i = 0; i < count; i++) {
    uint32_t to = socket->is_shared ? addressee(set, number, &inbox.headers[i].msg_hdr) : number;
    complete_row(&rows[i], to, inbox.headers[i].msg_len, &inbox.parts[i].peer);
  }
  losses->overflowed += new_overflows(socket, &inbox.headers[count - 1].msg_hdr);
  return (uint32_t)count;
}

// Reads one datagram from each socket, which is usually all that a bot has.
static uint32_t read_each_once(SocketSet *set, const struct epoll_event *ready, uint32_t ready_count, Row *rows,
                               ReceiveLosses *losses) {
  Inbox inbox;
  int fds[SYSCALL_ROWS];
  int32_t results[SYSCALL_ROWS];
  point_at_rows(&inbox, rows, ready_count);
  for (uint32_t i = 0; i < ready_count; i++) fds[i] = set->sockets[ready[i].data.u32].fd;
  uint32_t tried = set->ring ? ring_run(set->ring, RING_RECEIVE, fds, inbox.headers, ready_count, results) : 0;
  for (uint32_t i = tried; i < ready_count; i++) {
    ssize_t length = recvmsg(fds[i], &inbox.headers[i].msg_hdr, 0);
    results[i] = length < 0 ? -errno : (int32_t)length;
  }

  uint32_t count = 0;
  for (uint32_t i = 0; i < ready_count; i++) {
    if (results[i] < 0) {
      count_failure(-results[i], losses);
      continue;
    }
    uint32_t number = ready[i].data.u32;
    if (count < i) memcpy(rows[count].datagram, rows[i].datagram, (size_t)results[i]);
    complete_row(&rows[count++], number, (uint32_t)results[i], &inbox.parts[i].peer);
    losses->overflowed += new_overflows(&set->sockets[number], &inbox.headers[i].msg_hdr);
  }
  return count;
}

// Every socket that is reported gets a share of the rows. epoll reports it again while anything is left on it, but
// after those that it had no room for, so a flooded socket starves no other. A group has a queue, so it gets all.
static uint32_t read_ready_sockets(SocketSet *set, Row *rows, uint32_t capacity, ReceiveLosses *losses) {
  struct epoll_event ready[SYSCALL_ROWS];
  int ready_count = epoll_wait(set->epoll_fd, ready, set->has_groups ? 1 : (int)capacity, 0);
  if (ready_count >= MANY_SOCKETS) return read_each_once(set, ready, (uint32_t)ready_count, rows, losses);
  uint32_t count = 0;
  for (int i = 0; i < ready_count; i++) {
    uint32_t share = (capacity - count) / (uint32_t)(ready_count - i);
    count += read_socket(set, ready[i].data.u32, rows + count, share, losses);
  }
  return count;
}

uint32_t receive_rows(SocketSet *set, Row *rows, uint32_t capacity, ReceiveLosses *losses) {
  if (capacity > SYSCALL_ROWS) capacity = SYSCALL_ROWS;
  // Without an epoll there is only socket 0, and reading it is the way to ask.
  if (set->epoll_fd < 0) return read_socket(set, 0, rows, capacity, losses);
  uint32_t count = 0;
  while (count < capacity) {
    uint32_t more = read_ready_sockets(set, rows + count, capacity - count, losses);
    if (more == 0) break;
    count += more;
  }
  return count;
}
