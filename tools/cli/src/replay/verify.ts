// Simulates recordings again, those of regions and those of rollback rooms, and prints a verdict on each file.
import { basename } from 'node:path';
import { setImmediate as turn } from 'node:timers/promises';
import { ChunkSort, ReplayError, roomKeyframeCodec, roomTicksCodec, type Head, type ReplayFile } from '@fraynet/replay';
import {
  decodeRows,
  decodeSnapshot,
  Frame,
  rollbackLayoutOf,
  type Rollback,
  type RollbackLayout,
} from '@fraynet/rooms/rollback';
import { shown } from '@fraynet/schema';
import { escapeControls } from '@fraynet/telemetry';
import { formatTable } from '@fraynet/text';
import { verify, type Difference, type ReplayContext, type Verdict } from '@fraynet/zone';
import { z } from 'zod';
import type { Terminal } from '../terminal.ts';
import type { OpenReplays } from './replay-folder.ts';

/** How often it yields to the event loop, to hear a signal and to show its progress. */
const YIELD_MS = 100;

export interface Checking extends ReplayContext {
  /** By mode. */
  readonly rollbacks: ReadonlyMap<string, Rollback>;
  readonly terminal: Terminal;
  readonly signal: AbortSignal;
}

/** Prints a verdict on each file. Throws unless all of them can be played, and match. */
export async function checkReplays({ files, problems: unopened }: OpenReplays, checking: Checking): Promise<void> {
  const { terminal, counters } = checking;
  const ofRegions = files.filter(({ head }) => !head?.room);
  const verdicts = await finish(verify(ofRegions, checking), checking);
  const rooms = await finish(verifyRooms(files, checking.rollbacks), checking);
  const problems = [
    ...unopened,
    ...[...verdicts, ...rooms].flatMap(({ file, problem }) => (problem === undefined ? [] : `${file.name} ${problem}`)),
  ];
  const differences = verdicts.flatMap(({ difference }) => difference ?? []).sort((a, b) => a.tick - b.tick);
  const regionTicks = verdicts.reduce((sum, verdict) => sum + verdict.ticks, 0);
  const ticks = rooms.reduce((sum, verdict) => sum + verdict.ticks, regionTicks);
  if (regionTicks > 0 || differences.length > 0) terminal.print(verdictTable(verdicts));
  if (differences.length > 0) terminal.print(`\n${differenceText(differences[0])}`);
  if (rooms.length > 0) terminal.print(`${regionTicks > 0 ? '\n' : ''}${roomTable(rooms)}`);

  const roomDifferences = rooms.flatMap(({ file, differentTick }) =>
    differentTick === undefined ? [] : `${file.name} first differs at tick ${differentTick}`,
  );
  const failures = [...problems, ...roomDifferences, ...differences.slice(0, 1).map(differenceHeadline)];
  if (failures.length === 0 && ticks === 0) failures.push('the recording ends before its first tick');
  const last = failures.pop();
  for (const failure of failures) terminal.warn(failure);
  if (last !== undefined) throw new Error(last);
  const [playerTicks, commands] = [counters.total('player_ticks'), counters.total('commands')];
  const counts = regionTicks > 0 ? `: ${playerTicks} player steps, ${commands} commands` : '';
  terminal.print(`\nall ${ticks} ticks match their checksums${counts}\n`);
}

async function finish<Verdicts>(
  work: Generator<{ file: ReplayFile }, Verdicts>,
  checking: Checking,
): Promise<Verdicts> {
  for (let yieldMs = performance.now() + YIELD_MS, ticks = 1; ; ticks++) {
    const next = work.next();
    if (next.done) return next.value;
    if (performance.now() < yieldMs) continue;
    checking.terminal.progress(`replaying: ${ticks} ticks, now in ${next.value.file.name}`);
    await turn();
    if (checking.signal.aborted) throw new Error(`stopped after ${ticks} ticks, before the end`);
    yieldMs = performance.now() + YIELD_MS;
  }
}

type Room = NonNullable<Head['room']>;

interface RoomVerdict {
  readonly file: ReplayFile;
  readonly mode: string;
  /** How many ticks matched their checksums. */
  ticks: number;
  differentTick?: number;
  /** Why it could not be played, or not to its end. It is a sentence whose subject is the file's name. */
  problem?: string;
}

/** Plays each file that is of a room up to its first difference. It yields each tick's verdict so far. */
function* verifyRooms(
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
  try {
    return z.record(z.string(), z.unknown()).parse(JSON.parse(json));
  } catch (cause) {
    throw new ReplayError('has a damaged head', { cause });
  }
}

/** A row for each file. */
function verdictTable(verdicts: readonly Verdict[]): string {
  const rows = verdicts.map((verdict) => {
    const { name, head, firstTick, lastTick, bytes } = verdict.file;
    const place = head ? [head.region, head.epoch, firstTick, lastTick].map(String) : ['-', '-', '-', '-'];
    const result = resultOf(verdict, verdict.difference?.tick);
    return [basename(name), ...place, (bytes / 1e6).toFixed(2), String(verdict.ticks), result];
  });
  return formatTable([['file', 'region', 'epoch', 'from', 'to', 'MB', 'ticks', 'result'], ...rows]);
}

function roomTable(verdicts: readonly RoomVerdict[]): string {
  const rows = verdicts.map((verdict) => {
    const { name, firstTick, lastTick } = verdict.file;
    const cells = [basename(name), verdict.mode, firstTick, lastTick, verdict.ticks];
    return [...cells.map(String), resultOf(verdict, verdict.differentTick)];
  });
  return formatTable([['file', 'mode', 'from', 'to', 'ticks', 'result'], ...rows]);
}

function resultOf({ file, problem }: Verdict | RoomVerdict, differentTick: number | undefined): string {
  if (differentTick !== undefined) return `differs at tick ${differentTick}`;
  if (problem !== undefined) return 'failed';
  if (!file.head) return 'cut short before its first keyframe';
  return file.isClosed ? 'matches' : 'matches, up to where it is cut short';
}

function differenceHeadline({ region, tick, entity }: Difference): string {
  const place = `region ${region} first differs at tick ${tick}`;
  if (!entity) return place;
  const account = entity.account === undefined ? [] : `account ${JSON.stringify(entity.account)}`;
  const notes = [entity.kind ?? [], account].flat();
  return `${place}, in entity ${entity.id}${notes.length > 0 ? ` (${notes.join(', ')})` : ''}`;
}

export function differenceText(difference: Difference): string {
  const { what, recorded, replayed, entities } = difference;
  return [
    `${differenceHeadline(difference)}: ${what}`,
    `  recorded  ${recorded}`,
    `  replayed  ${replayed}`,
    ...(entities > 1 ? [`  ${entities} entities differ in that tick`] : []),
  ]
    .map((line) => `${escapeControls(line)}\n`)
    .join('');
}
