import type { InputTrace } from '@fraynet/bus';
import type { Log, Span, Tracer } from '@fraynet/telemetry';
import type { View } from '../views/view.ts';
import type { ObservedConnection } from './link-metrics.ts';

const MAX_FOLLOWED = 16;
/** An input whose batch has not come by then was lost on the way. */
const PATIENCE_MS = 2000;
/** Past this, no trace begins. */
const MAX_UNDER_WAY = 4096;
/** The log names a trace that took this long, once in a while. */
const SLOW_MS = 500;
const LOG_EVERY_MS = 10_000;
/** Steps of this share of the way round never line up with the number of connections. */
const GOLDEN_SHARE = (Math.sqrt(5) - 1) / 2;

interface UnderWay {
  readonly connection: ObservedConnection;
  readonly root: Span;
  readonly startMs: number;
  /** Begins when the aoi's message comes, and ends once the connection has had a batch. */
  send?: Span;
}

/** Chooses the inputs to trace, and begins and ends their traces. */
export class InputTraces {
  readonly #id: string;
  readonly #tracer: Tracer;
  readonly #log: Log;
  /** The accounts whose every input is traced, and until when. */
  readonly #followed = new Map<string, number>();
  /** By trace id, oldest first. */
  readonly #underWay = new Map<string, UnderWay>();
  /** The traces that leave with this tick's uplinks. */
  readonly #leaving: { readonly connection: ObservedConnection; readonly receive: Span }[] = [];
  /** What the present bus message has had for traced connections. */
  readonly #batches = new Map<ObservedConnection, { datagrams: number; bytes: number; error?: string }>();
  /** The share of inputs to sample. It is lowered to fit the tracer's cap, which alone would favour each tick's first. */
  #share = 0;
  #offers = 0;
  #tickMs = -Infinity;
  #untilSample = 0;
  #phase = 0;
  #logMs = -Infinity;

  constructor(id: string, tracer: Tracer, log: Log) {
    this.#id = id;
    this.#tracer = tracer;
    this.#log = log;
  }

  follow(account: string, seconds: number, nowMs: number): void {
    if (seconds > 0 && !this.#followed.has(account) && this.#followed.size >= MAX_FOLLOWED)
      throw new Error(`${MAX_FOLLOWED} players are being traced already; stop one first`);
    if (seconds > 0) this.#followed.set(account, nowMs + 1000 * seconds);
    else this.#followed.delete(account);
  }

  follows(connection: ObservedConnection): boolean {
    return this.#followed.size > 0 && this.#followed.has(connection.route.identity.account);
  }

  /** Call for each input that is passed on. */
  offer(
    { view, owner }: { readonly view: View; readonly owner: ObservedConnection },
    waitedMs: number,
    nowMs: number,
  ): void {
    // A player's first input comes before it has an aoi to answer it.
    if (!view.aoi && !view.isStarved) return;
    this.#offers++;
    if (this.follows(owner) || this.#isSampled()) this.#begin(owner, nowMs - waitedMs);
  }

  /** Returns the traces that go with the uplinks of these regions, which are about to be published. */
  takeFor(regions: readonly { readonly region: number }[]): InputTrace[] {
    return this.#leaving.flatMap(({ connection: { route, view }, receive }) => {
      if (!regions.some(({ region }) => region === route.regionLink?.region)) return [];
      receive.end();
      const processes = { gateway: this.#id, aoi: view.aoi?.id ?? '' };
      return { parent: receive.context, sentUnixMs: this.#tracer.unixMs(), entity: route.entity, ...processes };
    });
  }

  /** Call after each tick's uplinks. */
  endTick(nowMs: number): void {
    const { ratio, perSecond } = this.#tracer;
    this.#share = Math.min(ratio, (perSecond * (nowMs - this.#tickMs)) / 1000 / Math.max(1, this.#offers));
    this.#offers = 0;
    this.#tickMs = nowMs;
    for (const { receive } of this.#leaving.splice(0)) receive.end({ error: 'no zone runs its region' });
    for (const [account, untilMs] of this.#followed) if (nowMs >= untilMs) this.#followed.delete(account);
    for (const trace of this.#underWay.values()) {
      if (nowMs - trace.startMs < PATIENCE_MS) break;
      this.#end(trace, trace.connection.closed ? 'the connection ended first' : 'no batch came back', nowMs);
    }
  }

  /** Call before the batches that these came with are sent. */
  receive(traces: readonly InputTrace[], nowMs: number): void {
    for (const sent of traces) {
      const trace = this.#underWay.get(sent.parent.split('-')[1]);
      if (!trace || trace.send) continue;
      const parent = this.#tracer.trip('bus to gateway', sent, nowMs);
      trace.send = this.#tracer.start('gateway send', { parent, startMs: nowMs });
    }
  }

  /** Call for each batch of a connection that has traces under way. */
  noteBatch(connection: ObservedConnection, bytes: number, refusal: string | undefined): void {
    const sum = this.#batches.get(connection) ?? { datagrams: 0, bytes: 0 };
    // The first batch has the player's own state.
    if (refusal !== undefined && !this.#batches.has(connection)) sum.error = refusal;
    this.#batches.set(connection, sum);
    if (refusal !== undefined) return;
    sum.datagrams++;
    sum.bytes += bytes;
  }

  /** Call once a bus message's datagrams have left. */
  endSends(nowMs: number): void {
    if (this.#batches.size === 0) return;
    for (const trace of this.#underWay.values()) {
      const sum = this.#batches.get(trace.connection);
      if (!sum || !trace.send) continue;
      trace.send.end(sum);
      this.#end(trace, sum.error, nowMs);
    }
    this.#batches.clear();
  }

  #isSampled(): boolean {
    if (this.#share < 1) {
      if ((this.#untilSample -= this.#share) >= 0) return false;
      // The gaps between samples vary, and average 1 / share.
      this.#untilSample += 0.5 + (this.#phase = (this.#phase + GOLDEN_SHARE) % 1);
    }
    return this.#tracer.admits('input');
  }

  #begin(connection: ObservedConnection, startMs: number): void {
    if (this.#underWay.size >= MAX_UNDER_WAY) return;
    const { route, link, throttle, downstream } = connection;
    const attributes = {
      account: route.identity.account,
      entity: route.entity,
      rtt_ms: Math.round(link.rttMs),
      jitter_ms: Math.round(link.jitterMs),
      loss_percent: Math.round(throttle.lossPercent),
      budget_kbit: downstream.plan.budgetKbit,
    };
    const root = this.#tracer.start('input', { startMs, attributes });
    const receive = this.#tracer.start('gateway receive', { parent: root.context, startMs });
    connection.view.traces++;
    this.#underWay.set(root.traceId, { connection, root, startMs });
    this.#leaving.push({ connection, receive });
  }

  #end({ connection, root, startMs, send }: UnderWay, error: string | undefined, nowMs: number): void {
    const outcome = error === undefined ? undefined : { error };
    send?.end(outcome);
    root.end(outcome);
    connection.view.traces--;
    this.#underWay.delete(root.traceId);
    if (nowMs - startMs < SLOW_MS || nowMs < this.#logMs || connection.closed) return;
    this.#logMs = nowMs + LOG_EVERY_MS;
    const fields = { account: connection.route.identity.account, tookMs: Math.round(nowMs - startMs), ...outcome };
    this.#log.info({ ...fields, traceId: root.traceId }, 'a traced input was slow');
  }
}
