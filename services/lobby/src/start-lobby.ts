import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { BEACON_MS, PRESENCE_SUBJECT } from '@fraynet/bus';
import type { Facts, RunningCore, Service, ServiceContext } from '@fraynet/cluster';
import { runOnBus, startWatchdog, waitUntil } from '@fraynet/cluster/adapters';
import type { ReplayPort } from '@fraynet/replay';
import type { LobbyServer } from '@fraynet/rooms';
import { ApiError } from '@fraynet/rpc';
import { askBucket, storePort } from '@fraynet/store';
import { Counters } from '@fraynet/telemetry';
import { layerPolicy, type Policy } from '@fraynet/transport';
import { LobbyCore } from './lobby-core.ts';
import type { Rules } from './matchmaking/rules.ts';
import type { Choice } from './matchmaking/search.ts';
import { TokenIssuer, type IssuedToken, type TokenRequest, type TokenSettings } from './tokens.ts';

/** After listening for this long, a new lobby has heard every gateway that runs. */
const LISTEN_MS = 2 * BEACON_MS;
/** How many beacons a request for a token waits for, while no gateway is known to be open. */
const PATIENCE_BEACONS = 5;
/** Each waiting request holds one of its listener's connections, and the health probes need those too. */
export const MAX_WAITING = 256;
const BAN_MS = 10_000;
const DRAIN_MS = 10_000;

interface LobbySettings extends TokenSettings {
  /** Without it, the lobby only issues tokens, and touches neither the store nor the gateways. */
  readonly server?: LobbyServer;
  /** The game's own thresholds, of which the lobby goes by `handlerLimitMs`. */
  readonly policy?: Partial<Policy>;
  readonly replays?: ReplayPort;
  /** The counters to add to, if the caller has counted for this lobby already. */
  readonly counters?: Counters;
}

/** Each method throws an ApiError to refuse. */
export interface Lobby extends Service {
  issue(request: TokenRequest): Promise<IssuedToken>;
  explain(account: string): Choice;
  banFromRooms(account: string, seconds: number): Promise<void>;
  setRules(rules: Rules): void;
}

/** Wires a lobby's cores to the bus, the store and the clock. */
export async function startLobby(settings: LobbySettings, context: ServiceContext): Promise<Lobby> {
  const { id, bus, log } = context;
  const { counters = new Counters() } = settings;
  const issuer = new TokenIssuer(id, settings, { random: randomBytes, unixMs: Date.now, counters, log });
  const rooms = settings.server && (await startRooms(settings.server, settings.replays, counters, context));
  configure({});
  const unsubscribe = bus.subscribe(PRESENCE_SUBJECT, (bytes) => issuer.receiveBus(bytes, performance.now()));
  await bus.flush();
  const readyAtMs = performance.now() + LISTEN_MS;
  let waitingRequests = 0;
  let isDraining = false;

  function configure(live: Readonly<Partial<Record<string, number>>>): void {
    if (rooms) rooms.core.handlerLimitMs = layerPolicy(settings.policy ?? {}, live).handlerLimitMs;
  }

  async function issue(request: TokenRequest): Promise<IssuedToken> {
    if (context.store.fault === 'lost')
      throw new ApiError('unavailable', "the world's store is lost, so nobody can log in; try again");
    let issued = issuer.issue(request, performance.now());
    if (!issued && (await gatewayOpens())) issued = issuer.issue(request, performance.now());
    if (issued) return issued;
    counters.drop('no-open-gateway');
    const reason = bus.connected
      ? 'no gateway is open: all are full, draining or down'
      : 'the lobby is cut off from NATS';
    throw new ApiError('unavailable', `${reason}; try again`);
  }

  /**
   * A gateway that has just opened says so only in its next beacon, and after a stall here the latest beacons lie unread.
   * This counts its pauses and sets no deadline, which a stall would use up.
   */
  async function gatewayOpens(): Promise<boolean> {
    if (waitingRequests === MAX_WAITING) return false;
    let isOpen = false;
    waitingRequests++;
    for (let pauses = 0; pauses < PATIENCE_BEACONS && !isOpen && bus.connected && !isDraining; pauses++) {
      await sleep(BEACON_MS);
      isOpen = issuer.openGateways(performance.now()).length > 0;
    }
    waitingRequests--;
    return isOpen;
  }

  function loaded(): Rooms {
    if (!rooms) throw new ApiError('invalid', "this lobby's game exports no `lobby`, so it has no rooms");
    if (!rooms.core.isLoaded) throw new ApiError('unavailable', 'the lobby has yet to read its state; try again');
    return rooms;
  }

  async function drain(): Promise<void> {
    isDraining = true;
    rooms?.running.call((nowMs) => rooms.core.drain(nowMs));
    await waitUntil(() => waitingRequests === 0 && (rooms?.core.isDrained ?? true), DRAIN_MS);
  }

  return {
    get ready(): boolean {
      return bus.connected && performance.now() >= readyAtMs && (rooms?.core.hasRead ?? true);
    },
    counters,
    gauges: () => ({ open_gateways: issuer.openGateways(performance.now()).length, ...rooms?.core.gauges() }),
    facts: (): Facts => (rooms?.core.setAside.length ? { setAside: rooms.core.setAside.join(',') } : {}),
    configure,
    playerFacts: (account) => rooms?.core.playerFacts(account),
    issue,
    explain(account): Choice {
      const choice = loaded().core.explain(account);
      if (choice) return choice;
      throw new ApiError('not-found', `${JSON.stringify(account)} is not in the lobby, or has not queued`);
    },
    async banFromRooms(account, seconds): Promise<void> {
      const { core, running } = loaded();
      const written = new Promise<boolean>((resolve) =>
        running.call(() => core.ban(account, seconds, () => resolve(true))),
      );
      if (await Promise.race([written, sleep(BAN_MS, false, { ref: false })])) return;
      throw new ApiError('unavailable', 'the store does not answer; the ban takes effect when it does');
    },
    setRules(rules): void {
      if (rooms) rooms.core.rules = rules;
    },
    drain,
    async stop(): Promise<void> {
      await drain();
      unsubscribe();
      rooms?.running.stop();
      rooms?.core.closeRecordings();
      const edits = rooms?.core.unsavedEdits ?? 0;
      if (edits === 0) return;
      throw new Error(
        `could not save the lobby's last ${edits === 1 ? 'edit' : `${edits} edits`}, as the store is ` +
          `${context.store.fault ?? 'failing'}; check the store, and repeat any ban from rooms that was not confirmed`,
      );
    },
  };
}

interface Rooms {
  readonly core: LobbyCore;
  readonly running: RunningCore;
}

async function startRooms(
  server: LobbyServer,
  replays: ReplayPort | undefined,
  counters: Counters,
  { id, bus, store, log }: ServiceContext,
): Promise<Rooms> {
  const bucket = await store.bucket('lobby');
  const core = new LobbyCore(
    { id, server },
    {
      publish: (subject, bytes) => bus.publish(subject, bytes),
      store: storePort(
        (request) => askBucket(bucket, request),
        (answer) => running.call(answer),
      ),
      random: randomBytes,
      unixMs: Date.now,
      log,
      counters,
      replays,
      watchdog: await startWatchdog(),
    },
  );
  const running: RunningCore = runOnBus(core, bus);
  return { core, running };
}
