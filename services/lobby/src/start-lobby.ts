import { randomBytes } from 'node:crypto';
import { ApiError, Counters, type Service, type ServiceContext } from '@fraynet/platform';
import { BEACON_MS, PRESENCE_SUBJECT } from '@fraynet/proto';
import { LobbyCore, type IssuedToken, type LobbySettings, type TokenRequest } from './lobby-core.ts';

/** By then it has heard every gateway that runs. */
const LISTEN_MS = 2 * BEACON_MS;

export interface Lobby extends Service {
  /** Throws an ApiError to refuse. */
  issue(request: TokenRequest): IssuedToken;
}

/** Wires a lobby's core to the bus and the clock. */
export async function startLobby(settings: LobbySettings, { id, bus, log }: ServiceContext): Promise<Lobby> {
  const counters = new Counters();
  const core = new LobbyCore(id, settings, { random: randomBytes, unixMs: Date.now, counters, log });
  const unsubscribe = bus.subscribe(PRESENCE_SUBJECT, (bytes) => core.receiveBus(bytes, performance.now()));
  await bus.flush();
  const readyAtMs = performance.now() + LISTEN_MS;

  return {
    get ready(): boolean {
      return bus.connected && performance.now() >= readyAtMs;
    },
    counters,
    gauges: () => ({ open_gateways: core.openGateways(performance.now()) }),
    issue(request): IssuedToken {
      try {
        const issued = core.issue(request, performance.now());
        if (issued) return issued;
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        counters.drop('bad-request');
        throw new ApiError('invalid', error.message);
      }
      const reason = bus.connected
        ? 'no gateway is open: all are full, draining or down'
        : 'the lobby is cut off from NATS';
      throw new ApiError('unavailable', `${reason}; try again`);
    },
    stop(): Promise<void> {
      unsubscribe();
      return Promise.resolve();
    },
  };
}
