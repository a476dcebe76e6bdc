// The messages of store.proto, and their codecs.
import { checkedCodec, type Filled, type Maybe, type RegionMessage, type Slice } from '@fraynet/bus';
import { fraynet as bus } from '@fraynet/proto/bus';
import { fraynet } from '@fraynet/proto/store';
import protobuf from 'protobufjs/minimal.js';

export type Manifest = Filled<fraynet.store.v1.Manifest.$Properties>;
export type Commit = Filled<fraynet.store.v1.Commit.$Properties>;
export type Upgrade = Filled<fraynet.store.v1.Upgrade.$Properties>;
export type Past = Filled<fraynet.store.v1.Past.$Properties>;
export type StoredValue = Filled<fraynet.store.v1.Value.$Properties>;
export type StoredRows = Filled<fraynet.store.v1.Rows.$Properties>;
export type StoredColumn = Filled<fraynet.store.v1.Column.$Properties>;
export type HeldMessage = Filled<fraynet.store.v1.HeldMessage.$Properties>;
export type StoredSession = Filled<fraynet.store.v1.Session.$Properties>;
export type StoredLeaver = Filled<fraynet.store.v1.Leaver.$Properties>;
export type StoredTask = Filled<fraynet.store.v1.Task.$Properties>;
export type StoredDeparture = Filled<fraynet.store.v1.Departure.$Properties>;
export type StoredOutgoing = Filled<fraynet.store.v1.Outgoing.$Properties>;
export type StoredReceipt = Filled<fraynet.store.v1.Receipt.$Properties>;
export type StoredKeptMessage = Filled<fraynet.store.v1.KeptMessage.$Properties>;
export type StoredCarried = Filled<fraynet.store.v1.Carried.$Properties>;
export type Contents = Filled<fraynet.store.v1.Contents.$Properties>;
export type Checkpoint = Filled<fraynet.store.v1.Checkpoint.$Properties>;
/** A checkpoint that its region and its host are filling in. */
export type CheckpointDraft = { -readonly [Name in keyof Checkpoint]?: Checkpoint[Name] };
export type Changes<Written = Checkpoint> = Filled<fraynet.store.v1.Changes.$Properties, Maybe<{ written: Written }>>;

export const manifestCodec = checkedCodec<Manifest>('the manifest', fraynet.store.v1.Manifest);
export const pastCodec = checkedCodec<Past>("the region's past", fraynet.store.v1.Past);
export const checkpointCodec = checkedCodec<Checkpoint>('the checkpoint', fraynet.store.v1.Checkpoint);
export const commitCodec = checkedCodec<Commit>('the commit', fraynet.store.v1.Commit);
export const upgradeCodec = checkedCodec<Upgrade>('the note of the upgrade', fraynet.store.v1.Upgrade);
export const changesCodec = checkedCodec<Changes>("the commit's changes", fraynet.store.v1.Changes);
export const contentsCodec = checkedCodec<Contents>('the handoff', fraynet.store.v1.Contents);
export const regionMessageCodec = checkedCodec<RegionMessage>('the region message', bus.bus.v1.RegionMessage);
export const regionSliceCodec = checkedCodec<Slice<RegionMessage>>('the region message', bus.bus.v1.RegionSlice);

/** The keys of `Checkpoint.contents` and `Contents.sessions` on the wire: their numbers, and the type for a length. */
const CONTENTS_KEY = (5 << 3) | 2;
const SESSIONS_KEY = (7 << 3) | 2;

/**
 * Makes an encoder that keeps its memory, so each result is valid only until its next call. Sessions are most of the work
 * in a crowd, so it also remembers their bytes. A session's object must not change once it has been encoded.
 */
export function checkpointEncoder(): (checkpoint: Partial<Checkpoint>) => Uint8Array {
  const { Checkpoint, Contents, Session } = fraynet.store.v1;
  const known = new WeakMap<StoredSession, Uint8Array>();
  let writer: protobuf.Writer | undefined;
  const bytesOf = (session: StoredSession): Uint8Array => {
    let bytes = known.get(session);
    // It is copied, since it may be a slice of a pool that it would keep alive.
    if (!bytes) known.set(session, (bytes = new Uint8Array(Session.encode(session).finish())));
    return bytes;
  };
  return ({ version, region, regionCount, epoch, contents, ...others }) => {
    const out = Checkpoint.encode(
      { version, region, regionCount, epoch },
      (writer ??= protobuf.Writer.create()).reset(),
    );
    if (contents) {
      const { tick, schemaHash, kinds, timerSorts, timerF64s, timerLanes, sessions, ...rest } = contents;
      Contents.encode({ tick, schemaHash, kinds, timerSorts, timerF64s, timerLanes }, out.uint32(CONTENTS_KEY).fork());
      for (const session of sessions) out.uint32(SESSIONS_KEY).bytes(bytesOf(session));
      Contents.encode(rest, out).ldelim();
    }
    return Checkpoint.encode(others, out).finish(true);
  };
}

/** Encodes into one buffer of the right size, where a new writer would grow its own, and then copy it. */
export function commitEncoder(): (commit: Commit) => Uint8Array {
  let writer: protobuf.Writer | undefined;
  return (commit) => fraynet.store.v1.Commit.encode(commit, (writer ??= protobuf.Writer.create()).reset()).finish();
}

/** Makes an encoder that keeps its memory, as `checkpointEncoder` does. */
export function changesEncoder(): (changes: Changes<Partial<Checkpoint>>) => Uint8Array {
  let writer: protobuf.Writer | undefined;
  return (changes) =>
    fraynet.store.v1.Changes.encode(changes, (writer ??= protobuf.Writer.create()).reset()).finish(true);
}
