# The rows of docs/reference/limits.md, by table. `npm run docs` writes them there.
#
# {PACKAGE: EXPRESSION} stands for a number that is computed from that package's constants, and from the units KiB, MiB,
# GiB, MB, km and second. Where a package has two constants of one name, add a word of the file's path, as in
# {zone/neighbours: MAX_BACKLOG_BYTES}.

definition: |
  What | Limit
  ticks a second | 10 to 120
  ticks in a send | {schema: MAX_TICKS_PER_SEND}, and at least 5 sends a second
  kinds | {schema: MAX_KINDS}
  components of a kind | {schema: MAX_COMPONENTS}
  what can be sent of one entity; an unreliable event | {schema: MAX_RECORD_BYTES} bytes
  one tick's input | {schema: MAX_INPUT_BYTES} bytes
  a string's bytes; an array's items | {schema: MAX_LENGTH}
  any one value, in memory | {schema: 4 * MAX_LANES / MiB} MiB
  a tier's radius | {schema: MAX_RADIUS_M / km} km
  a tier's count | {schema: MAX_COUNT}
  regions along a side | {schema: MAX_SIDE}
  a game's `name` | {schema: MAX_NAME_LENGTH} characters

game: |
  What | Limit | Past it
  entities in a region, ghosts included | {world: MAX_ENTITIES} | `spawn` throws, logins end as `server-full`, and handoffs wait
  entities that one aoi holds | {world: MAX_ENTITIES} | dropped, `too-many-entities`
  an entity's `weight` | 1/{zone/interest-hooks: MAX_WEIGHT} to {zone/interest-hooks: MAX_WEIGHT} | it stops at the limit
  one call of a handler or a system | the policy's `handlerLimitMs` | it is [stopped](game.md#bad-game-code)
  `onStart`, or a migration of the world | {zone: START_LIMIT_FACTOR} times that | the same
  timers in a region | {zone: MAX_TIMERS} | `after` throws
  a timer's delay | {zone: MAX_DELAY_SECONDS} s | `after` throws
  tasks under way in a region | {zone: MAX_TASKS} | `start` throws
  a task's time | {zone: TASK_TIMEOUT_SECONDS} s | `done` gets an error
  one call of a task's `run`, until it first awaits | the policy's `handlerLimitMs` | it is stopped, and `done` gets an error
  effects in a region's tick | {zone: MAX_PER_TICK} | `affect` throws
  events in a region's tick | {zone: MAX_EVENTS} | `emit` throws
  a command, a result or a reliable event | {transport: MAX_MESSAGE_BYTES / KiB} KiB | that call throws
  copies of reliable events, one for each player | {zone: FAN_OUT_BURST_BYTES / MiB} MiB at once, then {zone: FAN_OUT_BYTES_PER_TICK / KiB} KiB a tick | `emit` throws
  unreliable events in a region's send | {zone: MAX_EVENT_BYTES / MiB} MiB | dropped, `event-overflow`
  unreliable events for one player | about a third of its budget | dropped, `event-over-budget`
  entities that `promote` returns | {zone: MAX_PROMOTED} | the rest are left out, and that is logged
  the highest group | {schema: MAX_GROUP} | the entity is hidden, or the player is in no group; that is logged
  handoffs to one region in a send | {zone: MAX_LEAVING}, or about {zone: 4 * MAX_LEAVING_LANES / MiB} MiB in all | the rest wait for the next
  messages that another region has not committed | {zone/neighbours: MAX_BACKLOG_BYTES / MiB} MiB | handoffs wait and `affect` throws; what is not durable is dropped, `mail-backlog`
  effects and outcomes that wait for one handler and entity | {zone: MAX_FOR_A_TARGET} | `affect` and `start` throw for those, in that region
  effects and outcomes that wait in a region | {zone: MAX_KEPT} | `affect` and `start` throw, and messages and handoffs wait with their senders
  the wait before one that threw is tried again | {zone: MAX_RETRY_SECONDS} s; for a player, {zone: MAX_PLAYER_RETRY_SECONDS / 60} minutes | it grows no further
  borders over which a reliable event follows its player | {zone: MAX_EVENT_HOPS} | dropped, `mail-too-many-hops`
  a reply's wait for the store | {zone: HOLD_SECONDS} s | `outcome-unknown`
  a player's replies that wait for the store | {zone/sessions: MAX_BACKLOG_BYTES / 2 / KiB} KiB | durable commands are refused as `unavailable`
  a closing session's wait for its last replies | {zone: LAST_REPLIES_MS / second} s | they reject as `outcome-unknown`

saves: |
  What | Limit | Past it
  a saved player's JSON in one value of Fraynet's store | {store: MAX_VALUE_BYTES / MB} MB | it is compressed, and then stored in parts
  a call to your own store | {zone: STUDIO_TIMEOUT_MS / second} s | it is made again
  a login's wait for its saved player | {zone/admissions: PATIENCE_MS / second} s | `server-error`
  logins that a region is loading | {zone/admissions: MAX_JOBS} | the rest wait
  saves that a region is writing | {zone/saver: MAX_JOBS} | the rest wait
  a player's transfers under way | {zone: MAX_SENT} | the transfer is refused
  a transfer's data, as JSON | {zone: MAX_DATA_CHARACTERS} characters | the transfer is refused
  a player's refused transfers whose `done` throws, as JSON | {zone: MAX_STUCK_CHARACTERS} characters | `transfer` throws instead of refusing
  transfers to one player whose senders are logged out | {zone: MAX_RECEIPTS} | more wait until one of those logs in

maps: |
  What | Limit
  a heightmap's samples along a side | 2 to {world: MAX_SAMPLES}, checked before a PNG is inflated
  boxes | {world: MAX_BOXES}
  a map's coordinate, height or size | {world: MAX_METRES / km} km
  a box's thickness | at least {world/boxes: 1000 * MIN_SIZE_M} mm
  one `move`, as seen from above | {world: MAX_STRIDES} radii; it is cut short
  a glTF file | {rapier: MAX_FILE_BYTES / MiB} MiB
  triangles, counting each copy of a mesh | {rapier: MAX_TRIANGLES}
  glTF nodes | {rapier: MAX_NODES}
  the depth of those nodes | {rapier: MAX_DEPTH}
  a vertex or a shape's centre, on each axis | {rapier: MAX_COORDINATE_M / km} km
  static shapes | {rapier: MAX_SHAPES}
  bodies in a step | {rapier: MAX_BODIES}; `step` throws

login: |
  What | Limit | Past it
  a token's life | {transport: MAX_TOKEN_SECONDS / 60} minutes | minting throws; dropped, `token-too-long-lived`
  a token's addresses | {transport: MAX_TOKEN_ADDRESSES} | minting throws; a spare token leaves the rest out
  an account | {transport: MAX_ACCOUNT_BYTES} bytes | minting throws
  a token's data | {transport: MAX_TOKEN_DATA_BYTES} bytes | minting throws
  token requests that wait at a lobby for an open gateway | {lobby: MAX_WAITING}, for half a second each | refused as unavailable, `no-open-gateway`
  requests from one address and port | {gateway: REQUEST_RATE.perMs * second} a second | dropped, `request-rate`
  tokens that a gateway decrypts | {gateway: OPEN_RATE.perMs * second} a second | dropped, `request-overload`; clients ask again
  a gateway's connections and handshakes, `--max-connections` | {gateway: DEFAULT_MAX_CONNECTIONS} | denied
  handshakes under way | {gateway: MAX_HANDSHAKES} | denied
  a handshake's time | twice the token's timeout, up to {gateway: MAX_HANDSHAKE_MS / second} s | dropped, `handshake-timed-out`
  a gateway's data that the zones have not acked | {gateway/zone: MAX_STREAM_BYTES / MiB} MiB | logins are denied, and reliable data waits at the clients
  a connected client's wait for its entity | {client: JOIN_TIMEOUT_MS / second} s | `no-response`
  clients that are given spare tokens in a tick | {gateway: CLIENTS_PER_TICK} | the rest wait
  sets of spare tokens that a connection asks for | 4 at once, then one in 30 s | the request waits
  a session's resumes at one gateway | {gateway: RESUME_BURST} at once, then one in {gateway: RESUME_INTERVAL_MS / second} s | dropped, `resume-rate`; the client asks again
  sessions whose resumes a gateway remembers | {gateway: MAX_SESSIONS} | the oldest gets a full allowance
  an account's handshakes by spare tokens at one gateway | {gateway: MAX_RESUMES_UNDER_WAY} | the oldest is dropped, `resume-displaced`
  its connections by spare tokens there that have yet to join | {gateway: MAX_RESUMES_UNDER_WAY} | the oldest is `superseded`
  a connection by a spare token that its client does not use | the policy's `silenceSeconds` | `timed-out`
  a connection that no region has accepted | {gateway: JOIN_MS / second} s | `session-lost`
  a gateway's delivery before it [closes](../protocol.md#closing) | {gateway: CLOSING_MS / second} s | the rest is dropped, `close-timed-out`
  a client's wait for answers in `close()` | {client: LEAVE_ANSWER_MS / second} s after its upload, {client: LEAVE_MS / second} s in all | it leaves; they reject as `outcome-unknown`

connection: |
  What | Limit | Past it
  what a client is sent, `--budget-kbit` | 256 kbit/s | [rates fall](../protocol.md#the-budget), the far tier's first
  a datagram after the handshake, `--max-datagram-bytes` | {transport: DEFAULT_DATAGRAM_BYTES} bytes; it can be 512 to {transport: MAX_DATAGRAM_BYTES} | never sent
  batches for a player in one send | {gateway: MAX_BATCHES_PER_SEND} | dropped and reported lost
  events that wait for a player's next send | {aoi: MAX_HELD_EVENTS} | dropped, `event-over-budget`
  datagrams from a client | {gateway: DATAGRAM_RATE.perMs * second} a second, {gateway: DATAGRAM_RATE.burst} at once | dropped, `packet-rate`
  datagrams that are dropped for that, less what the rate allows meanwhile | {gateway: FLOOD_DATAGRAMS} | `flooding`
  an unreliable message from a client | {transport: MAX_UNRELIABLE_BYTES} bytes | `MessageTooLargeError`; dropped, `message-oversized`
  a reliable message | {transport: MAX_MESSAGE_BYTES / KiB} KiB, and 16 bytes of session header | `MessageTooLargeError`; the connection goes on
  inputs ahead of the zone | 1 to 2 s | dropped, `input-too-early`
  a client's own upload pace | {transport: 8 * BULK_RATE.perMs * second / 1e6} Mbit/s | it waits
  reliable data from a client | {gateway/connection: RELIABLE_RATE.perMs} kB/s, counting 256 bytes a message | not acked, so it waits at the client
  uses of a command, its `perSecond` | 10 a second | `rate-limited`
  commands past the oldest unanswered one | {replication: MAX_PENDING_COMMANDS} | `too-many-pending`; at the zone, `protocol-error`
  bytes of unanswered commands | {client: MAX_PENDING_BYTES / MiB} MiB | `too-many-pending`
  messages that a zone keeps until a client acks them | {zone/sessions: MAX_BACKLOG_BYTES / MiB} MiB, counting 128 bytes a message | `backlog`
  unacked reliable data at either end of a connection | {transport: MAX_BACKLOG_BYTES / MiB} MiB, counting 128 bytes a message | `backlog`
  messages past one that the client lacks | {replication: MAX_MESSAGES_AHEAD} | `protocol-error`
  events before a client's first `update` | {client/session: MAX_HELD_EVENTS}; unreliable ones, half of that | `backlog`; unreliable ones are lost
  predicted events that a client keeps track of | {client: MAX_EVENTS} | more fire only when the server sends them
  fragments past the oldest unacked one, in each reliable queue | {transport: WINDOW_FRAGMENTS}, or {transport: WINDOW_BYTES / KiB} KiB | the sender waits; the receiver does not ack
  unfinished messages, in each reliable queue | 1 | the older is discarded
  packets that are neither acked nor lost yet | 512 | the oldest counts as lost
  the replay window | 256 packets | dropped, `packet-replayed`
  a close's or a kick's detail | {transport: MAX_DETAIL_BYTES} bytes | cut; `ctl` refuses it

websockets: |
  What | Limit | Past it
  sockets with no finished handshake | 1,024 | the oldest is closed, `websocket-crowded`
  all sockets | those, and twice `--max-connections` | the same
  a socket's time with no connection | 10 s | closed, `websocket-idle`
  a WebSocket message | {transport: ROW_DATAGRAM_BYTES} bytes, binary | closed, `websocket-malformed`
  frames from a socket in a second | {udp: MAX_FRAMES} | closed, `websocket-flooding`
  bytes from a socket in a second | {udp: MAX_BYTES / MiB} MiB | closed, `websocket-flooding`
  messages that wait to be read | {udp: MAX_WAITING_PER_PEER} of one socket, and 16,384 in all | dropped, `websocket-receive-overflow`
  a socket's delay, beyond its usual round trip | {udp: MAX_QUEUE_MS} ms | datagrams are dropped, `websocket-backed-up`
  the gateway's own queue for a socket | {udp: MAX_QUEUED_BYTES / KiB} KiB | the same

lobby: |
  What | Limit | Past it
  a party's members | {rooms: MAX_PARTY_SIZE} | the definition is refused
  a room's members | {rooms: MAX_ROOM_SIZE} | the definition is refused
  shared values of a party or room | {rooms: MAX_VALUES_PER_GROUP} | the definition is refused
  a shared value, or a room's settings, as JSON | {rooms: MAX_VALUE_LENGTH} bytes; an unreliable one, 600 | `FieldError`, or refused as `invalid`
  a line of chat | `chat.maxLength`, at most {rooms: MAX_CHAT_LENGTH} | `too-long`
  lines to the whole lobby, at each process | {lobby: LOBBY_CHAT_RATE.perMs * second} a second, {lobby: LOBBY_CHAT_RATE.burst} at once | `busy`
  lines and events of the last minute | {lobby: MAX_FEED_ITEMS} | `busy`
  a player's requests to the lobby | {lobby: REQUEST_RATE.perMs * second} a second; a search counts as 10, and a long request as 1 for each {lobby: BYTES_PER_REQUEST} bytes | they wait
  a player's unanswered requests | {rooms: MAX_PENDING_REQUESTS} | `too-many-pending`
  the lobby's messages that wait for a client | 1 MiB | dropped, `lobby-backlog`; the client says hello again
  a player's invitations | {lobby: MAX_INVITATIONS} | the oldest is forgotten
  players that `online` looks through, at most twice a second | {lobby: MAX_SEARCHED} | the rest are left out
  unreliable values and match inputs from a client | {gateway: UNRELIABLE_RATE.perMs} kB/s | dropped, `parcel-rate`
  the same to a client | its budget, and its datagrams' size | dropped, `parcel-over-budget`
  rooms that try to merge, twice a second | {lobby: MAX_MERGES} | the rest try later
  one call of a hook, until it first awaits | the policy's `handlerLimitMs` | it is [stopped](lobby.md#definelobbyserver), as if it had thrown
  a hook's promise | {lobby/hooks: TIMEOUT_MS / second} s | as if it had thrown

rollback: |
  What | Limit | Past it
  a state | {rooms: MAX_STATE_BYTES / KiB} KiB, at 4 bytes a number | the definition is refused
  an input | {rooms: MAX_INPUT_BYTES} bytes, and {rooms: MAX_INPUT_BYTES_PER_SECOND} bytes a second | the definition is refused
  events in a tick | {rooms: MAX_EVENTS_PER_TICK} | the step throws
  events before a first `update` | 8,192 | they are lost
  ticks past the confirmed one | {rooms: HISTORY_MS / second} s | the peer stalls, and never diverges

cluster: |
  What | Limit | Past it
  gateways that a zone, an aoi or a lobby knows | {bus: MAX_GATEWAYS} | dropped, `too-many-gateways`
  zones that an aoi remembers refusing | {aoi: MAX_REFUSED_ZONES} | the oldest is forgotten until its next state
  aoi processes that a gateway knows | {gateway: AOIS.maxMembers} | dropped, `bus-unknown-aoi`
  aoi processes that a zone knows | {zone: WATCHERS.maxMembers} | dropped, `bus-unknown-aoi`
  new viewers and distant promoted entities that an aoi asks for at once | {aoi: MAX_PINS} | the rest wait, `too-many-pins`
  zones that a zone knows | {zone: ZONES.maxMembers} | a newcomer is ignored until one of them falls silent
  datagrams that a gateway reads between two ticks' work | {udp: MAX_DRAIN_DATAGRAMS} | they wait; a full socket drops, `receive-overflow`
  a bus message, in parts of 1 MB | {bus: MAX_PARTS} parts | dropped, `bus-oversized`
  published bytes that NATS has not taken | {bus: MAX_BACKLOG_BYTES / MiB} MiB | later messages are lost, as in an outage
  a region's data that a gateway has not acked | {zone: MAX_UNACKED_BYTES / MiB} MiB | that gateway's sessions there end
  a region's or a gateway's silence | {gateway: GONE_AFTER_MS / second} s | its sessions end as `session-lost`
  a call to JetStream | {store/bucket: CALL_TIMEOUT_MS / second} s | it fails, and is made again
  regions that a zone claims at once | {zone: MAX_CLAIMS} | the rest wait
  a checkpoint, unpacked | {zone: MAX_CHECKPOINT_BYTES / GiB} GiB | it cannot be written or read
  schemas that a store lists | {zone: MAX_LISTED} | the oldest are forgotten, and no longer warned of
  keys in a bucket of `dev`'s store, which are held in memory | {store: MAX_KEYS} | a write that would add one fails
  writes that wait for that store's disk | {store: MAX_QUEUED_BYTES / MiB} MiB | the write fails
  a service's replays, `--record-max-mb` | 1,024 MB | the oldest that this process wrote are deleted
  one replay file | {cli/replay: MAX_FILE_BYTES / MiB} MiB | the next is begun
  replay data that waits for the disk | {cli: MAX_QUEUED_BYTES / MiB} MiB | the replay has a gap, which is logged; play goes on

apis: |
  What | Limit | Past it
  connections to an HTTP listener | {rpc: MAX_CONNECTIONS} | closed at once
  an HTTP request's time, or a connection's silence | {rpc: IDLE_TIMEOUT_MS / second} s | closed
  the token route's body | {rpc: MAX_BODY_BYTES} bytes | 413
  a gRPC request | 64 KiB | `RESOURCE_EXHAUSTED`
  a player's exported or imported JSON | {cluster: MAX_PLAYER_JSON_BYTES / MiB} MiB | refused
  calls on one gRPC connection | 256 | they wait
  control calls under way at a process | {cluster: MAX_QUESTIONS} | `RESOURCE_EXHAUSTED`
  players that `ctl trace` follows | {gateway: MAX_FOLLOWED} | refused
  a key, secret or configuration file | {cli/files: MAX_FILE_BYTES / MiB} MiB | refused
  bots in a run | {cli: MAX_BOTS} | refused
  processes of a role in `cluster`; `--workers` | {cli: MAX_PROCESSES} | refused
  a service's event loop standing still | {cli: STUCK_MS / second} s | the process is [killed](cli.md#stopping)
  one step of stopping, such as a drain | {cli: STOP_TIMEOUT_MS / second} s | the process exits with code 1
  an exit's wait for a file | {cli: FILE_WAIT_MS / second} s | the process is killed
