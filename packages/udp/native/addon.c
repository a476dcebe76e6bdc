// The boundary with JavaScript: checks each argument, then calls plain C. ../src/native-path.ts declares what it exports.
// All state hangs off the objects, so each worker thread may load the addon for itself.
#define NAPI_VERSION 8
#include <node_api.h>
#include <string.h>

#include "udp.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { MAX_ARGUMENTS = 7 };

typedef struct {
  napi_env env;
  napi_value self;
  napi_value arguments[MAX_ARGUMENTS];  // undefined where the caller gave none
} Call;

// The readers below return false or NULL once they have thrown.

static bool refuse(const Call *call, const char *message) {
  napi_throw_type_error(call->env, NULL, message);
  return false;
}

static bool read_call(napi_env env, napi_callback_info info, Call *call) {
  size_t count = MAX_ARGUMENTS;
  call->env = env;
  return napi_get_cb_info(env, info, &count, call->arguments, &call->self, NULL) == napi_ok ||
         refuse(call, "the call cannot be read");
}

static bool read_construction(napi_env env, napi_callback_info info, Call *call) {
  napi_value target = NULL;
  napi_get_new_target(env, info, &target);
  return read_call(env, info, call) && (target || refuse(call, "a constructor needs `new`"));
}

// V8 has already refused a receiver that the method's own class did not construct.
static void *read_method(napi_env env, napi_callback_info info, Call *call) {
  void *self = NULL;
  if (read_call(env, info, call) && napi_unwrap(env, call->self, &self) != napi_ok) {
    refuse(call, "the object was never constructed");
  }
  return self;
}

static bool read_integer(const Call *call, size_t index, uint32_t max, uint32_t *out) {
  double value;
  if (napi_get_value_double(call->env, call->arguments[index], &value) != napi_ok || !(value >= 0 && value <= max) ||
      value != (uint32_t)value) {
    return refuse(call, "expected a whole number within its range");
  }
  *out = (uint32_t)value;
  return true;
}

// Shared memory is refused, because another thread could change a row between its check and its use.
static void *read_array(const Call *call, size_t index, napi_typedarray_type expected, uint64_t min_length) {
  napi_typedarray_type type;
  size_t length;
  void *data;
  napi_value buffer;
  bool unshared;
  if (napi_get_typedarray_info(call->env, call->arguments[index], &type, &length, &data, &buffer, NULL) == napi_ok &&
      napi_is_arraybuffer(call->env, buffer, &unshared) == napi_ok && unshared && type == expected && data &&
      length >= min_length) {
    return data;
  }
  refuse(call, "expected an unshared typed array of the right type and length");
  return NULL;
}

static bool read_view(const Call *call, size_t index, Bytes *out) {
  void *data;
  napi_value buffer;
  bool unshared;
  if (napi_get_dataview_info(call->env, call->arguments[index], &out->length, &data, &buffer, NULL) != napi_ok ||
      napi_is_arraybuffer(call->env, buffer, &unshared) != napi_ok || !unshared) {
    return refuse(call, "expected an unshared DataView");
  }
  out->data = data;
  return true;
}

// The first two arguments: a batch's words, and a count of rows. An Int32Array is aligned as a Row must be.
static Row *read_rows(const Call *call, uint32_t *count) {
  if (!read_integer(call, 1, INT32_MAX, count)) return NULL;
  return read_array(call, 0, napi_int32_array, (uint64_t)*count * (sizeof(Row) / sizeof(int32_t)));
}

static napi_value number(napi_env env, double value) {
  napi_value result = NULL;
  napi_create_double(env, value, &result);
  return result;
}

// Ties `state` to the new object, or frees it.
static napi_value adopt(const Call *call, void *state, napi_finalize finalize, const char *failure) {
  if (state && napi_wrap(call->env, call->self, state, finalize, NULL, NULL) == napi_ok) return call->self;
  if (state) finalize(call->env, state, NULL);
  napi_throw_error(call->env, NULL, failure);
  return NULL;
}

static void finalize_sockets(napi_env env, void *set, void *hint) {
  (void)env, (void)hint;
  socket_set_free(set);
}

static napi_value js_new_sockets(napi_env env, napi_callback_info info) {
  Call call;
  if (!read_construction(env, info, &call)) return NULL;
  return adopt(&call, socket_set_new(), finalize_sockets, "out of memory");
}

static napi_value bind_result(napi_env env, int error, const Bound *bound) {
  if (error) return number(env, -error);
  napi_value result = NULL;
  napi_create_object(env, &result);
  napi_set_named_property(env, result, "socket", number(env, bound->socket));
  napi_set_named_property(env, result, "port", number(env, bound->port));
  napi_set_named_property(env, result, "receiveBufferBytes", number(env, bound->receive_buffer_bytes));
  return result;
}

static napi_value js_bind(napi_env env, napi_callback_info info) {
  Call call;
  uint32_t family, port, buffer_bytes;
  SocketSet *set = read_method(env, info, &call);
  const uint8_t *ip = set ? read_array(&call, 1, napi_uint8_array, IP_BYTES) : NULL;
  if (!ip || !read_integer(&call, 0, UINT16_MAX, &family) || !read_integer(&call, 2, UINT16_MAX, &port) ||
      !read_integer(&call, 3, INT32_MAX, &buffer_bytes)) {
    return NULL;
  }

  Address address = {.port = (uint16_t)port, .family = (uint16_t)family};
  memcpy(address.ip, ip, IP_BYTES);
  Bound bound;
  return bind_result(env, socket_set_bind(set, &address, (int)buffer_bytes, &bound), &bound);
}

static napi_value js_bind_group(napi_env env, napi_callback_info info) {
  Call call;
  uint32_t count, buffer_bytes;
  SocketSet *set = read_method(env, info, &call);
  if (!set || !read_integer(&call, 0, UINT16_MAX, &count) || !read_integer(&call, 1, INT32_MAX, &buffer_bytes)) {
    return NULL;
  }
  Bound bound;
  return bind_result(env, socket_set_bind_group(set, count, (int)buffer_bytes, &bound), &bound);
}

static napi_value js_receive(napi_env env, napi_callback_info info) {
  Call call;
  uint32_t capacity;
  SocketSet *set = read_method(env, info, &call);
  Row *rows = set ? read_rows(&call, &capacity) : NULL;
  uint32_t *report = rows ? read_array(&call, 2, napi_uint32_array, 2) : NULL;
  if (!report) return NULL;

  ReceiveLosses losses = {0};
  uint32_t count = receive_rows(set, rows, capacity, &losses);
  report[0] = losses.overflowed;
  report[1] = losses.failed_reads;
  return number(env, count);
}

static napi_value js_send(napi_env env, napi_callback_info info) {
  Call call;
  uint32_t count;
  SocketSet *set = read_method(env, info, &call);
  Row *rows = set ? read_rows(&call, &count) : NULL;
  int32_t *outcomes = rows ? read_array(&call, 2, napi_int32_array, count) : NULL;
  if (!outcomes) return NULL;

  send_rows(set, rows, count, outcomes);
  napi_value gso = NULL;
  napi_get_boolean(env, set->gso, &gso);
  return gso;
}

static napi_value js_unbind(napi_env env, napi_callback_info info) {
  Call call;
  uint32_t socket;
  SocketSet *set = read_method(env, info, &call);
  if (set && read_integer(&call, 0, INT32_MAX, &socket)) socket_set_unbind(set, socket);
  return NULL;
}

static napi_value js_close(napi_env env, napi_callback_info info) {
  Call call;
  SocketSet *set = read_method(env, info, &call);
  if (set) socket_set_close(set);
  return NULL;
}

static void finalize_cipher(napi_env env, void *cipher, void *hint) {
  (void)env, (void)hint;
  cipher_free(cipher);
}

static napi_value js_new_cipher(napi_env env, napi_callback_info info) {
  Call call;
  uint64_t protocol_id;
  bool lossless;
  if (!read_construction(env, info, &call)) return NULL;
  if (napi_get_value_bigint_uint64(env, call.arguments[0], &protocol_id, &lossless) != napi_ok || !lossless) {
    refuse(&call, "the protocol id must be a bigint from 0 to 2^64 - 1");
    return NULL;
  }
  return adopt(&call, cipher_new(protocol_id), finalize_cipher, "this Node's OpenSSL offers no ChaCha20-Poly1305");
}

static napi_value run_cipher(napi_env env, napi_callback_info info, CipherDirection direction) {
  Call call;
  uint32_t count;
  Cipher *cipher = read_method(env, info, &call);
  Row *rows = cipher ? read_rows(&call, &count) : NULL;
  if (rows) cipher_rows(cipher, direction, rows, count);
  return NULL;
}

static napi_value js_seal(napi_env env, napi_callback_info info) { return run_cipher(env, info, CIPHER_SEAL); }

static napi_value js_open(napi_env env, napi_callback_info info) { return run_cipher(env, info, CIPHER_OPEN); }

static napi_value js_join_pieces(napi_env env, napi_callback_info info) {
  Call call;
  Batches batches;
  Bytes target;
  uint32_t next, count;
  if (!read_call(env, info, &call) || !read_view(&call, 0, &batches.pieces) ||
      !read_view(&call, 1, &batches.piece_ends) || !read_view(&call, 2, &batches.rows) ||
      !read_view(&call, 3, &target) || !read_integer(&call, 6, INT32_MAX, &count) ||
      !read_integer(&call, 5, count, &next)) {
    return NULL;
  }
  const JoinJob *jobs = read_array(&call, 4, napi_int32_array, (uint64_t)count * (sizeof(JoinJob) / sizeof(int32_t)));
  if (!jobs) return NULL;
  while (next < count && join_pieces(&batches, jobs[next], target)) next++;
  return number(env, next);
}

static bool export_class(napi_env env, napi_value exports, const char *name, napi_callback construct,
                         const napi_property_descriptor *methods, size_t method_count) {
  napi_value class;
  return napi_define_class(env, name, NAPI_AUTO_LENGTH, construct, NULL, method_count, methods, &class) == napi_ok &&
         napi_set_named_property(env, exports, name, class) == napi_ok;
}

NAPI_MODULE_INIT() {
  const napi_property_descriptor sockets[] = {
      {.utf8name = "bind", .method = js_bind},   {.utf8name = "receive", .method = js_receive},
      {.utf8name = "send", .method = js_send},   {.utf8name = "unbind", .method = js_unbind},
      {.utf8name = "close", .method = js_close}, {.utf8name = "bindGroup", .method = js_bind_group},
  };
  const napi_property_descriptor cipher[] = {
      {.utf8name = "seal", .method = js_seal},
      {.utf8name = "open", .method = js_open},
  };
  const napi_property_descriptor join = {.utf8name = "joinPieces", .method = js_join_pieces};
  if (napi_define_properties(env, exports, 1, &join) != napi_ok ||
      !export_class(env, exports, "SocketSet", js_new_sockets, sockets, COUNT_OF(sockets)) ||
      !export_class(env, exports, "Cipher", js_new_cipher, cipher, COUNT_OF(cipher))) {
    napi_throw_error(env, NULL, "the addon's exports could not be defined");
  }
  return exports;
}
