import type { fraynet } from './generated/bus.js';

/** A generated message as it is after decoding: proto3 fills in each scalar, and leaves out absent messages. */
type Filled<Properties, Optional extends keyof Properties = never> = {
  readonly [K in Exclude<keyof Properties, '$unknowns' | 'body' | Optional>]-?: NonNullable<Properties[K]>;
};
type Maybe<Fields> = { readonly [K in keyof Fields]?: Fields[K] | null };

export type Part = Filled<fraynet.bus.v1.Part.$Properties>;
export type ZoneBeacon = Filled<fraynet.bus.v1.ZoneBeacon.$Properties>;
export type AoiBeacon = Filled<fraynet.bus.v1.AoiBeacon.$Properties>;
export type GatewayBeacon = Filled<fraynet.bus.v1.GatewayBeacon.$Properties>;
export type RegionState = Filled<fraynet.bus.v1.RegionState.$Properties>;
export type Resync = Filled<fraynet.bus.v1.Resync.$Properties>;
export type Reports = Filled<fraynet.bus.v1.Reports.$Properties>;
export type Batches = Filled<fraynet.bus.v1.Batches.$Properties>;
export type Join = Filled<fraynet.bus.v1.Join.$Properties>;
export type Accept = Filled<fraynet.bus.v1.Accept.$Properties>;
export type Data = Filled<fraynet.bus.v1.Data.$Properties>;
export type Close = Filled<fraynet.bus.v1.Close.$Properties>;

export interface SessionEvent extends Maybe<{ join: Join; accept: Accept; data: Data; close: Close }> {
  readonly connection: number;
}

export interface StreamSlice extends Filled<fraynet.bus.v1.StreamSlice.$Properties, 'events'> {
  readonly events: SessionEvent[];
}

export type Uplink = Filled<fraynet.bus.v1.Uplink.$Properties, 'slice'> & Maybe<{ slice: StreamSlice }>;
export type Downlink = Filled<fraynet.bus.v1.Downlink.$Properties, 'slice'> & Maybe<{ slice: StreamSlice }>;

/** Exactly one of these is set. */
export type Body = Maybe<{
  zoneBeacon: ZoneBeacon;
  aoiBeacon: AoiBeacon;
  gatewayBeacon: GatewayBeacon;
  uplink: Uplink;
  downlink: Downlink;
  regionState: RegionState;
  resync: Resync;
  reports: Reports;
  batches: Batches;
}>;

export interface Envelope extends Body {
  readonly sender: string;
}
