import {
  InputRowsWriter,
  mailCodec,
  MailStream,
  readInputRows,
  type Border,
  type Mail,
  type Parcel,
  type StoredChannel,
} from '@fraynet/proto';
import type { EntityId } from '@fraynet/schema';
import type { Departure } from '../region/departures.ts';
import type { RegionState } from '../region/region-state.ts';
import type { ZoneParts } from '../zone-parts.ts';
import { GhostFeed } from './ghost-feed.ts';

/** Past this, mail other than parcels is dropped, and handoffs wait. */
const MAX_UNACKED_BYTES = 16 * 1024 * 1024;
/** A region that has missed this many beacons' time is given no entities, which would only stand frozen. */
const RECEPTIVE_MS = 350;
const LISTENING_MS = 2000;
/** Messages from a region that is ahead wait for this one's tick, up to so many. */
const MAX_HELD = 256;
const MAX_HOPS = 16;
const NO_BYTES = new Uint8Array(0);
const NO_GHOSTS = { ghosts: NO_BYTES, players: [], storageHash: '' };

/** All that passes between this region and one other. It starts afresh when either has lost anything in a crash. */
class Channel {
  /** The other's, or 0 until it is known. */
  incarnation = 0;
  stream = new MailStream();
  /** How much of the other's mail this region has checkpointed. */
  durable = 0;
  ghostAck = 0;
  owesAnswer = false;
  feed: GhostFeed | undefined;
  inputs: InputRowsWriter | undefined;
}

export interface NeighbourListener {
  onParcel(parcel: Parcel): void;
  /** It is for an entity of this region's, for all of its players, or has nowhere else to go. */
  onMail(mail: Mail): void;
  /** Returns false if the list builds on something that this region lacks. */
  onGhosts(border: Border): boolean;
  onInputs(entity: EntityId, bytes: Uint8Array, start: number, end: number): void;
}

/** A region's traffic with other regions: ghosts for those that touch it, and mail for any. */
export class Neighbours {
  readonly #zone: ZoneParts;
  readonly #state: RegionState;
  readonly #incarnation: number;
  readonly #listener: NeighbourListener;
  readonly #channels = new Map<number, Channel>();
  #held: Border[] = [];

  /** `stored` is what a released region left. Without it, the frozen copies are sent again. */
  constructor(
    zone: ZoneParts,
    state: RegionState,
    { incarnation, stored }: { readonly incarnation: number; readonly stored: readonly StoredChannel[] | undefined },
    listener: NeighbourListener,
  ) {
    this.#zone = zone;
    this.#state = state;
    this.#incarnation = incarnation;
    this.#listener = listener;
    for (const region of state.layout.regions.neighboursOf(state.region))
      this.#channelTo(region).feed = new GhostFeed(state, region);
    for (const { region, incarnation: theirs, slice } of stored ?? []) {
      const channel = this.#channelTo(region);
      channel.incarnation = theirs;
      channel.stream.load(mailCodec.decode(new Uint8Array(slice)));
    }
    if (!stored) for (const departure of state.departures.frozen) this.#post(departure, true);
  }

  isReceptive(region: number): boolean {
    const { directory, busClock } = this.#zone;
    const entry = busClock.isUp ? directory.running(region, busClock.ms - RECEPTIVE_MS) : undefined;
    return entry?.isFull === false && this.#meet(region, entry.incarnation).stream.unackedBytes < MAX_UNACKED_BYTES;
  }

  sendParcel(departure: Departure): void {
    this.#post(departure, false);
  }

  sendMail(region: number, mail: Mail): void {
    const { stream } = this.#channelTo(region);
    if (stream.unackedBytes < MAX_UNACKED_BYTES) stream.push(mail);
    else this.#zone.counters.drop('mail-backlog');
  }

  /** Passes on the inputs of a player who has just left, until the gateway has heard of that. */
  forwardInputs(region: number, entity: EntityId, bytes: Uint8Array, start: number, end: number): void {
    (this.#channelTo(region).inputs ??= new InputRowsWriter()).add(entity, 0, bytes, end - start, start);
  }

  /** Throws `MalformedError` or `MalformedRowsError`. */
  receive(border: Border): void {
    const isAhead = border.tick > this.#state.time.tick || this.#held.some(({ from }) => from === border.from);
    if (!isAhead) this.#open(border);
    else if (this.#held.length < MAX_HELD) this.#held.push(border);
    else this.#zone.counters.drop('border-too-early');
  }

  /** Call after each tick. Returns the messages that were waiting, to be received again. */
  takeHeld(): Border[] {
    const held = this.#held;
    this.#held = [];
    return held;
  }

  /** Call after each tick. */
  flush(despawned: EntityId[]): void {
    const { directory, busClock, peers, layout } = this.#zone;
    const { region: from, epoch, time, departures } = this.#state;
    if (this.#channels.size === 0) return;
    const awaited = new Set<number>();
    for (const { region } of departures.frozen) awaited.add(region);
    for (const [to, channel] of this.#channels) {
      const inputs = channel.inputs?.isEmpty === false ? channel.inputs.take().slice() : NO_BYTES;
      const entry = directory.running(to, busClock.ms - LISTENING_MS);
      if (!entry) continue;
      this.#meet(to, entry.incarnation);
      const { stream, feed, durable, ghostAck, incarnation: toIncarnation } = channel;
      const ghosts = feed?.next(peers.storageHashOf(entry.zone) === layout.storageHash) ?? NO_GHOSTS;
      const wantsAnswer = stream.unackedBytes > 0 || awaited.has(to) || ghosts.ghosts.length > 0;
      if (!wantsAnswer && !channel.owesAnswer && !feed?.hasNews && inputs.length === 0) continue;
      channel.owesAnswer = false;
      this.#zone.sendBorder(entry.zone, {
        from,
        epoch,
        incarnation: this.#incarnation,
        to,
        toIncarnation,
        tick: time.tick,
        slice: stream.nextSlice(),
        durable,
        wantsAnswer,
        ...ghosts,
        despawned: feed?.hasNews ? despawned : [],
        ghostAck,
        inputs,
      });
    }
  }

  /** Call as a checkpoint is taken, and call what this returns once that is committed. */
  noteCheckpoint(): () => void {
    const marks = [...this.#channels.values()].map(
      (channel) => [channel, channel.stream, channel.stream.received] as const,
    );
    return () => {
      for (const [channel, stream, received] of marks) if (channel.stream === stream) channel.durable = received;
    };
  }

  save(): StoredChannel[] {
    return [...this.#channels].map(([region, { incarnation, stream }]) => ({
      region,
      incarnation,
      slice: mailCodec.encode(stream.save()),
    }));
  }

  #channelTo(region: number): Channel {
    const channel = this.#channels.get(region) ?? new Channel();
    this.#channels.set(region, channel);
    return channel;
  }

  /** Effects are not sent again to a region that has crashed: it may have run them, on an entity that then left it. */
  #meet(region: number, incarnation: number): Channel {
    const channel = this.#channelTo(region);
    const known = channel.incarnation;
    channel.incarnation = incarnation;
    if (known === incarnation || known === 0) return channel;
    const lost = channel.stream.save().events.filter(({ parcel }) => !parcel).length;
    if (lost > 0) this.#zone.counters.drop('mail-lost-in-crash', lost);
    channel.stream = new MailStream();
    channel.durable = channel.ghostAck = 0;
    for (const departure of this.#state.departures.frozen) if (departure.region === region) this.#post(departure, true);
    return channel;
  }

  #post(departure: Departure, isStale: boolean): void {
    const parcel = { contents: departure.parcel, isStale };
    departure.position = this.#channelTo(departure.region).stream.push({ entity: 0, hops: 0, parcel });
  }

  #open(border: Border): void {
    const { directory, busClock, counters, layout } = this.#zone;
    const { from, slice, inputs } = border;
    if (from >= layout.regions.count || !directory.admits(from, border.epoch, busClock.ms)) {
      counters.drop('border-of-old-epoch');
      return;
    }
    const channel = this.#meet(from, border.incarnation);
    if (border.toIncarnation !== this.#incarnation) return;
    channel.owesAnswer ||= border.wantsAnswer;
    this.#state.departures.confirm(from, border.durable);
    if (slice) channel.stream.receive(slice, (mail) => this.#sort(mail));
    readInputRows(inputs, (entity, _waitedMs, start, end) => this.#listener.onInputs(entity, inputs, start, end));
    if (!channel.feed) return;
    channel.feed.ackedTick = border.ghostAck;
    channel.ghostAck = this.#listener.onGhosts(border) ? border.tick : 0;
  }

  #sort({ entity, hops, parcel, effect, letter, taskDone }: Mail): void {
    const region = entity === 0 ? undefined : this.#state.regionOf(entity);
    if (parcel) this.#listener.onParcel(parcel);
    else if (region === undefined) this.#listener.onMail({ entity, hops, effect, letter, taskDone });
    else if (hops < MAX_HOPS) this.sendMail(region, { entity, hops: hops + 1, effect, letter, taskDone });
    else this.#zone.counters.drop('mail-too-many-hops');
  }
}
