// Sends rows, in as few system calls as their order allows.
#include <errno.h>
#include <netinet/udp.h>
#include <string.h>

#include "udp.h"

// Under both of the kernel's limits on a GSO send: 64 segments, and the 65,507 bytes of one UDP payload.
enum { GSO_MAX_SEGMENTS = 48 };
_Static_assert(GSO_MAX_SEGMENTS * ROW_DATAGRAM_BYTES <= 65507, "a GSO send must fit in one UDP payload");

// The messages of one sendmmsg, which cover adjacent rows. A message is one row, or several that the kernel splits.
typedef struct {
  int fd;
  uint32_t message_count;
  struct mmsghdr headers[SYSCALL_ROWS];
  struct iovec datagrams[SYSCALL_ROWS];
  struct {
    SocketAddress peer;
    _Alignas(struct cmsghdr) uint8_t control[CMSG_SPACE(sizeof(struct in_pktinfo))];
  } parts[SYSCALL_ROWS];
} Run;

// The kernel cuts at multiples of the first row's length, so only the last may be shorter, and none may be empty.
static bool can_append(const struct msghdr *message, size_t length) {
  size_t segment_bytes = message->msg_iov[0].iov_len;
  return message->msg_iovlen < GSO_MAX_SEGMENTS && length > 0 && length <= segment_bytes &&
         message->msg_iov[message->msg_iovlen - 1].iov_len == segment_bytes;
}

static void set_control(struct msghdr *message, int level, int type, const void *value, size_t size) {
  message->msg_controllen = CMSG_SPACE(size);
  struct cmsghdr *control = memset(message->msg_control, 0, message->msg_controllen);
  control->cmsg_level = level;
  control->cmsg_type = type;
  control->cmsg_len = CMSG_LEN(size);
  memcpy(CMSG_DATA(control), value, size);
}

static void append(struct msghdr *message) {
  if (message->msg_iovlen++ > 1) return;
  uint16_t segment_bytes = (uint16_t)message->msg_iov[0].iov_len;
  set_control(message, SOL_UDP, UDP_SEGMENT, &segment_bytes, sizeof segment_bytes);
}

// Adds rows[index] to a run that holds the rows before it. Returns 0, or an errno for a malformed row.
static int add_row(Run *run, Row *rows, uint32_t index, uint16_t socket_family, bool gso) {
  Row *row = &rows[index];
  if (row->length > ROW_DATAGRAM_BYTES) return EMSGSIZE;
  if (row->address.port == 0) return EINVAL;
  run->datagrams[index] = (struct iovec){row->datagram, row->length};

  if (gso && index > 0 && memcmp(&row->address, &rows[index - 1].address, sizeof row->address) == 0) {
    struct msghdr *last = &run->headers[run->message_count - 1].msg_hdr;
    if (can_append(last, row->length)) {
      append(last);
      return 0;
    }
  }

  SocketAddress *peer = &run->parts[run->message_count].peer;
  socklen_t peer_size = address_to_kernel(&row->address, socket_family, peer);
  if (peer_size == 0) return EAFNOSUPPORT;
  run->headers[run->message_count].msg_hdr = (struct msghdr){
      .msg_name = peer,
      .msg_namelen = peer_size,
      .msg_iov = &run->datagrams[index],
      .msg_iovlen = 1,
      .msg_control = run->parts[run->message_count].control,
  };
  run->message_count++;
  return 0;
}

static void record(const Run *run, const struct msghdr *message, int32_t outcome, int32_t *outcomes) {
  int32_t *first = outcomes + (message->msg_iov - run->datagrams);
  for (size_t i = 0; i < (size_t)message->msg_iovlen; i++) first[i] = outcome;
}

static void send_one_by_one(const Run *run, const struct msghdr *message, int32_t *outcomes) {
  struct msghdr single = {.msg_name = message->msg_name, .msg_namelen = message->msg_namelen, .msg_iovlen = 1};
  for (size_t i = 0; i < (size_t)message->msg_iovlen; i++) {
    single.msg_iov = &message->msg_iov[i];
    record(run, &single, sendmsg(run->fd, &single, 0) < 0 ? -errno : SENT_ALONE, outcomes);
  }
}

// For a single datagram, sendto spares the kernel the copying and checking of a message's header.
static int32_t send_plainly(int fd, const struct msghdr *message) {
  const struct iovec *datagram = message->msg_iov;
  ssize_t sent = sendto(fd, datagram->iov_base, datagram->iov_len, 0, message->msg_name, message->msg_namelen);
  return sent < 0 ? -errno : SENT_ALONE;
}

// sendmmsg stops at a message that fails, and only says why when that message is the first: hence the loop.
static void send_run(SocketSet *set, Run *run, int32_t *outcomes) {
  uint32_t next = 0;
  while (next < run->message_count) {
    int sent = sendmmsg(run->fd, &run->headers[next], run->message_count - next, 0);
    for (int i = 0; i < sent; i++) {
      const struct msghdr *message = &run->headers[next++].msg_hdr;
      record(run, message, message->msg_iovlen > 1 ? SENT_BY_GSO : SENT_ALONE, outcomes);
    }
    if (sent > 0) continue;

    int error = errno;
    const struct msghdr *failed = &run->headers[next++].msg_hdr;
    // EIO means that the device or IPsec cannot segment. EMSGSIZE (EINVAL on older kernels) means that the segments
    // exceed the MTU of this one route: plain sends may still be fragmented, and the other peers keep GSO.
    bool gso_refused = failed->msg_iovlen > 1 && (error == EIO || error == EMSGSIZE || error == EINVAL);
    if (gso_refused && error == EIO) set->gso = false;
    if (gso_refused) {
      send_one_by_one(run, failed, outcomes);
    } else {
      record(run, failed, -error, outcomes);
    }
  }
}

// Deals with the leading rows that share a socket, up to and including a malformed one. Returns how many: at least 1.
static uint32_t send_leading_rows(SocketSet *set, Row *rows, uint32_t count, int32_t *outcomes) {
  uint32_t number = rows[0].socket;
  const Socket *socket = socket_set_find(set, number);
  if (!socket) {
    outcomes[0] = -EBADF;
    return 1;
  }

  Run run;
  run.fd = socket->fd;
  run.message_count = 0;
  uint32_t taken = 0;
  int error = 0;
  while (!error && taken < count && taken < SYSCALL_ROWS && rows[taken].socket == number) {
    error = add_row(&run, rows, taken++, socket->family, set->gso);
  }
  send_run(set, &run, outcomes);
  if (error) outcomes[taken - 1] = -error;
  return taken;
}

static void set_source(struct msghdr *message, uint32_t number) {
  struct in_pktinfo info = {.ipi_spec_dst.s_addr = htonl(GROUP_BASE_IP + number)};
  set_control(message, IPPROTO_IP, IP_PKTINFO, &info, sizeof info);
}

// Deals with the leading rows that are of one group, up to and including a malformed one. Returns how many.
static uint32_t send_group_rows(SocketSet *set, Row *rows, uint32_t count, int32_t *outcomes) {
  Run run;
  run.fd = -1;
  run.message_count = 0;
  uint32_t taken = 0;
  int error = 0;
  for (; !error && taken < count && taken < SYSCALL_ROWS; taken++) {
    const Socket *socket = socket_set_find(set, rows[taken].socket);
    if (!socket || !socket->is_shared || (taken > 0 && socket->fd != run.fd)) break;
    run.fd = socket->fd;
    error = add_row(&run, rows, taken, socket->family, false);
    if (!error) set_source(&run.headers[taken].msg_hdr, rows[taken].socket);
  }
  send_run(set, &run, outcomes);
  if (error) outcomes[taken - 1] = -error;
  return taken;
}

// Deals with the leading rows that are well formed, and whose socket is not the next row's: as a rule, one for each
// bot. Returns how many, which may be 0.
static uint32_t send_lone_rows(SocketSet *set, Row *rows, uint32_t count, int32_t *outcomes) {
  Run run;
  int fds[SYSCALL_ROWS];
  run.message_count = 0;
  for (uint32_t i = 0; i < count && i < SYSCALL_ROWS; i++) {
    const Socket *socket = socket_set_find(set, rows[i].socket);
    bool lone = i + 1 == count || rows[i + 1].socket != rows[i].socket;
    if (!socket || socket->is_shared || !lone || add_row(&run, rows, i, socket->family, false) != 0) break;
    fds[i] = socket->fd;
  }
  uint32_t taken = run.message_count;
  uint32_t tried = set->ring && taken > 1 ? ring_run(set->ring, RING_SEND, fds, run.headers, taken, outcomes) : 0;
  for (uint32_t i = 0; i < taken; i++) {
    if (i >= tried) outcomes[i] = send_plainly(fds[i], &run.headers[i].msg_hdr);
    else if (outcomes[i] > 0) outcomes[i] = SENT_ALONE;
  }
  return taken;
}

static void try_rows(SocketSet *set, Row *rows, uint32_t count, int32_t *outcomes) {
  for (uint32_t done = 0; done < count;) {
    uint32_t taken = send_group_rows(set, rows + done, count - done, outcomes + done);
    if (taken == 0) taken = send_lone_rows(set, rows + done, count - done, outcomes + done);
    if (taken == 0) taken = send_leading_rows(set, rows + done, count - done, outcomes + done);
    done += taken;
  }
}

// A datagram that is too long for its route is tried again, and from then on its socket's datagrams may be fragmented.
void send_rows(SocketSet *set, Row *rows, uint32_t count, int32_t *outcomes) {
  try_rows(set, rows, count, outcomes);
  for (uint32_t i = 0; i < count; i++) {
    Socket *socket = outcomes[i] == -EMSGSIZE ? socket_set_find(set, rows[i].socket) : NULL;
    if (!socket || rows[i].length > ROW_DATAGRAM_BYTES) continue;
    if (socket->is_unfragmented) socket_allow_fragments(socket);
    try_rows(set, &rows[i], 1, &outcomes[i]);
  }
}
