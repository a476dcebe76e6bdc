import type { fraynet } from '@fraynet/proto/bus';

/**
 * A generated message as it is after decoding: proto3 fills in each scalar, and leaves out absent messages. `Nested`
 * gives the types of its messages, which are filled in too.
 */
export type Filled<Properties, Nested = unknown> = {
  readonly [K in Exclude<keyof Properties, '$unknowns' | 'body' | keyof Nested>]-?: NonNullable<Properties[K]>;
} & Readonly<Nested>;
export type Maybe<Fields> = { readonly [K in keyof Fields]?: Fields[K] | null };

/** Where a region is in its owner's hands; see `Phase` in bus.proto. */
export const Phase = { starting: 0, running: 1, released: 2, broken: 3 } as const;

export type InputTrace = Filled<fraynet.bus.v1.InputTrace.$Properties>;
export type Part = Filled<fraynet.bus.v1.Part.$Properties>;
export type RegionClaim = Filled<fraynet.bus.v1.RegionClaim.$Properties, { phase: number }>;
/** `regions` is the very same array for as long as a zone's claims stay the same, and is never changed. */
export type ZoneBeacon = Filled<
  Omit<fraynet.bus.v1.ZoneBeacon.$Properties, 'claims'>,
  { regions: readonly RegionClaim[] }
>;
export type AoiBeacon = Filled<fraynet.bus.v1.AoiBeacon.$Properties>;
export type GatewayBeacon = Filled<fraynet.bus.v1.GatewayBeacon.$Properties>;
export type RegionState = Filled<fraynet.bus.v1.RegionState.$Properties>;
export type Announcement = Filled<fraynet.bus.v1.Announcement.$Properties>;
export type Resync = Filled<fraynet.bus.v1.Resync.$Properties>;
export type Promotion = Filled<fraynet.bus.v1.Promotion.$Properties>;
export type Reports = Filled<fraynet.bus.v1.Reports.$Properties, { promotions?: Promotion[] }>;
export type Batches = Filled<fraynet.bus.v1.Batches.$Properties>;
export type Join = Filled<fraynet.bus.v1.Join.$Properties>;
export type Accept = Filled<fraynet.bus.v1.Accept.$Properties>;
export type Moved = Filled<fraynet.bus.v1.Moved.$Properties>;
export type Data = Filled<fraynet.bus.v1.Data.$Properties>;
export type Close = Filled<fraynet.bus.v1.Close.$Properties>;
export type GhostPlayer = Filled<fraynet.bus.v1.GhostPlayer.$Properties>;
export type Handoff = Filled<fraynet.bus.v1.Handoff.$Properties>;
export type Effect = Filled<fraynet.bus.v1.Effect.$Properties>;
export type ReliableEvent = Filled<fraynet.bus.v1.ReliableEvent.$Properties>;
export type TaskDone = Filled<fraynet.bus.v1.TaskDone.$Properties>;
export type TaskResult = Filled<fraynet.bus.v1.TaskResult.$Properties>;
export type Search = Filled<fraynet.bus.v1.Search.$Properties>;
export type SearchAnswer = Filled<fraynet.bus.v1.SearchAnswer.$Properties>;
export type Nudge = Filled<fraynet.bus.v1.Nudge.$Properties>;
export type LobbyBeacon = Filled<fraynet.bus.v1.LobbyBeacon.$Properties>;
export type UnreliableMessage = Filled<fraynet.bus.v1.UnreliableMessage.$Properties>;
export type ChannelOffer = Filled<fraynet.bus.v1.ChannelOffer.$Properties>;
export type ChannelJoin = Filled<fraynet.bus.v1.ChannelJoin.$Properties>;
export type Peer = Filled<fraynet.bus.v1.Peer.$Properties>;
export type PeerGroup = Filled<fraynet.bus.v1.PeerGroup.$Properties, { peers: Peer[] }>;
export type PeerMessage = Filled<fraynet.bus.v1.PeerMessage.$Properties>;

export interface SessionEvent extends Maybe<{
  join: Join;
  accept: Accept;
  moved: Moved;
  data: Data;
  close: Close;
  channelJoin: ChannelJoin;
  peerGroup: PeerGroup;
}> {
  readonly connection: number;
  readonly trace?: string | undefined;
}

export interface RegionMessage extends Maybe<{
  handoff: Handoff;
  effect: Effect;
  reliableEvent: ReliableEvent;
  taskDone: TaskDone;
}> {
  readonly entity: number;
  readonly hops: number;
  readonly serial?: number;
  readonly account?: string;
  readonly tick?: number;
  readonly migration?: number;
}

export interface Slice<Event> {
  readonly first: number;
  readonly ack: number;
  readonly events: Event[];
}

export type StreamSlice = Slice<SessionEvent>;
export type Uplink = Filled<fraynet.bus.v1.Uplink.$Properties, Maybe<{ slice: StreamSlice }>>;
export type Downlink = Filled<fraynet.bus.v1.Downlink.$Properties, Maybe<{ slice: StreamSlice }>>;
export type ChannelTraffic = Filled<
  fraynet.bus.v1.ChannelTraffic.$Properties,
  Maybe<{ slice: StreamSlice }> & { isOpen?: boolean; unreliable: UnreliableMessage[] }
>;
export type Border = Filled<
  fraynet.bus.v1.Border.$Properties,
  Maybe<{ slice: Slice<RegionMessage> }> & { players: GhostPlayer[] }
>;

/** Exactly one of these is set, besides `traces` and `channelOffer`. */
export type Body = Maybe<{
  traces: InputTrace[];
  channelOffer: ChannelOffer;
  zoneBeacon: ZoneBeacon;
  aoiBeacon: AoiBeacon;
  gatewayBeacon: GatewayBeacon;
  uplinks: { readonly regions: Uplink[] };
  downlinks: { readonly regions: Downlink[] };
  regionState: RegionState;
  announcement: Announcement;
  resync: Resync;
  reports: Reports;
  batches: Batches;
  borders: { readonly borders: Border[] };
  search: Search;
  searchAnswer: SearchAnswer;
  nudge: Nudge;
  taskResult: TaskResult;
  lobbyBeacon: LobbyBeacon;
  channelTraffic: ChannelTraffic;
  peerTraffic: { readonly messages: PeerMessage[] };
  unreliableValues: { readonly writes: Uint8Array };
}>;

export interface Envelope extends Body {
  readonly sender: string;
}
