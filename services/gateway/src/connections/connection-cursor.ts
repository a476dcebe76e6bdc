import type { PackedBytes } from '@fraynet/bus';
import {
  availableTokens,
  fillBucket,
  Link,
  MAX_UNRELIABLE_BYTES,
  sequenceLow,
  spendTokens,
  type DisconnectReason,
  type DropReason,
  type LinkListener,
  type PacketBatch,
  type PacketOutbox,
  type Slab,
} from '@fraynet/transport';
import type { GatewayContext } from '../gateway-options.ts';
import type { InputTraces } from '../telemetry/input-traces.ts';
import type { LinkMetrics, ObservedConnection } from '../telemetry/link-metrics.ts';
import { View } from '../views/view.ts';
import { regionLinkOf } from '../zones/route.ts';
import { RED, sendNotices, type ZoneNews } from '../zones/zone-news.ts';
import type { Zones } from '../zones/zones.ts';
import {
  DATAGRAM_BUCKET,
  Flag,
  hasFlag,
  HEARD_AWAKE_MS,
  ID,
  INPUT_AT_MS,
  INPUT_LENGTH,
  INPUT_START,
  OWNER_REF,
  RELIABLE_BUCKET,
  setFlag,
} from './connection-slot.ts';
import { Downstream } from './downstream.ts';
import { isWaiting, Throttle, type ThrottleHost } from './throttle.ts';

/** Twice what a client sends at the highest send rate during an upload. */
const DATAGRAM_RATE = { perMs: 0.5, burst: 1000 };
/** A client that goes this many datagrams past the rate is flooding, and not just catching up. */
const FLOOD_DATAGRAMS = 2000;
/** A little over a client's own pace. Past it, reliable data goes unacked and waits at the client. */
const RELIABLE_RATE = { perMs: 160, burst: 128 * 1024 };
/** What a message costs the bus and the zone beyond its bytes, which holds small ones to about 600 a second. */
const MESSAGE_COST_BYTES = 256;
/** How often to read the socket. Each read costs a wake, and Linux's default buffer holds this much of 2,000 players. */
export const READ_INTERVAL_MS = 8;
/** An input is taken to have been read this much later than planned at most. A longer wait is this gateway's stall. */
const MAX_CREDIT_MS = 25;
/** Any other reason from a client counts as `left`, so that it cannot blame the server or pose as kicked. */
const CLIENT_REASONS: readonly DisconnectReason[] = ['timed-out', 'schema-mismatch', 'protocol-error', 'backlog'];

/** Who ended a connection. The others have to be told. */
export type Ender = 'client' | 'zone' | 'gateway';

/** What all of a gateway's slots share. */
export interface CursorHost extends Pick<GatewayContext, 'awake' | 'counters'>, ThrottleHost {
  readonly outbox: PacketOutbox;
  /** With slots of `CONNECTION_WORDS`. */
  readonly slab: Slab;
  /** Holds all inputs until the next uplink, side by side, so that a tick's worth takes few cache lines. */
  readonly inputs: PackedBytes;
  readonly news: ZoneNews;
  readonly zones: Pick<Zones, 'join' | 'isBackedUp'>;
  readonly metrics: LinkMetrics;
  readonly traces: InputTraces | undefined;
  readonly maxConnections: number;
}

/** The object that holds a slot. A cursor turns to it for all that does not happen on every tick. */
export interface SlotOwner extends ObservedConnection {
  takeMessage(bytes: Uint8Array, unordered: boolean, nowMs: number): void;
  takeChannelFrame(frame: Uint8Array, nowMs: number): void;
  joinIfLogin(): void;
  checkBottleneck(silentMs: number): void;
  end(reason: DisconnectReason, detail: string, by?: Ender): void;
}

/**
 * The work that a connection needs on every tick, done on its slot alone. It takes in what the client sends, within the
 * limits above: `receive` hands a packet to the link, which calls the `on...` methods. On each tick the core calls
 * `takeInput`, sometimes `review`, and then `update`.
 *
 * The passes over connections share one cursor, which they move. Each connection also has one that stays at its slot,
 * for all that may be called during such a pass.
 */
export class ConnectionCursor<Owner extends SlotOwner> implements LinkListener {
  readonly link: Link;
  readonly downstream: Downstream;
  readonly view: View;
  readonly throttle: Throttle;
  readonly #host: CursorHost;

  constructor(host: CursorHost) {
    const { slab, outbox, plan, maxConnections } = host;
    this.link = new Link(slab, { outbox, listener: this, maxDatagramBytes: plan.maxDatagramBytes });
    this.downstream = new Downstream(this.link, maxConnections);
    this.view = new View(this.link);
    this.throttle = new Throttle(this.link, this.downstream, host);
    this.#host = host;
  }

  /** Fills in the slot that its link has just opened. */
  start(owner: Owner, nowMs: number): void {
    const { link } = this;
    const { page, at } = link;
    link.setRef(OWNER_REF, owner);
    setFlag(link, Flag.open, true);
    page.ints[at + ID] = owner.id;
    page.floats[(at + HEARD_AWAKE_MS) >> 1] = this.#host.awake.ms;
    fillBucket(page, at + DATAGRAM_BUCKET, DATAGRAM_RATE, nowMs);
    fillBucket(page, at + RELIABLE_BUCKET, RELIABLE_RATE, nowMs);
    this.downstream.start(this.#host.plan, nowMs);
    this.throttle.start(nowMs);
  }

  /** Returns whether the slot has an open connection. */
  moveTo(slot: number): boolean {
    this.link.moveTo(slot);
    return hasFlag(this.link, Flag.open);
  }

  get id(): number {
    return this.link.int(ID) >>> 0;
  }

  get owner(): Owner {
    return this.link.ref(OWNER_REF) as Owner;
  }

  get hasEnded(): boolean {
    return hasFlag(this.link, Flag.ended);
  }

  get silentMs(): number {
    return this.#host.awake.ms - this.link.float(HEARD_AWAKE_MS);
  }

  /** Takes a row after decryption. Only authentic packets count, so a forger cannot use up the limits. */
  receive(batch: PacketBatch, row: number, nowMs: number, blindMs: number): void {
    const host = this.#host;
    const { link } = this;
    const refusal = link.accept(batch, row);
    if (refusal) {
      host.counters.drop(refusal);
      return;
    }
    const { page, at } = link;
    page.floats[(at + HEARD_AWAKE_MS) >> 1] = host.awake.ms;
    const isFirst = !hasFlag(link, Flag.confirmed);
    setFlag(link, Flag.confirmed, true);
    if (hasFlag(link, Flag.probed)) this.owner.probe?.note(sequenceLow(batch, row), nowMs);
    const allowance = spendTokens(page, at + DATAGRAM_BUCKET, DATAGRAM_RATE, 1, nowMs);
    if (allowance < 0) {
      this.#refuseFlood(allowance < -FLOOD_DATAGRAMS);
      return;
    }
    const inDebt = availableTokens(page, at + RELIABLE_BUCKET, RELIABLE_RATE, nowMs) < 0;
    // The first packet holds the greeting, if the client sends one, and a join must not go without that.
    link.reliablePaused = !isFirst && (inDebt || host.zones.isBackedUp);
    // The zone tells the client how early its inputs come, by the first message of each tick. That is taken to have
    // come when the socket was due to be read, or the client would add delay whenever this gateway was busy.
    const overdueMs = Math.min(Math.max(0, blindMs - READ_INTERVAL_MS), MAX_CREDIT_MS);
    if (!hasFlag(link, Flag.hasInput)) link.setFloat(INPUT_AT_MS, nowMs - overdueMs);
    link.receive(batch, row, nowMs, blindMs);
    if (isFirst) this.owner.joinIfLogin();
  }

  /** Adds the newest input, if one has come since the last call, to the uplink of the player's region. */
  takeInput(nowMs: number): void {
    const { link } = this;
    if (!hasFlag(link, Flag.hasInput)) return;
    setFlag(link, Flag.hasInput | Flag.hasInputRoom, false);
    const { entity } = this.view;
    const regionLink = regionLinkOf(link);
    if (entity === 0 || !regionLink) return;
    const { at } = link;
    const { ints, floats } = link.page;
    const waitedMs = (nowMs - floats[(at + INPUT_AT_MS) >> 1] + 0.5) | 0;
    const { inputs, traces } = this.#host;
    regionLink.inputRows.add(entity, waitedMs, inputs.bytes, ints[at + INPUT_LENGTH], ints[at + INPUT_START]);
    traces?.offer(this, waitedMs, nowMs);
  }

  /** The work that is done only a few times a second. */
  review(nowMs: number): void {
    const { news, metrics, traces } = this.#host;
    const { link, view } = this;
    this.throttle.adjust(news.policy, this.silentMs, nowMs);
    this.downstream.review();
    if (this.hasEnded) return;
    if (view.entity !== 0) regionLinkOf(link)?.linkRows.add(view.entity, link.rttMs, link.jitterMs);
    this.sendNews();
    metrics.review(this, news.policy, traces?.follows(this.owner) ?? false);
    if (isWaiting(link)) this.owner.checkBottleneck(this.silentMs);
  }

  /** Tells the client of any change in the policy, or in its host's health. */
  sendNews(): void {
    const { news } = this.#host;
    const regionLink = regionLinkOf(this.link);
    if (regionLink && !this.hasEnded)
      sendNotices(this.link, news, this.view.isStarved ? RED : news.healthOf(regionLink.region));
  }

  update(silenceMs: number, nowMs: number): void {
    const { link } = this;
    if (this.silentMs >= silenceMs && hasFlag(link, Flag.canTimeOut)) {
      this.owner.end('timed-out', `nothing came from the client for ${silenceMs} ms`);
      return;
    }
    link.detectLoss(nowMs);
    if (this.throttle.isUrgent(nowMs)) this.throttle.adjust(this.#host.news.policy, this.silentMs, nowMs);
    this.downstream.update(nowMs);
  }

  onUnreliable(bytes: Uint8Array, start: number, end: number, overflow: boolean): void {
    if (this.hasEnded) return;
    const length = end - start;
    if (overflow || length > MAX_UNRELIABLE_BYTES) {
      this.onDrop(overflow ? 'frame-malformed' : 'message-oversized');
      return;
    }
    const { inputs, metrics } = this.#host;
    const { link } = this;
    const { ints } = link.page;
    metrics.up.unreliable.count += length;
    if (!hasFlag(link, Flag.hasInput)) {
      ints[link.at + INPUT_START] = inputs.append(length);
    } else if (length > ints[link.at + INPUT_LENGTH] && !hasFlag(link, Flag.hasInputRoom)) {
      // A second place is made large enough for any input, so that no client takes more than two in a tick.
      ints[link.at + INPUT_START] = inputs.append(MAX_UNRELIABLE_BYTES);
      setFlag(link, Flag.hasInputRoom, true);
    }
    const target = inputs.bytes;
    for (let from = start, to = ints[link.at + INPUT_START]; from < end; from++, to++) target[to] = bytes[from];
    ints[link.at + INPUT_LENGTH] = length;
    // A client may try several spare tokens at once, and only the connection that it uses may take its session.
    if (!hasFlag(link, Flag.wanted)) this.#host.zones.join(this.owner.route);
    setFlag(link, Flag.hasInput | Flag.wanted, true);
  }

  onMessage(bytes: Uint8Array, unordered: boolean, nowMs: number): void {
    if (this.hasEnded) return;
    const { page, at } = this.link;
    spendTokens(page, at + RELIABLE_BUCKET, RELIABLE_RATE, MESSAGE_COST_BYTES + bytes.length, nowMs);
    this.#host.metrics.up.reliable.count += bytes.length;
    this.downstream.expectReply();
    this.owner.takeMessage(bytes, unordered, nowMs);
  }

  onChannelFrame(frame: Uint8Array, nowMs: number): void {
    if (!this.hasEnded) this.owner.takeChannelFrame(frame, nowMs);
  }

  onVerdict(tag: number, delivered: boolean): void {
    this.view.verdicts.settle(tag, delivered);
  }

  onClose(reason: DisconnectReason, detail: string): void {
    this.owner.end(CLIENT_REASONS.includes(reason) ? reason : 'left', detail, 'client');
  }

  onDisconnectPacket(): void {
    this.owner.end('left', '', 'client');
  }

  onDrop(reason: DropReason): void {
    this.#host.counters.drop(reason);
  }

  #refuseFlood(isTheEnd: boolean): void {
    this.#host.counters.drop('packet-rate');
    if (isTheEnd) this.owner.end('flooding', `over ${DATAGRAM_RATE.perMs * 1000} datagrams a second`);
  }
}
