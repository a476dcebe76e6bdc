// What the addon's files declare to each other. addon.c is the boundary with JavaScript, and the rest is plain C that
// works on rows: each row is one datagram, with its address and its key.
#pragma once

#include <netinet/in.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/epoll.h>
#include <sys/socket.h>

enum { IP_BYTES = 16, KEY_BYTES = 32, ROW_DATAGRAM_BYTES = 1280 };
enum { CRYPTO_NONE, CRYPTO_PENDING, CRYPTO_DONE, CRYPTO_FAILED };

typedef struct {
  uint16_t port;
  uint16_t family;  // 4 or 6
  uint8_t ip[IP_BYTES];
} Address;

// One row of a PacketBatch, whose layout @fraynet/transport owns.
// JavaScript may have put anything in any field. Its signed words are unsigned here, so one comparison bounds each.
typedef struct {
  uint32_t length;
  uint32_t socket;
  uint32_t crypto;
  Address address;
  uint8_t key[KEY_BYTES];
  uint8_t datagram[ROW_DATAGRAM_BYTES];
} Row;

_Static_assert(offsetof(Row, address) == 12 && offsetof(Row, key) == 32 && sizeof(Row) == 64 + ROW_DATAGRAM_BYTES,
               "Row must match PacketBatch");

// ring.c runs sendmsg or recvmsg on many sockets in one system call, through io_uring. Nothing is asynchronous: no message
// waits for its socket, and all are done with on return.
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

// sockets.c keeps a set of non-blocking UDP sockets. A socket's number is its index in `sockets`. A lone socket is simply
// read, which spares the kernel a callback for each datagram. From the second on, they share one epoll and one ring.

// The most rows that one system call moves, and the most sockets that one poll reports.
enum { SYSCALL_ROWS = RING_ENTRIES };

// 127.1.0.0, in the host's byte order.
enum { GROUP_BASE_IP = 0x7f010000 };

typedef struct {
  int fd;  // -1 while the number is free
  uint16_t family;
  bool is_shared;           // it is one of a group, and its address is GROUP_BASE_IP plus its number
  bool is_unfragmented;     // the kernel refuses a datagram that is too long for its route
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

// Lets the kernel cut the socket's datagrams into fragments from now on, where their route needs that.
void socket_allow_fragments(Socket *socket);

// Returns NULL unless the number is bound.
Socket *socket_set_find(SocketSet *set, uint32_t number);

typedef union {
  struct sockaddr any;
  struct sockaddr_in v4;
  struct sockaddr_in6 v6;
} SocketAddress;

// Returns the size of `out`, or 0 when a socket of `socket_family` (4 or 6) has no way to name the address.
socklen_t address_to_kernel(const Address *address, uint16_t socket_family, SocketAddress *out);

// An IPv4 peer of a dual-stack socket comes out as family 4.
Address address_from_kernel(const SocketAddress *address);

typedef struct {
  uint32_t overflowed;  // datagrams that the kernel dropped, mostly for want of room in a receive buffer
  uint32_t failed_reads;
} ReceiveLosses;

// receive.c fills at most SYSCALL_ROWS rows and returns how many; if that is all it could fill, more may be waiting.
// A datagram that is longer than a row is cut to the row's size. Adds to `losses`.
uint32_t receive_rows(SocketSet *set, Row *rows, uint32_t capacity, ReceiveLosses *losses);

// What became of a row, unless it is a negated errno.
enum { SENT_ALONE = 0, SENT_BY_GSO = 1 };

// send.c tries every row, in order, and writes one outcome for each. A malformed row never reaches the kernel, and gets
// EBADF for its socket, EMSGSIZE for its length, EAFNOSUPPORT for its family or EINVAL for port 0.
void send_rows(SocketSet *set, Row *rows, uint32_t count, int32_t *outcomes);

// cipher.c does netcode's packet encryption, with the ChaCha20-Poly1305 of the OpenSSL inside Node.
typedef struct Cipher Cipher;
typedef enum { CIPHER_OPEN, CIPHER_SEAL } CipherDirection;

// Returns NULL when out of memory, or when OpenSSL lacks the algorithm, as it does in FIPS mode.
Cipher *cipher_new(uint64_t protocol_id);
void cipher_free(Cipher *cipher);

// Transforms each pending row in place, and marks it done or failed.
void cipher_rows(Cipher *cipher, CipherDirection direction, Row *rows, uint32_t count);

// join.c joins batches from their pieces. @fraynet/bus owns their layout, and has the same function in JavaScript.
typedef struct {
  uint8_t *data;
  size_t length;
} Bytes;

// The byte fields of a message of batches. JavaScript may have put anything in them.
typedef struct {
  Bytes pieces;
  Bytes piece_ends;  // u32 each, little-endian: where the piece ends, and the next begins
  Bytes rows;
} Batches;

// Where a batch's piece numbers lie in the rows, u16 each and little-endian, and where its bytes go in the target.
typedef struct {
  uint32_t list_at, list_end, target_at, target_end;
} JoinJob;

// Returns whether the job lies within the rows and the target, and its pieces all exist and fill its room exactly.
bool join_pieces(const Batches *batches, JoinJob job, Bytes target);
