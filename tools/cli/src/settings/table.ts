// Every setting, once. `httpPort` is the flag --http-port, the variable FRAYNET_HTTP_PORT and the file's key http-port.
import { LIVE_SETTINGS } from '@fraynet/cluster/adapters';
import { LOG_LEVELS } from '@fraynet/telemetry';
import {
  DEFAULT_DATAGRAM_BYTES,
  DEFAULT_PROTOCOL_ID,
  formatIp,
  MAX_DATAGRAM_BYTES,
  MAX_TOKEN_SECONDS,
} from '@fraynet/transport';
import type { z } from 'zod';
import { UsageError } from '../errors.ts';
import * as is from './schemas.ts';

export const MAX_PORT = 65_535;
export const MAX_SEED = 2 ** 32 - 1;
export const DEFAULT_NATS_URL = 'nats://127.0.0.1:4222';
export const DEFAULT_GRPC_PORT = 50_051;
const BASELINES = ['floor', 'colyseus', 'no-npcs', 'one-datagram', 'tenth', 'one-each', 'release'] as const;
const MAX_WARM_UP_SECONDS = 120;

/** A load test needs a port for each bot. */
const MAX_BOTS = 60_000;
const MAX_PROCESSES = 64;
const { budgetKbit, maxConnections } = LIVE_SETTINGS;

interface Setting {
  /** What the help calls its value. */
  readonly value: string;
  readonly help: string;
  readonly schema: is.Schema;
  readonly default?: string;
  /** Its flag may be given several times, which is the same as a list. */
  readonly isRepeatable?: boolean;
  /** Its text may hold a password, so no error shows it. */
  readonly mayHoldSecret?: boolean;
}

type Rows = Record<string, Setting>;

/** Every command that runs a service takes these. */
// prettier-ignore
const SERVICE = {
  adopt:            { value: 'STORE-ID', schema: is.storeId, help: "take over the data of that store, which is another world's or has lost a bucket" },
  host:             { value: 'IP', schema: is.ip, default: '127.0.0.1', help: 'the IPv4 or IPv6 address to listen on' },
  httpPort:         { value: 'PORT', schema: is.whole(0, MAX_PORT), help: 'serve /healthz, /readyz and /metrics; 0 picks a free port' },
  httpHost:         { value: 'IP', schema: is.ip, help: 'the address of the HTTP listener (default: --host)' },
  grpcPort:         { value: 'PORT', schema: is.whole(0, MAX_PORT), help: 'the port of the gRPC API; 0 picks a free one' },
  grpcHost:         { value: 'IP', schema: is.ip, help: 'the address of the gRPC listener (default: --host)' },
  apiSecretFile:    { value: 'FILE', schema: is.path, help: 'the bearer secret of the gRPC API and the token route (or FRAYNET_API_SECRET)' },
  tlsCertFile:      { value: 'FILE', schema: is.path, help: "this process's certificate for those APIs; turns TLS on" },
  tlsKeyFile:       { value: 'FILE', schema: is.path, help: 'the key of that certificate' },
  tlsClientCaFile:  { value: 'FILE', schema: is.path, help: 'serve only callers with a certificate from this CA (mTLS)' },
  traceExporter:    { value: 'NAME', schema: is.oneOf(['otlp', 'zipkin', 'none']), help: 'otlp, zipkin or none (default: otlp if an endpoint is given, else none)' },
  traceEndpoint:    { value: 'URL', schema: is.httpUrl, mayHoldSecret: true, help: "the collector's address; turns tracing on" },
  traceSample:      { value: 'RATIO', schema: is.decimal(0, 1), help: 'the share of inputs that are traced (default: 0.001)' },
  tracesPerSecond:  { value: 'N', schema: is.whole(1, 1000), default: '10', help: 'the most traces of inputs that a service begins each second, and of other events' },
} satisfies Rows;

/** Every command that runs a gateway takes these too. */
// prettier-ignore
const GATEWAY = {
  keyFile:          { value: 'FILE', schema: is.path, help: 'the private key, as 64 hex digits' },
  secondKeyFile:    { value: 'FILE', schema: is.path, help: 'a key whose tokens are accepted too, during a rotation' },
  protocolId:       { value: 'N', schema: is.uint64, default: `${DEFAULT_PROTOCOL_ID}`, help: "netcode's 64-bit protocol id, in decimal or 0x hex" },
  port:             { value: 'PORT', schema: is.whole(0, MAX_PORT), default: '7777', help: 'the UDP port; 0 picks a free one' },
  advertise:        { value: 'IP:PORT[,...]', schema: is.addresses, help: 'the address that tokens name, when it differs (NAT, container, relay)' },
  udp:              { value: 'PATH', schema: is.oneOf(['auto', 'native', 'dgram']), default: 'auto', help: 'native (the addon), dgram (node:dgram), or auto' },
  budgetKbit:       { value: 'N', schema: is.whole(budgetKbit.min, budgetKbit.max), default: '256', help: 'the most that one client is sent, in kbit/s' },
  maxConnections:   { value: 'N', schema: is.whole(maxConnections.min, maxConnections.max), default: '4096', help: 'the most clients that one gateway takes' },
  maxDatagramBytes: { value: 'N', schema: is.whole(512, MAX_DATAGRAM_BYTES), default: `${DEFAULT_DATAGRAM_BYTES}`, help: 'the largest UDP payload that is sent' },
  websocket:        { value: 'on|off', schema: is.oneOf(['on', 'off']), default: 'on', help: "whether browsers may connect, by TCP on the UDP port's number" },
} satisfies Rows;

/** Every command that runs a zone or a lobby takes these too. */
// prettier-ignore
const ZONE = {
  record:           { value: 'DIR', schema: is.path, help: "write a replay of each region and each rollback match there" },
  recordMaxMb:      { value: 'N', schema: is.whole(1, 1_000_000), default: '1024', help: "the most that a service's replays take; past it, its oldest go" },
} satisfies Rows;

/** Every command that connects to NATS takes these. */
// prettier-ignore
const NATS = {
  nats:             { value: 'URL[,URL]', schema: is.natsUrls, mayHoldSecret: true, help: `the bus (default: ${DEFAULT_NATS_URL}; a cluster starts its own)` },
  namespace:        { value: 'NAME', schema: is.namespace, help: "keeps this world apart from others on the same NATS" },
  connectTimeout:   { value: 'SECONDS', schema: is.duration, default: '30', help: 'how long to wait for NATS at the start' },
  natsReplicas:     { value: 'N', schema: is.whole(1, 5), help: "copies of each of the store's buckets (default: 3 if NATS is a cluster, else 1)" },
  natsCredentialsFile: { value: 'FILE', schema: is.path, help: "a NATS .creds file, or a user's nkey seed" },
  natsCaFile:       { value: 'FILE', schema: is.path, help: "the CA of NATS's certificate; turns TLS on" },
  natsCertFile:     { value: 'FILE', schema: is.path, help: 'a client certificate for NATS; turns TLS on' },
  natsKeyFile:      { value: 'FILE', schema: is.path, help: 'the key of that certificate' },
} satisfies Rows;

/** The rest are named one by one, in the `settings` of each command that takes them. */
// prettier-ignore
const TABLE = {
  ...SERVICE, ...GATEWAY, ...ZONE, ...NATS,
  game:             { value: 'PATH', schema: is.path, help: "the game's server module, TypeScript or JavaScript (default: the battle example)" },
  logLevel:         { value: 'LEVEL', schema: is.oneOf(LOG_LEVELS), default: 'info', help: LOG_LEVELS.join(', ') },
  data:             { value: 'DIR', schema: is.path, default: '.fraynet', help: 'where the store is kept, and a key when none is given' },
  ownAoi:           { value: 'on|off', schema: is.oneOf(['on', 'off']), default: 'off', help: "run an aoi in each gateway's process, for that gateway's players; it loads --game" },

  viewerPort:       { value: 'PORT', schema: is.whole(0, MAX_PORT), help: 'the port of the browser view (default: a free one, on loopback)' },

  matchmaking:      { value: 'FILE', schema: is.path, help: "matchmaking's weights and limits, in YAML; changes apply live" },

  bots:             { value: 'N', schema: is.whole(0, MAX_BOTS), default: '0', help: 'bots that play until it stops' },
  gateways:         { value: 'N', schema: is.whole(1, MAX_PROCESSES), default: '1', help: 'gateway processes' },
  zones:            { value: 'N', schema: is.whole(1, MAX_PROCESSES), default: '1', help: 'zone processes' },
  aoi:              { value: 'N', schema: is.whole(0, MAX_PROCESSES), default: '1', help: 'aoi processes; it may be 0 with --own-aoi on' },
  lobbies:          { value: 'N', schema: is.whole(0, MAX_PROCESSES), default: '1', help: 'lobby processes' },

  lobby:            { value: 'HOST:PORT', schema: is.grpcServer, help: "a lobby's gRPC API, from which the bots get their tokens and gateways" },
  server:           { value: 'HOST:PORT', schema: is.grpcServer, help: `any process's gRPC API; tls:// before it turns TLS on (default: 127.0.0.1, at --grpc-port or ${DEFAULT_GRPC_PORT})` },
  tlsCaFile:        { value: 'FILE', schema: is.path, help: "the CA of that server's certificate; turns TLS on" },

  gateway:          { value: 'IP:PORT[,...]', schema: is.addresses, default: '127.0.0.1:7777', help: 'the gateways, as they advertise themselves' },
  account:          { value: 'NAME', schema: is.text, help: "the player's account (default: the client id)" },
  clientId:         { value: 'N', schema: is.uint64, help: "netcode's 64-bit client id (default: random)" },
  expireSeconds:    { value: 'N', schema: is.whole(1, MAX_TOKEN_SECONDS), default: '60', help: 'how long the token can start a connection' },
  out:              { value: 'FILE', schema: is.path, help: 'write the raw 2,048 bytes there, instead of printing base64' },

  scenario:         { value: 'NAME', schema: is.text, help: "one of the game's `bots` export (default: its first)" },
  count:            { value: 'N', schema: is.whole(1, MAX_BOTS), default: '100', help: 'how many bots' },
  seconds:          { value: 'SECONDS', schema: is.duration, default: '10', help: 'the measured time, or "forever"; it starts 3 s after all have joined' },
  ramp:             { value: 'SECONDS', schema: is.decimal(0, 86_400), default: '0', help: 'spread the joins over this time; they never exceed 400 a second' },
  workers:          { value: 'N', schema: is.whole(1, MAX_PROCESSES), default: '1', help: 'processes that share the bots' },
  startAt:          { value: 'TIME', schema: is.moment, help: 'begin the measured time then, as on other machines: 2030-01-31T18:00:00Z, or Unix seconds' },
  json:             { value: 'FILE', schema: is.path, help: 'write the report there' },
  html:             { value: 'FILE', schema: is.path, help: 'write a page of plots there' },
  expect:           { value: 'THRESHOLD', schema: is.phrases, isRepeatable: true, help: "exit 1 unless it holds, such as 'updateAgeMs.all.p99<2000'; may be repeated" },
  rtt:              { value: 'MS', schema: is.decimal(0, 10_000), default: '0', help: 'added round-trip time' },
  jitter:           { value: 'MS', schema: is.decimal(0, 10_000), default: '0', help: 'added jitter' },
  loss:             { value: 'RATIO', schema: is.decimal(0, 1), default: '0', help: 'the share of datagrams to lose' },
  seed:             { value: 'N', schema: is.whole(0, MAX_SEED), default: '1', help: "seeds the players' moves and the faults" },
  runs:             { value: 'N', schema: is.whole(1, MAX_SEED), default: '1', help: 'how many seeds to run, counting up from --seed' },
  jobs:             { value: 'N', schema: is.whole(1, MAX_PROCESSES), help: 'how many seeds run at once (default: one for each core)' },
  only:             { value: 'GAME', schema: is.oneOf(['world', 'lobby']), help: "run only the world's game or only the lobby's: world, lobby" },

  players:          { value: 'N', schema: is.whole(1, MAX_BOTS), default: '100', help: 'how many bots play' },
  against:          { value: 'NAME[,...]', schema: is.someOf(BASELINES), isRepeatable: true, help: `baselines to measure in turn with it: ${BASELINES.join(', ')}` },
  rounds:           { value: 'N', schema: is.whole(1, 25), help: 'how often each is measured (default: 3 with --against, else 1)' },
  warmUp:           { value: 'SECONDS', schema: is.whole(3, MAX_WARM_UP_SECONDS), default: '15', help: 'from the last join to the measured time' },
  each:             { value: 'N', schema: is.whole(1, 16), default: '1', help: 'with --virtual: how many gateways, zones and aoi processes' },
  npcs:             { value: 'N', schema: is.whole(0, 100_000), default: '0', help: 'resting NPCs to add, all over the map' },
  profile:          { value: 'DIR', schema: is.path, help: "write a V8 CPU profile of each Node process's measured time there" },
} satisfies Rows;

export type SettingName = keyof typeof TABLE;

export const SETTINGS: Readonly<Record<SettingName, Setting>> = TABLE;

const namesOf = <Group extends Rows>(group: Group): readonly (keyof Group)[] => Object.keys(group);

export const SETTING_NAMES = namesOf(TABLE);
export const SERVICE_SETTINGS = namesOf(SERVICE);
export const GATEWAY_SETTINGS = namesOf(GATEWAY);
export const ZONE_SETTINGS = namesOf(ZONE);
export const NATS_SETTINGS = namesOf(NATS);

/** Each setting's value. One with no default may be undefined. */
export type Settings = {
  readonly [Name in SettingName]:
    z.output<(typeof TABLE)[Name]['schema']> | ((typeof TABLE)[Name] extends { default: string } ? never : undefined);
};

/** The values of a list of settings, such as `typeof NATS_SETTINGS`. */
export type SettingsOf<Names extends readonly SettingName[]> = Pick<Settings, Names[number]>;

/** Settings as they are written, before parsing. */
export type SettingTexts = Partial<Record<SettingName, string>>;

export function keyOf(name: SettingName): string {
  return name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

export function variableOf(name: SettingName): string {
  return `FRAYNET_${keyOf(name).toUpperCase().replaceAll('-', '_')}`;
}

export function checkAdvertised({ host, advertise }: Pick<Settings, 'host' | 'advertise'>): void {
  if (is.isWildcard(host) && advertise === undefined) {
    throw new UsageError(
      `--host ${formatIp(host)} is no address that a token can name; add --advertise IP:PORT, the one that players reach`,
    );
  }
}
