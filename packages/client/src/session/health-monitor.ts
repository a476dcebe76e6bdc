import { blankTally, DEFAULT_POLICY, LossMeter, type ClientConnection } from '@fraynet/transport';

const LEVELS = ['fine', 'yellow', 'red'] as const;
/** Even an idle gateway acks inputs within two sends' time. It counts as silent after this much more. */
const SILENCE_MARGIN_MS = 200;
const MAX_BATCH_WAIT_MS = 500;
const FPS_WINDOW_MS = 1000;
/** Jitter is ignored for this long on a new connection, since its first round trips say little about it. */
const SETTLING_MS = 1000;
const RED = 2;
const YELLOW = 1;
/** To get better, a measure must stay under this share of its threshold for this long. */
const CLEAR_SHARE = 0.9;
const CLEAR_MS = 1000;

export type HealthLevel = (typeof LEVELS)[number];

/** How well a session is going: four indicators for a game to show, and the figures behind them. */
export interface Health {
  /** By `pingMs`. */
  readonly latency: HealthLevel;
  /** By `lossPercent` and `jitterMs`, and red as soon as the gateway is silent. */
  readonly stability: HealthLevel;
  /** By `fps`. */
  readonly updateRate: HealthLevel;
  /** Whether the servers keep up. The player's own link has no part in it. */
  readonly host: HealthLevel;
  /** The network's round trip, without the time that either end takes to answer. */
  readonly pingMs: number;
  /** Of the last few seconds' packets, in the worse direction. */
  readonly lossPercent: number;
  /** How far round trips stray from `pingMs`, on average. */
  readonly jitterMs: number;
  /** How often the game calls `update`. */
  readonly fps: number;
}

interface Monitored {
  readonly connection: ClientConnection;
  readonly silentMs: number;
  readonly sendIntervalMs: number;
}

/** A level from 0 to `RED` that gets worse at once and better slowly, so that it does not flicker at a threshold. */
class Indicator {
  level = 0;
  /** When the measure last justified the level. */
  #heldMs = -Infinity;

  /** Takes the measure as a multiple of each threshold. */
  review(overYellow: number, overRed: number, nowMs: number): void {
    const levelAt = (share: number): number => (overRed >= share ? RED : overYellow >= share ? YELLOW : 0);
    this.level = Math.max(this.level, levelAt(1));
    if (levelAt(CLEAR_SHARE) < this.level && nowMs - this.#heldMs < CLEAR_MS) return;
    this.level = Math.min(this.level, levelAt(CLEAR_SHARE));
    this.#heldMs = nowMs;
  }
}

/** Turns what a client measures, and what its gateway says of the servers, into four indicators. */
export class HealthMonitor {
  policy = DEFAULT_POLICY;
  readonly #latency = new Indicator();
  readonly #stability = new Indicator();
  readonly #updateRate = new Indicator();
  readonly #host = new Indicator();
  readonly #lossUp = new LossMeter();
  readonly #lossDown = new LossMeter();
  #hostLevel = 0;
  #hostSerial = -1;
  #reviewedMs: number;
  #settledMs = Infinity;
  #fps = 0;
  #frames = 0;
  /** Undefined until the game's first update. */
  #framesSinceMs: number | undefined;

  constructor(nowMs: number) {
    this.#reviewedMs = nowMs;
  }

  takeHost(serial: number, level: number): void {
    if (serial < this.#hostSerial) return;
    this.#hostSerial = serial;
    this.#hostLevel = Math.min(level, RED);
  }

  expectNewGateway(): void {
    this.#hostSerial = -1;
    this.#settledMs = Infinity;
  }

  /** Call a few times a second, with the number of updates since the last call. */
  review(client: Monitored, updates: number, nowMs: number): void {
    const { policy } = this;
    const { connection } = client;
    if (connection.state === 'connecting') return;
    const [up, down] = [blankTally(), blankTally()];
    connection.takeTallies(up, down);
    this.#lossUp.add(up.lost, up.lost + up.delivered, nowMs - this.#reviewedMs);
    this.#lossDown.add(down.lost, down.lost + down.delivered, nowMs - this.#reviewedMs);
    this.#reviewedMs = nowMs;
    this.#settledMs = Math.min(this.#settledMs, nowMs + SETTLING_MS);

    const loss = this.#lossPercent;
    const jitterMs = nowMs < this.#settledMs ? 0 : connection.jitterMs;
    const overRed = Math.max(loss / policy.lossRedPercent, jitterMs / policy.jitterRedMs, Number(isSilent(client)));
    const overYellow = Math.max(loss / policy.lossYellowPercent, jitterMs / policy.jitterYellowMs);
    this.#stability.review(overYellow, overRed, nowMs);
    this.#latency.review(connection.rttMs / policy.pingYellowMs, connection.rttMs / policy.pingRedMs, nowMs);
    this.#host.review(this.#hostLevel, Number(this.#hostLevel === RED), nowMs);
    this.#countFrames(updates, nowMs);
  }

  read(client: Monitored): Health {
    return {
      latency: LEVELS[this.#latency.level],
      stability: LEVELS[isSilent(client) ? RED : this.#stability.level],
      updateRate: LEVELS[this.#updateRate.level],
      host: LEVELS[Math.max(this.#hostLevel, this.#host.level)],
      pingMs: client.connection.rttMs,
      lossPercent: this.#lossPercent,
      jitterMs: client.connection.jitterMs,
      fps: this.#fps,
    };
  }

  get #lossPercent(): number {
    return Math.min(100, Math.max(this.#lossUp.percent, this.#lossDown.percent));
  }

  #countFrames(updates: number, nowMs: number): void {
    if (this.#framesSinceMs === undefined) {
      if (updates > 0) this.#framesSinceMs = nowMs;
      return;
    }
    this.#frames += updates;
    if (nowMs - this.#framesSinceMs < FPS_WINDOW_MS) return;
    this.#fps = (1000 * this.#frames) / (nowMs - this.#framesSinceMs);
    this.#frames = 0;
    this.#framesSinceMs = nowMs;
    const fps = Math.max(this.#fps, Number.EPSILON);
    this.#updateRate.review(this.policy.updateYellowFps / fps, this.policy.updateRedFps / fps, nowMs);
  }
}

function isSilent({ silentMs, sendIntervalMs }: Monitored): boolean {
  return silentMs >= Math.min(2 * sendIntervalMs, MAX_BATCH_WAIT_MS) + SILENCE_MARGIN_MS;
}
