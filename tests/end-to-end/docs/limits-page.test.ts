// Keeps the figures of docs/limits.md equal to the constants that they come from.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { expect, test } from 'vitest';

/** By how a row starts: a file, without its `src/` and `.ts`, and a constant there, in bytes, ms, metres or a count. */
// prettier-ignore
const SOURCES: Record<string, [file: string, expression: string]> = {
  'ticks in a send': ['packages/schema/game-layout', 'MAX_TICKS_PER_SEND'],
  'kinds': ['packages/schema/game-layout', 'MAX_KINDS'],
  'components': ['packages/schema/kind-layout', 'MAX_COMPONENTS'],
  'what can be sent': ['packages/schema/kind-layout', 'MAX_RECORD_BYTES'],
  "one tick's input": ['packages/schema/game-layout', 'MAX_INPUT_BYTES'],
  "a string's": ['packages/schema/q', 'MAX_LENGTH'],
  'any one value': ['packages/schema/fields/field', '4 * MAX_LANES'],
  "a tier's radius": ['packages/schema/interest', 'MAX_RADIUS_M'],
  "a tier's count": ['packages/schema/interest', 'MAX_COUNT'],
  'regions along': ['packages/schema/region-grid', 'MAX_SIDE'],
  'entities in a region': ['packages/world/entity-store', 'MAX_ENTITIES'],
  'entities that one aoi': ['packages/world/entity-store', 'MAX_ENTITIES'],
  'timers in': ['services/zone/region/timers', 'MAX_TIMERS'],
  "a timer's delay": ['services/zone/region/saved-player', '1000 * MAX_DELAY_SECONDS'],
  'tasks under way': ['services/zone/region/tasks', 'MAX_TASKS'],
  "a task's time": ['services/zone/region/tasks', '1000 * TASK_TIMEOUT_SECONDS'],
  'effects in': ['services/zone/region/effects', 'MAX_PER_TICK'],
  'events in a region': ['services/zone/region/post', 'MAX_EVENTS'],
  'a command, a result': ['packages/transport/link/limits', 'MAX_MESSAGE_BYTES'],
  'copies of reliable': ['services/zone/region/post', 'FAN_OUT_BURST_BYTES'],
  'unreliable events in': ['services/zone/host/state-publisher', 'MAX_EVENT_BYTES'],
  'entities that `promote`': ['services/zone/region/interest-hooks', 'MAX_PROMOTED'],
  'the highest group': ['packages/schema/group-lane', 'MAX_GROUP'],
  'handoffs to': ['services/zone/region/handoffs', 'MAX_LEAVING'],
  '`onStart`': ['services/zone/region/game-calls', 'START_LIMIT_FACTOR'],
  'mail that': ['services/zone/host/neighbours', 'MAX_BACKLOG_BYTES'],
  'effects and outcomes kept for': ['services/zone/region/kept-mail', 'MAX_FOR_A_TARGET'],
  'effects and outcomes kept in': ['services/zone/region/kept-mail', 'MAX_KEPT'],
  'the wait before one': ['services/zone/region/deliveries', '1000 * MAX_RETRY_SECONDS'],
  'that wait, for': ['services/zone/region/deliveries', '1000 * MAX_PLAYER_RETRY_SECONDS'],
  'borders that': ['services/zone/host/neighbours', 'MAX_LETTER_HOPS'],
  "a reply's wait": ['services/zone/region/reply-queue', '1000 * HOLD_SECONDS'],
  "a player's replies": ['services/zone/region/outbox', 'MAX_BACKLOG_BYTES / 2'],
  'a closing session': ['services/zone/host/attachments', 'LAST_REPLIES_MS'],
  'regions that a zone claims': ['services/zone/cluster/tenures', 'MAX_CLAIMS'],
  "a saved player's": ['packages/platform/store/store-limits', 'MAX_VALUE_BYTES'],
  'a call to a studio': ['services/zone/start-store', 'STUDIO_TIMEOUT_MS'],
  "a login's wait": ['services/zone/host/admissions', 'PATIENCE_MS'],
  'logins that': ['services/zone/host/admissions', 'MAX_JOBS'],
  'saves that': ['services/zone/host/player-saver', 'MAX_JOBS'],
  "a player's transfers": ['services/zone/region/transfers', 'MAX_SENT'],
  "a transfer's JSON": ['services/zone/region/transfers', 'MAX_DATA_CHARACTERS'],
  'its refused transfers': ['services/zone/region/transfers', 'MAX_STUCK_CHARACTERS'],
  'transfers to one': ['services/zone/region/transfers', 'MAX_RECEIPTS'],
  "a heightmap's": ['packages/world/map/map-checks', 'MAX_SAMPLES'],
  'boxes': ['packages/world/map/map-checks', 'MAX_BOXES'],
  "a map's coordinate": ['packages/world/map/map-checks', 'MAX_METRES'],
  "a box's thickness": ['packages/world/map/solid', 'MIN_SIZE_M'],
  'one `move`': ['packages/world/map/mover', 'MAX_STRIDES'],
  'a glTF file': ['packages/rapier/gltf/read-gltf', 'MAX_FILE_BYTES'],
  'triangles': ['packages/rapier/gltf/triangles', 'MAX_TRIANGLES'],
  'glTF nodes': ['packages/rapier/gltf/geometry-json', 'MAX_NODES'],
  'the depth': ['packages/rapier/gltf/scene-document', 'MAX_DEPTH'],
  'a vertex': ['packages/rapier/geometry', 'MAX_COORDINATE_M'],
  'static shapes': ['packages/rapier/options', 'MAX_SHAPES'],
  'bodies in': ['packages/rapier/physics', 'MAX_BODIES'],
  "a token's life": ['packages/transport/mint-token', '1000 * MAX_TOKEN_SECONDS'],
  "a token's addresses": ['packages/transport/netcode/server-list', 'MAX_TOKEN_ADDRESSES'],
  'an account': ['packages/transport/user-data', 'MAX_ACCOUNT_BYTES'],
  'requests from': ['services/gateway/admission/request-screen', 'REQUEST_RATE.perMs'],
  'tokens that a gateway': ['services/gateway/admission/request-screen', 'OPEN_RATE.perMs'],
  "a gateway's connections": ['services/gateway/gateway-options', 'DEFAULT_MAX_CONNECTIONS'],
  'handshakes under way': ['services/gateway/admission/handshakes', 'MAX_HANDSHAKES'],
  "a handshake's time": ['services/gateway/admission/handshakes', 'MAX_HANDSHAKE_MS'],
  "a gateway's data": ['services/gateway/zone/zones', 'MAX_STREAM_BYTES'],
  "a connected client's": ['packages/client/client-core', 'JOIN_TIMEOUT_MS'],
  'clients given spares': ['services/gateway/spares', 'CLIENTS_PER_TICK'],
  'a datagram after': ['packages/transport/link/limits', 'DEFAULT_DATAGRAM_BYTES'],
  'batches for': ['services/gateway/views/view', 'MAX_BATCHES_PER_SEND'],
  'events that wait': ['services/aoi/view-writer', 'MAX_HELD_EVENTS'],
  'datagrams from': ['services/gateway/connections/connection', 'DATAGRAM_RATE.perMs'],
  'datagrams dropped': ['services/gateway/connections/connection', 'FLOOD_DATAGRAMS'],
  'an unreliable message': ['packages/transport/link/limits', 'MAX_UNRELIABLE_BYTES'],
  "a client's own upload": ['packages/transport/client/client-pacer', 'BULK_RATE.perMs'],
  'reliable data from': ['services/gateway/connections/connection', 'RELIABLE_RATE.perMs'],
  'commands past': ['packages/replication/session-messages', 'MAX_PENDING_COMMANDS'],
  'bytes of unanswered': ['packages/client/pending-commands', 'MAX_PENDING_BYTES'],
  'messages that a zone': ['services/zone/region/outbox', 'MAX_BACKLOG_BYTES'],
  'unacked reliable': ['packages/transport/link/limits', 'MAX_BACKLOG_BYTES'],
  'messages past': ['packages/replication/session-messages', 'MAX_MESSAGES_AHEAD'],
  'events before': ['packages/client/callbacks', 'MAX_HELD_EVENTS'],
  'predicted events': ['packages/client/predicted-events', 'MAX_EVENTS'],
  'pieces past': ['packages/transport/link/pieces', 'WINDOW_PIECES'],
  "a close's": ['packages/transport/link/limits', 'MAX_DETAIL_BYTES'],
  'a WebSocket message': ['packages/transport/packet-batch', 'ROW_DATAGRAM_BYTES'],
  'frames from': ['packages/platform/websocket/peer', 'MAX_FRAMES'],
  'bytes from': ['packages/platform/websocket/peer', 'MAX_BYTES'],
  'messages that wait': ['packages/platform/websocket/websocket-listener', 'MAX_WAITING_PER_PEER'],
  "a stream's delay": ['packages/platform/websocket/send-window', 'MAX_QUEUE_MS'],
  'gateways that': ['services/zone/host/gateway-peers', 'MAX_GATEWAYS'],
  'aoi processes': ['services/gateway/views/aoi-pool', 'MAX_AOIS'],
  'zones that': ['services/zone/cluster/zone-peers', 'MAX_ZONES'],
  'datagrams that a gateway': ['packages/platform/udp/udp', 'MAX_DRAIN_DATAGRAMS'],
  'a bus message': ['proto/bus-codec', 'MAX_PARTS'],
  'published bytes': ['packages/platform/bus/bus-limits', 'MAX_BACKLOG_BYTES'],
  "a region's data": ['services/zone/host/gateway-peers', 'MAX_UNACKED_BYTES'],
  "a region's or": ['services/gateway/zone/zones', 'GONE_AFTER_MS'],
  'a call to JetStream': ['packages/platform/nats/jetstream-bucket', 'CALL_TIMEOUT_MS'],
  "a party's members": ['packages/rooms/lobby-layout', 'MAX_PARTY'],
  "a room's members": ['packages/rooms/lobby-layout', 'MAX_ROOM'],
  'shared values of': ['packages/rooms/lobby-layout', 'MAX_VALUES'],
  'a shared value,': ['packages/rooms/json-field', 'MAX_VALUE_LENGTH'],
  'a line of chat': ['packages/rooms/lobby-layout', 'MAX_CHAT_LENGTH'],
  'lines and events': ['services/lobby/edits/values', 'MAX_FEED_ITEMS'],
  'its unanswered': ['packages/rooms/messages', 'MAX_PENDING_REQUESTS'],
  'its invitations': ['services/lobby/edits/parties', 'MAX_INVITATIONS'],
  'players that `online`': ['services/lobby/sessions/presence', 'MAX_SEARCHED'],
  'rooms that try': ['services/lobby/chores', 'MAX_MERGES'],
  'a checkpoint': ['services/zone/start-store', 'MAX_CHECKPOINT_BYTES'],
  'keys in a bucket of': ['packages/platform/store/file-bucket', 'MAX_KEYS'],
  'writes that wait': ['packages/platform/store/file-bucket', 'MAX_QUEUED_BYTES'],
  'one replay file': ['tools/cli/replay/replay-folder', 'MAX_FILE_BYTES'],
  'replay data': ['tools/cli/replay/replay-folder', 'MAX_QUEUED_BYTES'],
  'connections to an HTTP': ['packages/platform/telemetry/http-listener', 'MAX_CONNECTIONS'],
  'an HTTP request': ['packages/platform/telemetry/http-listener', 'IDLE_TIMEOUT_MS'],
  'the token route': ['packages/platform/api/json-route', 'MAX_BODY_BYTES'],
  'control calls': ['packages/control/asker', 'MAX_QUESTIONS'],
  'players that `ctl': ['services/gateway/telemetry/input-traces', 'MAX_FOLLOWED'],
  'a key, secret': ['tools/cli/text-file', 'MAX_FILE_BYTES'],
  'bots in': ['tools/cli/settings/table', 'MAX_BOTS'],
  'processes of': ['tools/cli/settings/table', 'MAX_PROCESSES'],
  "a hook's promise": ['services/lobby/sessions/hooks', 'HOOK_MS'],
  "a service's event loop": ['tools/cli/serve/run-services', 'STUCK_MS'],
  'one step of stopping': ['tools/cli/serve/lifetime', 'STOP_TIMEOUT_MS'],
  "an exit's wait": ['tools/cli/serve/lifetime', 'FILE_WAIT_MS'],
};

// prettier-ignore
const UNITS: Record<string, number> = {
  'KiB': 2 ** 10, 'MiB': 2 ** 20, 'GiB': 2 ** 30, 'MB': 1e6, 'km': 1000, 'mm': 0.001, 's': 1000, 'minutes': 60_000,
  'a second': 0.001, 'kB/s': 1, 'Mbit/s': 125,
};
const FIGURE = new RegExp(`(\\d[\\d,]*)(?: (${Object.keys(UNITS).join('|')})\\b)?`, 'g');

const read = (path: string): string => readFileSync(join(packageRoot(), path), 'utf8');
const rows = [...read('docs/limits.md').matchAll(/^\| (.*?) +\| (.*?) +\|/gm)];

/** Most are private to their files, so they are read as text. */
function valueOf(file: string, expression: string): number {
  const source = read(`${file.replace(/^(proto|\w+\/\w+)\//, '$1/src/')}.ts`);
  const expand = (text: string): string =>
    text.replace(/\b[A-Z][A-Z_]+\b/g, (name) => {
      const definition = new RegExp(`^(?:export )?const ${name} = ([^;]*);`, 'm').exec(source)?.[1];
      return `(${definition === undefined ? 'NaN' : expand(definition)})`;
    });
  return Number(runInNewContext(expand(expression)));
}

test('each row of the limits page has the value of its constant', () => {
  const wrong = Object.entries(SOURCES).flatMap(([start, [file, expression]]) => {
    const cell = rows.find(([, what]) => what.startsWith(start))?.[2] ?? 'no such row';
    const figures = [...cell.matchAll(FIGURE)].map(
      ([, digits, unit]) => Number(digits.replaceAll(',', '')) * (UNITS[unit] ?? 1),
    );
    const value = valueOf(file, expression);
    return figures.includes(value) ? [] : `${start}: the page has "${cell}", and ${expression} in ${file} is ${value}`;
  });
  expect(wrong).toEqual([]);
});
