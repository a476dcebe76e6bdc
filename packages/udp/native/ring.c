// A minimal io_uring, which needs no liburing.
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "udp.h"

#if __has_include(<linux/io_uring.h>)
#include <linux/io_uring.h>
#endif

#ifdef IORING_SETUP_DEFER_TASKRUN

// Both queues are empty between runs. The kernel touches them only within io_uring_enter on this thread, so they need
// no barriers.
struct Ring {
  int fd;
  uint8_t *queues;
  size_t queues_bytes;
  struct io_uring_sqe *requests;
  struct io_uring_params layout;
};

static const size_t REQUESTS_BYTES = RING_ENTRIES * sizeof(struct io_uring_sqe);

static uint32_t *word_at(const Ring *ring, uint32_t offset) { return (uint32_t *)(ring->queues + offset); }

static void *map(const Ring *ring, size_t bytes, off_t offset) {
  void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE, ring->fd, offset);
  return memory == MAP_FAILED ? NULL : memory;
}

static long enter(const Ring *ring, uint32_t to_submit, uint32_t to_await) {
  return syscall(SYS_io_uring_enter, ring->fd, to_submit, to_await, IORING_ENTER_GETEVENTS, NULL, 0);
}

Ring *ring_new(void) {
  Ring *ring = calloc(1, sizeof *ring);
  if (!ring) return NULL;
  struct io_uring_params *layout = &ring->layout;
  layout->flags = IORING_SETUP_SUBMIT_ALL | IORING_SETUP_SINGLE_ISSUER | IORING_SETUP_DEFER_TASKRUN;
  ring->fd = (int)syscall(SYS_io_uring_setup, RING_ENTRIES, layout);
  if (ring->fd >= 0) {
    // The submission queue's indices come last in the one mapping that holds both queues.
    ring->queues_bytes = layout->sq_off.array + RING_ENTRIES * sizeof(uint32_t);
    ring->queues = map(ring, ring->queues_bytes, IORING_OFF_SQ_RING);
    ring->requests = map(ring, REQUESTS_BYTES, IORING_OFF_SQES);
  }
  size_t completions_end = layout->cq_off.cqes + layout->cq_entries * sizeof(struct io_uring_cqe);
  if (!ring->queues || !ring->requests || completions_end > ring->queues_bytes) {
    ring_free(ring);
    return NULL;
  }
  for (uint32_t i = 0; i < RING_ENTRIES; i++) word_at(ring, layout->sq_off.array)[i] = i;
  return ring;
}

void ring_free(Ring *ring) {
  if (!ring) return;
  if (ring->queues) munmap(ring->queues, ring->queues_bytes);
  if (ring->requests) munmap(ring->requests, REQUESTS_BYTES);
  if (ring->fd >= 0) close(ring->fd);
  free(ring);
}

uint32_t ring_run(Ring *ring, RingDirection direction, const int *fds, struct mmsghdr *messages, uint32_t count,
                  int32_t *results) {
  const struct io_uring_params *layout = &ring->layout;
  uint32_t *request_tail = word_at(ring, layout->sq_off.tail);
  uint32_t first = *request_tail;
  for (uint32_t i = 0; i < count; i++) {
    ring->requests[(first + i) % RING_ENTRIES] = (struct io_uring_sqe){
        .opcode = direction == RING_SEND ? IORING_OP_SENDMSG : IORING_OP_RECVMSG,
        .fd = fds[i],
        .addr = (uintptr_t)&messages[i].msg_hdr,
        .len = 1,
        .msg_flags = MSG_DONTWAIT,
        .user_data = i,
    };
  }
  *request_tail = first + count;
  enter(ring, count, count);
  // What the kernel did not take is withdrawn.
  *request_tail = *word_at(ring, layout->sq_off.head);
  uint32_t taken = *request_tail - first;

  const struct io_uring_cqe *completions = (const struct io_uring_cqe *)(ring->queues + layout->cq_off.cqes);
  uint32_t *completion_head = word_at(ring, layout->cq_off.head);
  while (*word_at(ring, layout->cq_off.tail) - *completion_head < taken) enter(ring, 0, taken);
  for (uint32_t i = 0; i < taken; i++) {
    const struct io_uring_cqe *completion = &completions[(*completion_head)++ & (layout->cq_entries - 1)];
    results[completion->user_data] = completion->res;
  }
  return taken;
}

#else  // The kernel's headers are missing or too old.

Ring *ring_new(void) { return NULL; }

void ring_free(Ring *ring) { (void)ring; }

uint32_t ring_run(Ring *ring, RingDirection direction, const int *fds, struct mmsghdr *messages, uint32_t count,
                  int32_t *results) {
  (void)ring, (void)direction, (void)fds, (void)messages, (void)count, (void)results;
  return 0;
}

#endif
