// The chunks that a replay file is made of: the messages of replay.proto that they hold, and where they are written.
import { codec, type Filled, type Maybe } from '@fraynet/bus';
import { fraynet } from '@fraynet/proto/replay';

/** A reader skips a chunk of a sort that it does not know. */
export const ChunkSort = { head: 1, keyframe: 2, ticks: 3, end: 4 } as const;

export interface Chunk {
  readonly sort: number;
  /** The last tick that it covers. */
  readonly tick: number;
  readonly bytes: Uint8Array;
}

export type Head = Filled<fraynet.replay.v1.Head.$Properties>;
export type Keyframe = Filled<fraynet.replay.v1.Keyframe.$Properties>;
export type SessionNotes = Filled<fraynet.replay.v1.SessionNotes.$Properties>;
export type RecordedGhosts = Filled<fraynet.replay.v1.GhostList.$Properties>;
export type Conditions = Filled<fraynet.replay.v1.Conditions.$Properties>;
/** Exactly one member is set. */
export type Step = Maybe<Filled<fraynet.replay.v1.Step.$Properties>>;
type Arrival = Filled<fraynet.replay.v1.Arrival.$Properties>;
type Plain = 'entity' | 'account' | 'mailTick' | 'hops' | 'migration';
/** At most one member of its `oneof` is set. */
export type RecordedArrival = Pick<Arrival, 'entity'> & Partial<Pick<Arrival, Plain>> & Maybe<Omit<Arrival, Plain>>;
export type RecordedTick = Filled<fraynet.replay.v1.Tick.$Properties, { steps: Step[]; arrivals: RecordedArrival[] }>;

export const headCodec = codec<Head>('the head', fraynet.replay.v1.Head);
export const keyframeCodec = codec<Keyframe>('a keyframe', fraynet.replay.v1.Keyframe);
/** Encodings can be joined end to end, which gives that of all their ticks. */
export const ticksCodec = codec<{ ticks: RecordedTick[] }>('a run of ticks', fraynet.replay.v1.Ticks);
export const roomKeyframeCodec = codec<{ snapshot: Uint8Array }>("a room's keyframe", fraynet.replay.v1.RoomKeyframe);
export const roomTicksCodec = codec<{ rows: Uint8Array }>("a run of a room's ticks", fraynet.replay.v1.RoomTicks);

/** One file that is being written. No call waits for the disk, or throws. */
export interface ReplaySink {
  /** Why it takes nothing more. What it has written until then still plays. */
  readonly problem: string | undefined;
  /** Whether the next keyframe should begin another file. */
  readonly isFull: boolean;
  /** The sink keeps the chunk's bytes, so they must not be reused. */
  write(chunk: Chunk): void;
  close(): void;
}

/** Where a service's recordings go. */
export interface ReplayPort {
  /** `name` is made of letters, digits and dashes, and is never given twice. */
  open(name: string): ReplaySink;
}
