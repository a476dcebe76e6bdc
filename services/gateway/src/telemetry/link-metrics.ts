import { LONG_SECONDS, SHARES, type Counters, type Histogram, type Log, type Tally } from '@fraynet/telemetry';
import type { Policy } from '@fraynet/transport';
import type { ObservedConnection } from './observed-connection.ts';
import { ProbeMetrics, UplinkProbe } from './uplink-probe.ts';

const LOG_EVERY_MS = 10_000;

/** The bytes of messages, without headers, acks or retransmissions. */
export interface ChannelBytes {
  readonly unreliable: Tally;
  readonly overflow: Tally;
  readonly reliable: Tally;
}

/** The metrics of a gateway's links. As no metric names a player, the log names the one whose link is worst. */
export class LinkMetrics {
  readonly down: ChannelBytes;
  readonly up: Omit<ChannelBytes, 'overflow'>;
  /** 0 for none. */
  probeOneIn = 0;
  readonly #counters: Counters;
  readonly #log: Log;
  readonly #rtt: Histogram;
  readonly #loss: Histogram;
  #probes: ProbeMetrics | undefined;
  /** Those that have been red since the last log line, with their worst. */
  readonly #red = new Map<string, { rttMs: number; lossPercent: number; jitterMs: number; badness: number }>();
  #logMs = 0;

  constructor({ counters, log }: { readonly counters: Counters; readonly log: Log }) {
    const bytes = (direction: string, channel: string): Tally =>
      counters.tally('channel_bytes', { direction, channel });
    this.#counters = counters;
    this.#log = log;
    this.down = {
      unreliable: bytes('down', 'unreliable'),
      overflow: bytes('down', 'overflow'),
      reliable: bytes('down', 'reliable'),
    };
    this.up = { unreliable: bytes('up', 'unreliable'), reliable: bytes('up', 'reliable') };
    this.#rtt = counters.histogram('rtt_seconds', LONG_SECONDS);
    this.#loss = counters.histogram('loss_ratio', SHARES);
  }

  /** Call for each connection, a few times a second. */
  review(connection: ObservedConnection, policy: Policy, isFollowed: boolean): void {
    if (isFollowed || connection.id % this.probeOneIn === 0)
      connection.probe ??= new UplinkProbe((this.#probes ??= new ProbeMetrics(this.#counters)));
    else connection.probe = undefined;
    if (!this.#counters.isDetailed) return;
    const { rttMs, jitterMs } = connection.link;
    const lossPercent = Math.round(connection.throttle.loss.percent);
    this.#rtt.observe(rttMs / 1000);
    this.#loss.observe(lossPercent / 100);
    const { pingRedMs, lossRedPercent, jitterRedMs } = policy;
    const badness = Math.max(rttMs / pingRedMs, lossPercent / lossRedPercent, jitterMs / jitterRedMs);
    if (badness < 1) return;
    const { account } = connection.route.identity;
    if (badness > (this.#red.get(account)?.badness ?? 0))
      this.#red.set(account, { rttMs: Math.round(rttMs), lossPercent, jitterMs: Math.round(jitterMs), badness });
  }

  /** Call on each tick. */
  logWorst(nowMs: number): void {
    if (nowMs < this.#logMs) return;
    this.#logMs = nowMs + LOG_EVERY_MS;
    if (this.#red.size === 0) return;
    const [account, worst] = [...this.#red].reduce((a, b) => (b[1].badness > a[1].badness ? b : a));
    const { rttMs, lossPercent, jitterMs } = worst;
    const fields = { players: this.#red.size, account, rttMs, lossPercent, jitterMs };
    this.#log.info(fields, 'players have bad links; this is the worst');
    this.#red.clear();
  }
}
