import { ChunkSort, ReplayError, roomKeyframeCodec, roomTicksCodec, type Head, type ReplayFile } from '@fraynet/replay';
import {
  decodeRows,
  decodeSnapshot,
  Frame,
  rollbackLayoutOf,
  type Rollback,
  type RollbackLayout,
} from '@fraynet/rooms/rollback';
import { isRecord, shown } from '@fraynet/schema';

type Room = NonNullable<Head['room']>;

export interface RoomVerdict {
  readonly file: ReplayFile;
  readonly mode: string;
  /** How many ticks came to their checksums. */
  ticks: number;
  differentTick?: number;
  /** Why it could not be played, or not to its end. It goes on from the file's name. */
  problem?: string;
}

/** Plays each file that is of a room up to its first difference. It yields each tick's verdict so far. */
export function* verifyRooms(
  files: readonly ReplayFile[],
  rollbacks: ReadonlyMap<string, Rollback>,
): Generator<RoomVerdict, RoomVerdict[]> {
  const verdicts: RoomVerdict[] = [];
  for (const file of files) {
    const { head } = file;
    if (!head?.room) continue;
    const verdict: RoomVerdict = { file, mode: head.room.mode, ticks: 0 };
    verdicts.push(verdict);
    try {
      verdict.differentTick = yield* play(verdict, head.room, layoutFor(head, verdict.mode, rollbacks));
    } catch (error) {
      if (!(error instanceof ReplayError)) throw error;
      verdict.problem = error.message;
    }
  }
  return verdicts;
}

function layoutFor(head: Head, mode: string, rollbacks: ReadonlyMap<string, Rollback>): RollbackLayout {
  const advice = 'give --game the version that recorded it';
  const rollback = rollbacks.get(mode);
  if (!rollback) throw new ReplayError(`is of the rollback mode ${shown(mode)}, which the game lacks; ${advice}`);
  const layout = rollbackLayoutOf(rollback);
  const recorded = objectIn(head.game);
  const parts = Object.keys(layout.shapes).filter((path) => layout.shapes[path] !== recorded[path]);
  if (parts.length > 0) throw new ReplayError(`is of another game, which differs in ${parts.join(', ')}; ${advice}`);
  return layout;
}

/** Runs on from the first keyframe through the later ones, and returns the first tick that differs. */
function* play(verdict: RoomVerdict, room: Room, layout: RollbackLayout): Generator<RoomVerdict, number | undefined> {
  const { file } = verdict;
  const keyframes = { decode: (bytes: Uint8Array) => decodeSnapshot(layout, roomKeyframeCodec.decode(bytes).snapshot) };
  const ticks = { decode: (bytes: Uint8Array) => decodeRows(layout, roomTicksCodec.decode(bytes).rows) };
  const first = file.decode(file.chunks[0], keyframes);
  let frame = first.frame.tick === 0 ? started(layout, room, first.seed) : first.frame;
  let next = new Frame(layout);
  for (const entry of file.chunks) {
    if (entry.sort === ChunkSort.keyframe) {
      const { lanes } = file.decode(entry, keyframes).frame;
      if (lanes.some((lane, at) => lane !== frame.lanes[at])) return frame.tick;
      continue;
    }
    const rows = file.decode(entry, ticks);
    if (frame.tick + rows.length !== entry.tick) throw new ReplayError(`is damaged at byte ${entry.at}`);
    for (const { row, checksum } of rows) {
      next.step(frame, row);
      [frame, next] = [next, frame];
      if (frame.checksum !== checksum) return frame.tick;
      verdict.ticks++;
      yield verdict;
    }
  }
  if (file.damage) throw file.damage;
  return undefined;
}

function started(layout: RollbackLayout, room: Room, seed: number): Frame {
  const settings = objectIn(room.settings);
  try {
    return new Frame(layout).start(settings, seed);
  } catch (cause) {
    throw new ReplayError(`cannot be played, as the game's start threw ${String(cause)}`, { cause });
  }
}

function objectIn(json: string): Readonly<Record<string, unknown>> {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch (cause) {
    throw new ReplayError('has a damaged head', { cause });
  }
  if (isRecord(value)) return value;
  throw new ReplayError('has a damaged head');
}
