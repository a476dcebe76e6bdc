/** A reader passes over a sort that it does not know. */
export const ChunkSort = { head: 1, keyframe: 2, ticks: 3, end: 4 } as const;

export interface Chunk {
  readonly sort: number;
  /** The last that it covers. */
  readonly tick: number;
  readonly bytes: Uint8Array;
}

/** One file. No call waits for the disk, or throws. */
export interface ReplaySink {
  /** Why it takes nothing more. What it has written until then still plays. */
  readonly problem: string | undefined;
  /** Whether the next keyframe should begin another. */
  readonly isFull: boolean;
  /** It keeps the chunk's bytes. */
  write(chunk: Chunk): void;
  close(): void;
}

/** Where a service's recordings go. */
export interface ReplayPort {
  /** `name` is made of letters, digits and dashes, and is never given twice. */
  open(name: string): ReplaySink;
}

// The messages of replay.proto, and their codecs.
import { codec, type Filled, type Maybe } from '@fraynet/bus';
import { fraynet } from '@fraynet/proto/replay';

export type Head = Filled<
  fraynet.replay.v1.Head.$Properties,
  Maybe<{ room: Filled<fraynet.replay.v1.Room.$Properties> }>
>;
export type SessionNotes = Filled<fraynet.replay.v1.SessionNotes.$Properties>;
export type RecordedGhosts = Filled<
  fraynet.replay.v1.GhostList.$Properties,
  { players: Filled<fraynet.replay.v1.GhostPlayer.$Properties>[] }
>;
export type Conditions = Filled<fraynet.replay.v1.Conditions.$Properties>;
export type Stop = Filled<fraynet.replay.v1.Stop.$Properties>;
export type Keyframe = Filled<
  fraynet.replay.v1.Keyframe.$Properties,
  Maybe<{ conditions: Conditions }> & { ghosts: RecordedGhosts[]; sessions: SessionNotes[] }
>;

/** Exactly one of these is set. */
export type Step = Maybe<{
  inputRows: Uint8Array;
  ghosts: RecordedGhosts;
  parcel: Filled<fraynet.replay.v1.Parcel.$Properties>;
  handoff: Filled<fraynet.replay.v1.Handoff.$Properties>;
  reconnect: Filled<fraynet.replay.v1.Reconnect.$Properties>;
  forget: Filled<fraynet.replay.v1.Forget.$Properties>;
  policy: string;
}>;

/** At most one of its optional members is set. */
export type RecordedArrival = {
  readonly entity: number;
  readonly account?: string;
  readonly mailTick?: number;
  readonly hops?: number;
  readonly migration?: number;
} & Maybe<{
  join: Filled<fraynet.replay.v1.Join.$Properties>;
  attach: number;
  message: Uint8Array;
  leave: Filled<fraynet.replay.v1.Leave.$Properties>;
  saved: number;
  verified: Filled<fraynet.replay.v1.Verified.$Properties>;
  counterpart: Filled<fraynet.replay.v1.Counterpart.$Properties>;
  task: Filled<fraynet.replay.v1.Task.$Properties>;
  links: Filled<fraynet.replay.v1.Links.$Properties>;
  effect: Filled<fraynet.replay.v1.Effect.$Properties>;
  letter: Filled<fraynet.replay.v1.Letter.$Properties>;
  taskDone: Filled<fraynet.replay.v1.TaskDone.$Properties>;
  stored: number;
  migrate: number;
  conditions: Conditions;
  whereabouts: Filled<fraynet.replay.v1.Whereabouts.$Properties>;
}>;

export type RecordedTick = Filled<
  fraynet.replay.v1.Tick.$Properties,
  { steps: Step[]; arrivals: RecordedArrival[]; stops: Stop[] }
>;

export const headCodec = codec<Head>('the head', fraynet.replay.v1.Head);
export const keyframeCodec = codec<Keyframe>('a keyframe', fraynet.replay.v1.Keyframe);
/** Encodings can be joined end to end, which gives that of all their ticks. */
export const ticksCodec = codec<{ ticks: RecordedTick[] }>('a run of ticks', fraynet.replay.v1.Ticks);
export const roomKeyframeCodec = codec<{ snapshot: Uint8Array }>("a room's keyframe", fraynet.replay.v1.RoomKeyframe);
export const roomTicksCodec = codec<{ rows: Uint8Array }>("a run of a room's ticks", fraynet.replay.v1.RoomTicks);
