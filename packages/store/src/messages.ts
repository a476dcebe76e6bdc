// The messages of store.proto, and their codecs.
import { checkedCodec, type Filled, type RegionMessage, type Maybe, type Slice } from '@fraynet/bus';
import protobuf from 'protobufjs/minimal.js';
import { fraynet as bus } from '@fraynet/proto/bus';
import { fraynet } from '@fraynet/proto/store';

export type Manifest = Filled<fraynet.store.v1.Manifest.$Properties>;
export type Commit = Filled<fraynet.store.v1.Commit.$Properties>;
export type Upgrade = Filled<fraynet.store.v1.Upgrade.$Properties>;
export type Past = Filled<fraynet.store.v1.Past.$Properties>;
export type StoredValue = Filled<fraynet.store.v1.Value.$Properties>;
export type StoredFile = Filled<fraynet.store.v1.File.$Properties>;
export type StoredRows = Filled<fraynet.store.v1.Rows.$Properties, Maybe<{ value: StoredValue }>>;
export type StoredColumn = Filled<fraynet.store.v1.Column.$Properties, Maybe<{ component: StoredValue }>>;
export type HeldMessage = Filled<fraynet.store.v1.HeldMessage.$Properties>;
export type StoredSession = Filled<
  fraynet.store.v1.Session.$Properties,
  Maybe<{ file: StoredFile }> & { held: HeldMessage[] }
>;
export type StoredLeaver = Filled<fraynet.store.v1.Leaver.$Properties, Maybe<{ file: StoredFile }>>;
export type StoredTask = Filled<fraynet.store.v1.Task.$Properties, Maybe<{ value: StoredValue }>>;
export type StoredDeparture = Filled<fraynet.store.v1.Departure.$Properties>;
export type StoredChannel = Filled<fraynet.store.v1.Channel.$Properties>;
export type StoredOutgoing = Filled<fraynet.store.v1.Outgoing.$Properties>;
export type StoredReceipt = Filled<fraynet.store.v1.Receipt.$Properties>;
export type StoredKeptMessage = Filled<fraynet.store.v1.KeptMessage.$Properties>;
export type StoredCarried = Filled<fraynet.store.v1.Carried.$Properties>;
export type Contents = Filled<
  fraynet.store.v1.Contents.$Properties,
  {
    kinds: StoredRows[];
    timerSorts: StoredValue[];
    sessions: StoredSession[];
    carried: StoredCarried[];
    dormant: StoredCarried[];
  }
>;
export type Checkpoint = Filled<
  fraynet.store.v1.Checkpoint.$Properties,
  Maybe<{ contents: Contents }> & {
    tasks: StoredTask[];
    departures: StoredDeparture[];
    leavers: StoredLeaver[];
    channels: StoredChannel[];
    outbox: StoredOutgoing[];
    receipts: StoredReceipt[];
    kept: StoredKeptMessage[];
  }
>;
export type Changes<Written = Checkpoint> = Filled<
  fraynet.store.v1.Changes.$Properties,
  Maybe<{ written: Written }> & { columns: StoredColumn[] }
>;

export const manifestCodec = checkedCodec<Manifest>('the manifest', fraynet.store.v1.Manifest);
export const pastCodec = checkedCodec<Past>("the region's past", fraynet.store.v1.Past);
export const checkpointCodec = checkedCodec<Checkpoint>('the checkpoint', fraynet.store.v1.Checkpoint);

export const commitCodec = checkedCodec<Commit>('the commit', fraynet.store.v1.Commit);
export const upgradeCodec = checkedCodec<Upgrade>('the note of the upgrade', fraynet.store.v1.Upgrade);
export const changesCodec = checkedCodec<Changes>("the commit's changes", fraynet.store.v1.Changes);

/** Makes an encoder that keeps its memory. What it gives is valid until its next call. */
export function checkpointEncoder(): (checkpoint: Partial<Checkpoint>) => Uint8Array {
  let writer: protobuf.Writer | undefined;
  return (checkpoint) =>
    fraynet.store.v1.Checkpoint.encode(checkpoint, (writer ??= protobuf.Writer.create()).reset()).finish(true);
}

/** As `checkpointEncoder`. */
export function changesEncoder(): (changes: Changes<Partial<Checkpoint>>) => Uint8Array {
  let writer: protobuf.Writer | undefined;
  return (changes) =>
    fraynet.store.v1.Changes.encode(changes, (writer ??= protobuf.Writer.create()).reset()).finish(true);
}

export const contentsCodec = checkedCodec<Contents>('the handoff', fraynet.store.v1.Contents);
export const regionMessageCodec = checkedCodec<RegionMessage>('the region message', bus.bus.v1.RegionMessage);
export const regionSliceCodec = checkedCodec<Slice<RegionMessage>>('the region message', bus.bus.v1.RegionSlice);
