// A region's traffic with other regions: ghosts for those that touch it, and region messages for any. Each tick sends at
// most one `Border` to each, which carries a slice of the pair's reliable stream. A durable message also stays in the
// outbox until its receiver has committed it, so it survives a crash of either side.
import {
  InputRowsWriter,
  readInputRows,
  RegionStream,
  type Border,
  type Handoff,
  type RegionMessage,
} from '@fraynet/bus';
import type { EntityId } from '@fraynet/schema';
import { regionSliceCodec, type Checkpoint, type StoredReceipt } from '@fraynet/store';
import type { StoredSchema } from '../../patches/stored-schema.ts';
import { GhostTranslator } from '../../patches/translator.ts';
import type { GhostList } from '../../region/borders/ghosts.ts';
import type { RegionState } from '../../region/region-state.ts';
import type { ZoneContext } from '../../zone-context.ts';
import { GhostFeed, type GhostRows } from './ghost-feed.ts';
import { RegionOutbox } from './region-outbox.ts';

/** Past this for one region, handoffs to it wait, durable effects are refused, and messages that may be lost are dropped. */
const MAX_BACKLOG_BYTES = 16 * 1024 * 1024;
/** A region that has missed this many beacons' time is given no entities, which would only stand frozen. */
const RECEPTIVE_MS = 350;
/** A region that has been silent for this long is sent nothing. */
const LISTENING_MS = 2000;
/** Borders from a region that is ahead wait for this one's tick, up to so many. */
const MAX_HELD = 256;
/** How many borders a reliable event may cross as it follows its player. */
const MAX_EVENT_HOPS = 16;
const NO_BYTES = new Uint8Array(0);
const NO_GHOSTS: GhostRows = { ghosts: NO_BYTES, players: [], ghostsSince: 0, ghostsLeft: [] };

/** All that passes between this region and one other. Its stream starts afresh when either has crashed. */
class Channel {
  /** The other region's incarnation, which each of its crashes raises, or 0 until it is known. */
  incarnation = 0;
  stream = new RegionStream();
  /**
   * After a long silence, a former owner of the other region may be believed again. The stream with the latest owner
   * is then kept here, because that owner has not started its end afresh, and may be heard again.
   */
  latest: { readonly incarnation: number; readonly stream: RegionStream } | undefined;
  /** The serial of the last durable message that has been taken from the other: at all, into a commit, and into the store. */
  taken = 0;
  committed = 0;
  durable = 0;
  ghostAck = 0;
  owesAnswer = false;
  feed: GhostFeed | undefined;
  inputs: InputRowsWriter | undefined;
  /** Set while the other's zone runs another build. */
  ghosts: GhostTranslator | undefined;
}

type NeighbourZone = Pick<ZoneContext, 'layout' | 'directory' | 'busClock' | 'patches' | 'outbound' | 'counters'>;

interface NeighbourListener {
  onHandoff(handoff: Handoff): void;
  onMessage(message: RegionMessage): void;
  /** A reliable event for a player who has gone on to that region. */
  onForward(region: number, message: RegionMessage): void;
  /** Returns false if the region needs a list of every ghost. */
  onGhosts(list: GhostList): boolean;
  onInputs(entity: EntityId, bytes: Uint8Array, start: number, end: number): void;
}

export class Neighbours {
  readonly outbox = new RegionOutbox();
  /** Whether a durable message has come since the last tick. No commit may count it as taken until the next has run it. */
  hasFreshMessages = false;
  readonly #zone: NeighbourZone;
  readonly #state: RegionState;
  readonly #incarnation: number;
  readonly #listener: NeighbourListener;
  /** The regions that touch this one. */
  readonly #touching: readonly number[];
  readonly #channels = new Map<number, Channel>();
  #held: Border[] = [];
  #storedTick = 0;
  /** The serial number of the first entity whose spawn may not be stored. It matters only to durable effects. */
  #storedSerial: number;
  #hasUncommittedReceipts = false;
  /** Whether the last flush had nothing to say to anyone. */
  #wasSilent = true;

  constructor(zone: NeighbourZone, state: RegionState, incarnation: number, listener: NeighbourListener) {
    this.#zone = zone;
    this.#storedSerial = zone.layout.effects.list.some(({ durable }) => durable) ? state.ids.nextSerial : Infinity;
    this.#state = state;
    this.#incarnation = incarnation;
    this.#listener = listener;
    this.#touching = zone.layout.regions.neighboursOf(state.region);
  }

  get hasChanges(): boolean {
    return this.#hasUncommittedReceipts || !this.outbox.changes.isEmpty;
  }

  /** Whether it has nothing to send until the region changes, or a message comes. */
  get isQuiet(): boolean {
    return this.#wasSilent && this.outbox.isEmpty && this.#held.length === 0;
  }

  /** The regions for which durable effects must be refused just now. */
  get backlogged(): number[] {
    return [...this.outbox.regions].filter((region) => this.outbox.bytesFor(region) >= MAX_BACKLOG_BYTES);
  }

  /** Whether the durable message with this serial has come from that region. */
  hasTaken(from: number, serial: number): boolean {
    return serial <= (this.#channels.get(from)?.taken ?? 0);
  }

  /** Takes up where the last owner stopped, or crashed. Throws `MalformedRowsError`. */
  load({ outbox, lastMessageSerial, receipts, channels }: Checkpoint, hasCrashed: boolean): void {
    this.outbox.load(outbox, lastMessageSerial, hasCrashed);
    for (const { region, serial } of receipts)
      Object.assign(this.#channelTo(region), { taken: serial, committed: serial, durable: serial });
    for (const { region, incarnation, slice } of hasCrashed ? [] : channels) {
      const channel = this.#channelTo(region);
      // This zone may have been cut off, and know only of an earlier one.
      this.#zone.directory.admits(region, incarnation, this.#zone.busClock.ms);
      channel.incarnation = incarnation;
      channel.stream.load(regionSliceCodec.decode(new Uint8Array(slice)));
    }
    this.#wasSilent = false;
    this.#sendStored();
  }

  isReceptive(region: number): boolean {
    const { directory, busClock } = this.#zone;
    const entry = busClock.isUp ? directory.running(region, busClock.ms - RECEPTIVE_MS) : undefined;
    return entry?.isFull === false && this.outbox.bytesFor(region) < MAX_BACKLOG_BYTES;
  }

  /** A durable message waits in the outbox for the present tick's commit, and any other leaves with the tick. */
  send(region: number, message: RegionMessage): void {
    const { stream } = this.#channelTo(region);
    this.#wasSilent = false;
    if (message.tick) this.#state.wantsCommit = true;
    if (message.tick) this.outbox.add(region, message, this.#state.tick);
    else if (stream.unackedBytes < MAX_BACKLOG_BYTES) stream.push(message);
    else this.#zone.counters.drop('mail-backlog');
  }

  /** Passes on the inputs of a player who has just left, until the gateway has heard of that. */
  forwardInputs(region: number, entity: EntityId, bytes: Uint8Array, start = 0, end = bytes.length): void {
    this.#wasSilent = false;
    (this.#channelTo(region).inputs ??= new InputRowsWriter()).add(entity, 0, bytes, end - start, start);
  }

  /** Throws `MalformedError` or `MalformedRowsError`. */
  receive(border: Border): void {
    const isAhead = border.tick > this.#state.tick || this.#held.some(({ from }) => from === border.from);
    if (!isAhead) this.#open(border);
    else if (this.#held.length < MAX_HELD) this.#held.push(border);
    else this.#zone.counters.drop('border-too-early');
  }

  /** Call after each tick. Returns the borders that were waiting, to be received again. */
  takeHeld(): Border[] {
    const held = this.#held;
    if (held.length > 0) this.#held = [];
    return held;
  }

  /** Call after each tick. */
  flush(despawned: EntityId[]): void {
    const hasOwn = this.#state.ownCount > 0;
    if (!hasOwn && this.isQuiet) return;
    if (hasOwn) for (const to of this.#touching) this.#channelTo(to).feed ??= new GhostFeed(this.#state, to);
    this.#wasSilent = true;
    for (const [to, channel] of this.#channels) {
      const zone = this.#zoneOf(to);
      const list = zone === undefined ? undefined : channel.feed?.next(this.#storedSerial);
      // Ghosts may be owed to a neighbour that is down just now.
      if (zone === undefined && (hasOwn || channel.stream.unackedBytes > 0)) this.#wasSilent = false;
      this.#sendBorder(zone, to, list ?? NO_GHOSTS, despawned);
    }
  }

  /** Lets go of the messages that waited for that tick's commit. Returns the regions that they are for. */
  release(storedTick: number): number[] {
    this.#storedTick = storedTick;
    return this.#sendStored();
  }

  /** Sends messages between two ticks, so that a handoff stands frozen only for as long as its commit takes. */
  flushMessages(region: number): void {
    this.#sendBorder(this.#zoneOf(region), region, undefined, []);
  }

  /** Call as a commit is taken, and call what this returns once the store has it. */
  noteCommit(): () => void {
    const marks = [...this.#channels.values()].flatMap((channel) =>
      channel.taken > channel.durable ? { channel, serial: channel.taken } : [],
    );
    const { nextSerial } = this.#state.ids;
    return () => {
      this.#storedSerial = Math.max(this.#storedSerial, nextSerial);
      for (const { channel, serial } of marks) channel.durable = serial;
    };
  }

  /** The receipts that are in no commit yet. */
  takeReceipts(): StoredReceipt[] {
    this.#hasUncommittedReceipts = false;
    const fresh = [...this.#channels].filter(([, { taken, committed }]) => taken > committed);
    return fresh.map(([region, channel]) => ({ region, serial: (channel.committed = channel.taken) }));
  }

  /** Its part of a checkpoint. Only a final one has the streams, since a crash starts those afresh. */
  save(isFinal: boolean): Partial<Checkpoint> {
    const all = [...this.#channels];
    const receipts = all.flatMap(([region, { taken }]) => (taken > 0 ? { region, serial: taken } : []));
    const durable = { outbox: this.outbox.save(), lastMessageSerial: this.outbox.lastSerial, receipts };
    if (!isFinal) return durable;
    const channels = all.map(([region, { incarnation, stream }]) => {
      return { region, incarnation, slice: regionSliceCodec.encode(stream.save()) };
    });
    return { ...durable, incarnation: this.#incarnation, channels };
  }

  #channelTo(region: number): Channel {
    let channel = this.#channels.get(region);
    if (!channel) this.#channels.set(region, (channel = new Channel()));
    return channel;
  }

  #sendStored(): number[] {
    return [...this.outbox.regions].filter((region) => {
      const { stream } = this.#channelTo(region);
      const before = stream.unackedBytes;
      this.outbox.send(region, this.#storedTick, (message) => stream.push(message));
      return stream.unackedBytes > before;
    });
  }

  /** The zone that a region can be reached at, if any. */
  #zoneOf(region: number): string | undefined {
    const { directory, busClock } = this.#zone;
    const entry = directory.running(region, busClock.ms - LISTENING_MS);
    if (entry) this.#noteIncarnation(region, entry.incarnation);
    return entry?.zone;
  }

  /** Without a list, it is a border for messages only. */
  #sendBorder(zone: string | undefined, to: number, list: GhostRows | undefined, despawned: EntityId[]): void {
    const channel = this.#channelTo(to);
    const { stream, feed } = channel;
    const hasNews = list !== undefined && feed?.hasNews === true;
    const inputs = channel.inputs?.isEmpty === false ? channel.inputs.take().slice() : NO_BYTES;
    const wantsAnswer = stream.unackedBytes > 0 || this.outbox.bytesFor(to) > 0 || (hasNews && feed.hasGhosts);
    if (zone === undefined || !(wantsAnswer || channel.owesAnswer || hasNews || inputs.length > 0)) return;
    const { region, epoch, tick, version } = this.#state;
    const { ghosts, players, ghostsSince, ghostsLeft } = list ?? NO_GHOSTS;
    channel.owesAnswer = this.#wasSilent = false;
    this.#zone.outbound.addBorder(zone, {
      from: region,
      epoch,
      incarnation: this.#incarnation,
      to,
      toIncarnation: channel.incarnation,
      storageHash: version.storageHash,
      tick,
      slice: stream.nextSlice(!list),
      durable: channel.durable,
      wantsAnswer,
      ghosts,
      players,
      ghostsSince,
      ghostsLeft,
      despawned: hasNews ? despawned : [],
      ghostAck: channel.ghostAck,
      inputs,
      isMessagesOnly: !list,
    });
  }

  /** After the other's crash, durable messages are sent again. Others are not, since it may have run them. */
  #noteIncarnation(region: number, incarnation: number): Channel {
    const channel = this.#channelTo(region);
    const known = channel.incarnation;
    channel.incarnation = incarnation;
    if (known === incarnation || known === 0) return channel;
    const { stream, latest } = channel;
    const lost = stream.save().events.filter(({ serial }) => !serial).length;
    if (incarnation < known && !latest) channel.latest = { incarnation: known, stream };
    else if (lost > 0) this.#zone.counters.drop('mail-lost-in-crash', lost);
    if (latest && incarnation >= latest.incarnation) channel.latest = undefined;
    channel.stream = incarnation === latest?.incarnation ? latest.stream : new RegionStream();
    channel.ghostAck = 0;
    this.outbox.rewind(region);
    this.#sendStored();
    return channel;
  }

  #open(border: Border): void {
    const { directory, busClock, counters, patches } = this.#zone;
    const { from, slice, inputs } = border;
    const schema = patches.schemaOf(border.storageHash);
    if (!schema) {
      // What matters in it is sent again.
      counters.drop('border-of-unread-schema');
      return;
    }
    if (from >= patches.regionCount || !directory.admits(from, border.epoch, busClock.ms)) {
      counters.drop('border-of-old-epoch');
      return;
    }
    const channel = this.#noteIncarnation(from, border.incarnation);
    if (border.toIncarnation !== this.#incarnation) return;
    channel.owesAnswer ||= border.wantsAnswer;
    this.#wasSilent &&= !border.wantsAnswer;
    this.outbox.confirm(from, border.durable);
    // A region that keeps too many messages takes no more, and so its senders are slowed and then refused.
    const taken = slice && this.#state.kept.isFull ? { first: slice.first, ack: slice.ack, events: [] } : slice;
    if (taken) channel.stream.receive(taken, (message) => this.#take(channel, message));
    readInputRows(inputs, (entity, _waitedMs, start, end) => this.#listener.onInputs(entity, inputs, start, end));
    if (border.isMessagesOnly || !this.#touching.includes(from)) return;
    if (channel.feed) channel.feed.ackedTick = border.ghostAck;
    const list = this.#inOwnSchema(channel, border, schema);
    channel.ghostAck = list && this.#listener.onGhosts(list) ? border.tick : 0;
  }

  #inOwnSchema(channel: Channel, border: Border, schema: StoredSchema): GhostList | undefined {
    const { layout, patches } = this.#zone;
    if (channel.ghosts?.schema !== schema) channel.ghosts = undefined;
    if (schema === patches.own) return border;
    channel.ghosts ??= new GhostTranslator(layout, patches.translator, schema);
    const { from, tick, players, despawned, ghostsSince, ghostsLeft } = border;
    const ghosts = channel.ghosts.translate(border);
    return ghosts && { from, tick, players, despawned, ghosts, ghostsSince, ghostsLeft };
  }

  #take(channel: Channel, message: RegionMessage): void {
    const { entity, hops, serial, handoff, reliableEvent } = message;
    if (serial) {
      if (serial <= channel.taken) return;
      channel.taken = serial;
      this.hasFreshMessages = this.#hasUncommittedReceipts = this.#state.wantsCommit = true;
    }
    const region = reliableEvent && entity !== 0 ? this.#state.regionOf(entity) : undefined;
    const { account, tick, effect, taskDone, migration } = message;
    if (handoff) this.#listener.onHandoff(handoff);
    else if (region === undefined)
      this.#listener.onMessage({ entity, hops, account, tick, effect, reliableEvent, taskDone, migration });
    else if (hops < MAX_EVENT_HOPS) this.#listener.onForward(region, { entity, hops: hops + 1, reliableEvent });
    else this.#zone.counters.drop('mail-too-many-hops');
  }
}
