// The messages of store.proto, and their codecs.
import protobuf from 'protobufjs/minimal.js';
import { fraynet as bus } from './generated/bus.js';
import { fraynet } from './generated/store.js';
import { checkedCodec } from './message-codec.ts';
import type { Filled, Mail, Maybe, Slice } from './messages.ts';

export type Manifest = Filled<fraynet.store.v1.Manifest.$Properties>;
export type Past = Filled<fraynet.store.v1.Past.$Properties>;
export type StoredValue = Filled<fraynet.store.v1.Value.$Properties>;
export type StoredFile = Filled<fraynet.store.v1.File.$Properties>;
export type StoredRows = Filled<fraynet.store.v1.Rows.$Properties, Maybe<{ value: StoredValue }>>;
export type StoredSession = Filled<fraynet.store.v1.Session.$Properties, Maybe<{ file: StoredFile }>>;
export type StoredLeaver = Filled<fraynet.store.v1.Leaver.$Properties, Maybe<{ file: StoredFile }>>;
export type StoredTask = Filled<fraynet.store.v1.Task.$Properties, Maybe<{ value: StoredValue }>>;
export type StoredDeparture = Filled<fraynet.store.v1.Departure.$Properties>;
export type StoredChannel = Filled<fraynet.store.v1.Channel.$Properties>;
export type Contents = Filled<
  fraynet.store.v1.Contents.$Properties,
  { kinds: StoredRows[]; timerSorts: StoredValue[]; sessions: StoredSession[] }
>;
export type Checkpoint = Filled<
  fraynet.store.v1.Checkpoint.$Properties,
  Maybe<{ contents: Contents }> & {
    tasks: StoredTask[];
    departures: StoredDeparture[];
    leavers: StoredLeaver[];
    channels: StoredChannel[];
  }
>;

export const manifestCodec = checkedCodec<Manifest>('the manifest', fraynet.store.v1.Manifest);
export const pastCodec = checkedCodec<Past>("the region's past", fraynet.store.v1.Past);
export const checkpointCodec = checkedCodec<Checkpoint>('the checkpoint', fraynet.store.v1.Checkpoint);

/** Makes an encoder that keeps its memory. What it gives is valid until its next call. */
export function checkpointEncoder(): (checkpoint: Partial<Checkpoint>) => Uint8Array {
  const writer = protobuf.Writer.create();
  return (checkpoint) => fraynet.store.v1.Checkpoint.encode(checkpoint, writer.reset()).finish(true);
}

export const contentsCodec = checkedCodec<Contents>('the parcel', fraynet.store.v1.Contents);
export const mailCodec = checkedCodec<Slice<Mail>>('the mail', bus.bus.v1.MailSlice);
