import { randomBytes } from 'node:crypto';
import type { Service, ServiceContext } from '@fraynet/cluster';
import { runLoop, waitUntil } from '@fraynet/cluster/adapters';
import { storePort } from '@fraynet/store';
import { Counters, SHORT_SECONDS, type Log } from '@fraynet/telemetry';
import { formatAddress, portableAead, type Address, type PacketBatch, type TokenAead } from '@fraynet/transport';
import { loadSodiumAeads, type UdpPath, type UdpSockets } from '@fraynet/udp';
import { READ_INTERVAL_MS } from './connections/connection-cursor.ts';
import { GatewayCore } from './gateway-core.ts';
import type { GatewaySettings } from './gateway-options.ts';
import { TokenClaims } from './start-token-claims.ts';

/** After this long without a datagram, the socket is read only when the core is updated, which is once a tick. */
const QUIET_MS = 2000;
const CLAIM_CHECK_MS = 1000;
const RECEIVE_BUFFER_BYTES = 4 * 1024 * 1024;

export interface GatewayOptions extends GatewaySettings {
  /** Port 0 picks a free one. */
  readonly bind: Address;
  /** The addresses that tokens name. Default: the bound one. */
  readonly advertise?: readonly Address[];
  readonly udp: UdpPath;
}

export type Gateway = Service & { readonly address: Address };

/** Runs a gateway on a UDP socket. */
export async function startGateway(options: GatewayOptions, context: ServiceContext): Promise<Gateway> {
  const counters = new Counters();
  const sockets = options.udp.sockets({ log: context.log, counters, receiveBufferBytes: RECEIVE_BUFFER_BYTES });
  try {
    return await serve(options, context, sockets, counters);
  } catch (error) {
    await sockets.close();
    throw error;
  }
}

async function serve(
  options: GatewayOptions,
  { id, bus, store, log, tracer }: ServiceContext,
  sockets: UdpSockets,
  counters: Counters,
): Promise<Gateway> {
  const { address } = await sockets.bind(options.bind);
  const advertise = options.advertise?.length ? options.advertise : [address];
  const cipher = options.udp.cipher(options.protocolId);
  const { joinPieces } = options.udp;
  const claims = await TokenClaims.open(store, { log, counters, unixMs: Date.now });
  const core = new GatewayCore(
    { ...options, id, advertise, cipher, joinPieces, tokenAead: fastestTokenAead(log) },
    {
      send: sockets.send.bind(sockets),
      publish: bus.publish.bind(bus),
      store: storePort((claim) => claims.ask(claim)),
      claimsBeganUnixMs: () => claims.beganUnixMs,
      random: randomBytes,
      unixMs: Date.now,
      log,
      counters,
      tracer,
    },
  );
  const claimChecks = setInterval(() => void claims.check(), CLAIM_CHECK_MS).unref();
  const tickSeconds = counters.histogram('tick_seconds', SHORT_SECONDS);
  let busyMs = 0;
  const unsubscribes = core.subjects.map((subject) =>
    bus.subscribe(subject, (bytes) => {
      const startMs = performance.now();
      core.receiveBus(bytes, startMs);
      busyMs += performance.now() - startMs;
    }),
  );
  let drainedMs = performance.now();
  let heardMs = drainedMs;
  const receive = (batch: PacketBatch): void => {
    heardMs = performance.now();
    core.receiveDatagrams(batch, heardMs, heardMs - drainedMs);
  };
  const stopLoop = runLoop((startMs) => {
    sockets.drain(receive);
    drainedMs = startMs;
    const { ticks } = core;
    core.update(performance.now());
    busyMs += performance.now() - startMs;
    if (core.ticks > ticks) {
      if (ticks > 0) tickSeconds.observe(busyMs / 1000);
      busyMs = 0;
    }
    const isQuiet = startMs - heardMs > QUIET_MS;
    return isQuiet ? core.nextUpdateMs : Math.min(core.nextUpdateMs, startMs + READ_INTERVAL_MS);
  });

  const listed = { address: formatAddress(address), advertise: advertise.map(formatAddress).join(',') };
  log.info({ ...listed, udp: options.udp.name }, `the gateway is listening on the ${options.udp.name} UDP path`);
  if (options.udp.fallbackReason !== undefined)
    log.warn({ reason: options.udp.fallbackReason }, 'the gateway uses node:dgram, which costs more CPU');
  if (advertise.some(({ ip }) => ip.every((byte) => byte === 0))) {
    log.warn(listed, 'no client can reach the address that this gateway advertises; set --advertise');
  }

  async function stop(): Promise<void> {
    stopLoop();
    clearInterval(claimChecks);
    for (const unsubscribe of unsubscribes) unsubscribe();
    core.shutdown(performance.now());
    await sockets.close();
  }

  let stopping: Promise<void> | undefined;
  return {
    address,
    counters,
    get ready() {
      return core.ready && claims.isReady;
    },
    gauges: () => core.gauges(),
    facts: () => ({ advertise: listed.advertise, udp: options.udp.name }),
    playerFacts: (account) => core.playerFacts(account),
    follow: (account, seconds) => core.follow(account, seconds),
    configure: (settings) => core.configure(settings),
    async drain(): Promise<void> {
      core.drain(performance.now());
      await waitUntil(() => core.isDrained || stopping !== undefined);
    },
    stop: () => (stopping ??= stop()),
  };
}

function fastestTokenAead(log: Log): TokenAead {
  try {
    return loadSodiumAeads();
  } catch (err) {
    log.warn({ err }, 'sodium-native did not load, so tokens are opened by a slower cipher');
    return portableAead;
  }
}
