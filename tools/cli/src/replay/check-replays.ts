import { setImmediate as turn } from 'node:timers/promises';
import type { ReplayFile } from '@fraynet/replay';
import type { Rollback } from '@fraynet/rooms/rollback';
import { escapeControls } from '@fraynet/telemetry/adapters';
import { verify, type ReplayContext } from '@fraynet/zone';
import type { Terminal } from '../output/terminal.ts';
import type { OpenReplays } from './open-replays.ts';
import { differenceHeadline, differenceText, roomTable, verdictTable } from './verdict-text.ts';
import { verifyRooms } from './verify-rooms.ts';

/** How often it lets a signal in, and shows how far it is. */
const BREATH_MS = 100;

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
  for (const failure of failures) terminal.write(`${escapeControls(failure)}\n`);
  if (last !== undefined) throw new Error(last);
  const [playerTicks, commands] = [counters.total('player_ticks'), counters.total('commands')];
  const counts = regionTicks > 0 ? `: ${playerTicks} player steps, ${commands} commands` : '';
  terminal.print(`\nall ${ticks} ticks match their checksums${counts}\n`);
}

async function finish<Verdicts>(
  work: Generator<{ file: ReplayFile }, Verdicts>,
  checking: Checking,
): Promise<Verdicts> {
  for (let breathMs = performance.now() + BREATH_MS, ticks = 1; ; ticks++) {
    const next = work.next();
    if (next.done) {
      checking.terminal.endProgress();
      return next.value;
    }
    if (performance.now() < breathMs) continue;
    checking.terminal.progress(`replaying: ${ticks} ticks, now in ${next.value.file.name}`);
    await turn();
    if (checking.signal.aborted) throw new Error(`stopped after ${ticks} ticks, before the end`);
    breathMs = performance.now() + BREATH_MS;
  }
}
