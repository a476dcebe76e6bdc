// What operators are shown of the clients' links: facts about one player, and metrics of all.
import { LONG_SECONDS, SHARES, type Counters, type Histogram, type Log, type Tally } from '@fraynet/telemetry';
import type { Link, Policy } from '@fraynet/transport';
import { Flag, hasFlag, setFlag } from '../connections/connection-slot.ts';
import type { Downstream } from '../connections/downstream.ts';
import type { Throttle } from '../connections/throttle.ts';
import type { View } from '../views/view.ts';
import type { Route } from '../zones/route.ts';
import { ProbeMetrics, UplinkProbe } from './uplink-probe.ts';

const LOG_EVERY_MS = 10_000;

/** What metrics and traces read of a connection, and the probe that they keep on it. */
export interface ObservedConnection {
  readonly id: number;
  readonly link: Link;
  readonly downstream: Downstream;
  readonly throttle: Throttle;
  readonly view: View;
  readonly route: Route;
  readonly closed: boolean;
  probe: UplinkProbe | undefined;
}

/** What a review reads from a connection's slot. It turns to the owner only if the connection is unusual. */
type ObservedCursor = Pick<ObservedConnection, 'id' | 'link' | 'throttle'> & { readonly owner: ObservedConnection };

/** What an operator who asks about a player is told of its connection. */
export function factsOf(connection: ObservedConnection): Record<string, string | number> {
  const { link, view, throttle, downstream, probe } = connection;
  return {
    rttMs: Math.round(link.rttMs),
    jitterMs: Math.round(link.jitterMs),
    lossPercent: Math.round(throttle.lossPercent),
    backlogBytes: link.backlogBytes,
    budgetKbit: downstream.plan.budgetKbit,
    sendHz: Math.round(1000 / downstream.plan.sendIntervalMs),
    aoi: view.aoi?.id ?? 'none',
    ...probe?.facts,
  };
}

/** The metrics of a gateway's links. As no metric names a player, the log names the one whose link is worst. */
export class LinkMetrics {
  /** The bytes of messages, without headers, acks or retransmissions. */
  readonly down: Record<'unreliable' | 'overflow' | 'reliable', Tally>;
  readonly up: Record<'unreliable' | 'reliable', Tally>;
  /** One connection in this many has its uplink probed, or none at 0. */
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
  review(cursor: ObservedCursor, policy: Policy, isFollowed: boolean): void {
    const isProbed = isFollowed || (this.probeOneIn > 0 && cursor.id % this.probeOneIn === 0);
    if (isProbed !== hasFlag(cursor.link, Flag.probed)) {
      cursor.owner.probe = isProbed ? new UplinkProbe((this.#probes ??= new ProbeMetrics(this.#counters))) : undefined;
      setFlag(cursor.link, Flag.probed, isProbed);
    }
    if (!this.#counters.isDetailed) return;
    const { rttMs, jitterMs } = cursor.link;
    const lossPercent = Math.round(cursor.throttle.lossPercent);
    this.#rtt.observe(rttMs / 1000);
    this.#loss.observe(lossPercent / 100);
    const { pingRedMs, lossRedPercent, jitterRedMs } = policy;
    const badness = Math.max(rttMs / pingRedMs, lossPercent / lossRedPercent, jitterMs / jitterRedMs);
    if (badness < 1) return;
    const { account } = cursor.owner.route.identity;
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
