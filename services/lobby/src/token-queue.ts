import { BEACON_MS, type Bus } from '@fraynet/bus';
import { ApiError } from '@fraynet/rpc';
import type { Counters } from '@fraynet/telemetry';
import type { IssuedToken, TokenDesk, TokenRequest } from './token-desk.ts';

/** How many beacons a request waits for, while no gateway is known to be open. */
const PATIENCE_BEACONS = 5;
/** Each holds one of its listener's connections, and the probes need those too. */
export const MAX_WAITING = 256;

export interface QueuePorts {
  readonly nowMs: () => number;
  readonly sleep: (ms: number) => Promise<void>;
  readonly bus: Pick<Bus, 'connected'>;
  readonly counters: Counters;
}

/**
 * Holds requests for tokens while no gateway is known to be open, since what the desk knows can be out of date: a
 * gateway that has just opened says so in its next beacon, and after a stall here the latest beacons lie unread.
 */
export class TokenQueue {
  readonly #desk: TokenDesk;
  readonly #ports: QueuePorts;
  #waiting = 0;
  #isDraining = false;

  constructor(desk: TokenDesk, ports: QueuePorts) {
    this.#desk = desk;
    this.#ports = ports;
  }

  get isEmpty(): boolean {
    return this.#waiting === 0;
  }

  /** Rejects with an ApiError to refuse. */
  async issue(request: TokenRequest): Promise<IssuedToken> {
    const issued = this.#ask(request) ?? ((await this.#gatewayOpens()) ? this.#ask(request) : undefined);
    if (issued) return issued;
    const { bus, counters } = this.#ports;
    counters.drop('no-open-gateway');
    const reason = bus.connected
      ? 'no gateway is open: all are full, draining or down'
      : 'the lobby is cut off from NATS';
    throw new ApiError('unavailable', `${reason}; try again`);
  }

  /** From now on no request waits, and those that do are answered within a beacon. */
  drain(): void {
    this.#isDraining = true;
  }

  #ask(request: TokenRequest): IssuedToken | undefined {
    try {
      return this.#desk.issue(request, this.#ports.nowMs());
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.#ports.counters.drop('bad-request');
      throw new ApiError('invalid', error.message);
    }
  }

  /** It counts pauses, since a stall would use up a deadline. */
  async #gatewayOpens(): Promise<boolean> {
    if (this.#waiting === MAX_WAITING) return false;
    const { nowMs, sleep, bus } = this.#ports;
    let isOpen = false;
    this.#waiting++;
    for (let pauses = 0; pauses < PATIENCE_BEACONS && !isOpen && bus.connected && !this.#isDraining; pauses++) {
      await sleep(BEACON_MS);
      isOpen = this.#desk.openGateways(nowMs()) > 0;
    }
    this.#waiting--;
    return isOpen;
  }
}
