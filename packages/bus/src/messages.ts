// The types of the bus's messages, derived from proto/fraynet/bus/v1/bus.proto, whose header says how to add one.
// A type needs a name here only if code wants to call it by name, or if it differs from what the .proto file says.
import type { fraynet } from '@fraynet/proto/bus';

type Scalar = string | number | boolean | Uint8Array;
type FilledValue<Value> = Value extends Scalar
  ? Value
  : Value extends (infer Item)[]
    ? FilledValue<Item>[]
    : Filled<Value>;
type Values<Properties> = { [K in keyof Properties]-?: FilledValue<NonNullable<Properties[K]>> };
type Names<Properties, Except> = Exclude<keyof Properties, '$unknowns' | 'body' | keyof Except>;
type NestedNames<Properties> = {
  [K in keyof Properties]-?: NonNullable<Properties[K]> extends Scalar | unknown[] ? never : K;
}[keyof Properties];

/**
 * A generated message as it is after decoding: proto3 fills in each scalar and list, and may leave out a nested message.
 * `Except` gives the fields whose types differ from that.
 */
export type Filled<Properties, Except = unknown> = Readonly<
  Pick<Values<Properties>, Exclude<Names<Properties, Except>, NestedNames<Properties>>> &
    Maybe<Pick<Values<Properties>, Names<Properties, Except> & NestedNames<Properties>>> &
    Except
>;
export type Maybe<Fields> = { readonly [K in keyof Fields]?: Fields[K] | null };

/** How far its owner has got with a region; see `Phase` in bus.proto. */
export const Phase = { starting: 0, running: 1, released: 2, broken: 3 } as const;

export type InputTrace = Filled<fraynet.bus.v1.InputTrace.$Properties>;
export type Part = Filled<fraynet.bus.v1.Part.$Properties>;
export type AoiBeacon = Filled<fraynet.bus.v1.AoiBeacon.$Properties>;
export type GatewayBeacon = Filled<fraynet.bus.v1.GatewayBeacon.$Properties>;
export type RegionState = Filled<fraynet.bus.v1.RegionState.$Properties>;
export type Resync = Filled<fraynet.bus.v1.Resync.$Properties>;
type Promotion = Filled<fraynet.bus.v1.Promotion.$Properties>;
export type Batches = Filled<fraynet.bus.v1.Batches.$Properties>;
export type Join = Filled<fraynet.bus.v1.Join.$Properties>;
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
export type ChannelOffer = Filled<fraynet.bus.v1.ChannelOffer.$Properties>;
export type ChannelJoin = Filled<fraynet.bus.v1.ChannelJoin.$Properties>;
export type UnreliableMessage = Filled<fraynet.bus.v1.UnreliableMessage.$Properties>;
export type Peer = Filled<fraynet.bus.v1.Peer.$Properties>;
export type PeerGroup = Filled<fraynet.bus.v1.PeerGroup.$Properties>;
export type PeerMessage = Filled<fraynet.bus.v1.PeerMessage.$Properties>;
export type Reports = Filled<fraynet.bus.v1.Reports.$Properties, { promotions?: Promotion[] }>;
export type RegionClaim = Filled<fraynet.bus.v1.RegionClaim.$Properties, { phase: number }>;
/** `regions` is the very same array for as long as a zone's claims stay the same, and is never changed. */
export type ZoneBeacon = Filled<
  Omit<fraynet.bus.v1.ZoneBeacon.$Properties, 'claims'>,
  { regions: readonly RegionClaim[] }
>;

export type SessionEvent = Filled<fraynet.bus.v1.SessionEvent.$Properties, { trace?: string | undefined }>;
export type RegionMessage = Filled<
  fraynet.bus.v1.RegionMessage.$Properties,
  { serial?: number; account?: string; tick?: number; migration?: number }
>;

/** One direction's part of an acked stream; see acked-stream.ts. */
export interface Slice<Event> {
  readonly first: number;
  readonly ack: number;
  readonly events: Event[];
}

export type StreamSlice = Slice<SessionEvent>;
type WithSlice = Maybe<{ slice: StreamSlice }>;
export type Uplink = Filled<fraynet.bus.v1.Uplink.$Properties, WithSlice>;
export type Downlink = Filled<fraynet.bus.v1.Downlink.$Properties, WithSlice>;
export type ChannelTraffic = Filled<fraynet.bus.v1.ChannelTraffic.$Properties, WithSlice & { isOpen?: boolean }>;
export type Border = Filled<fraynet.bus.v1.Border.$Properties, Maybe<{ slice: Slice<RegionMessage> }>>;

/** What a process publishes. Exactly one field is set, besides `traces` and `channelOffer`. */
export type Body = Filled<
  Omit<fraynet.bus.v1.Envelope.$Properties, 'version' | 'sender' | 'part'>,
  Maybe<{
    traces: InputTrace[];
    zoneBeacon: ZoneBeacon;
    uplinks: { readonly regions: Uplink[] };
    downlinks: { readonly regions: Downlink[] };
    reports: Reports;
    borders: { readonly borders: Border[] };
    channelTraffic: ChannelTraffic;
  }>
>;

export type Envelope = Body & { readonly sender: string };
