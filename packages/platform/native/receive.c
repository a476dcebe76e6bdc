#include "receive.h"

#include <errno.h>
#include <string.h>

#include "address.h"

// What the kernel writes through, for each row.
typedef struct {
  struct mmsghdr headers[SYSCALL_ROWS];
  struct {
    struct iovec datagram;
    SocketAddress peer;
    _Alignas(struct cmsghdr) uint8_t control[CMSG_SPACE(sizeof(uint32_t))];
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

static bool poll_sockets(SocketSet *set) {
  // Without an epoll there is only socket 0, and reading it is the way to ask.
  set->ready[0].data.u32 = 0;
  int count = set->epoll_fd < 0 ? 1 : epoll_wait(set->epoll_fd, set->ready, SYSCALL_ROWS, 0);
  set->ready_count = count < 0 ? 0 : count;
  set->ready_next = 0;
  return set->ready_count > 0;
}

// Each ready socket gets one read a turn. The turns carry over from call to call, and epoll rotates the sockets that
// one poll has no room for, so a flooded socket starves no other. A read that comes up short has emptied its
// socket; after any other the socket is rearmed, so what it left behind is reported again.
uint32_t receive_rows(SocketSet *set, Row *rows, uint32_t capacity, ReceiveLosses *losses) {
  if (capacity > SYSCALL_ROWS) capacity = SYSCALL_ROWS;
  bool polled = set->ready_next == set->ready_count;
  if (polled && !poll_sockets(set)) return 0;

  Inbox inbox;
  point_at_rows(&inbox, rows, capacity);
  uint32_t count = 0;
  while (count < capacity) {
    if (set->ready_next == set->ready_count) {
      if (polled || !poll_sockets(set)) break;
      polled = true;
    }
    uint32_t number = set->ready[set->ready_next++].data.u32;
    Socket *socket = socket_set_find(set, number);
    if (!socket) continue;

    // Without MSG_TRUNC, msg_len is what was copied, and so never exceeds the row.
    int received = recvmmsg(socket->fd, &inbox.headers[count], capacity - count, 0, NULL);
    int error = received < 0 ? errno : 0;
    if (error && error != EAGAIN && error != EINTR) losses->failed_reads++;
    if (error ? error != EAGAIN : (uint32_t)received == capacity - count) socket_set_rearm(set, number);
    if (received <= 0) continue;
    for (uint32_t end = count + (uint32_t)received; count < end; count++) {
      rows[count].length = inbox.headers[count].msg_len;
      rows[count].socket = number;
      rows[count].crypto = CRYPTO_NONE;
      rows[count].address = address_from_kernel(&inbox.parts[count].peer);
    }
    losses->overflowed += new_overflows(socket, &inbox.headers[count - 1].msg_hdr);
  }
  return count;
}
