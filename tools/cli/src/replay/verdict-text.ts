import { basename } from 'node:path';
import { escapeControls } from '@fraynet/telemetry/adapters';
import { formatTable } from '@fraynet/text';
import type { Difference, Verdict } from '@fraynet/zone';
import type { RoomVerdict } from './verify-rooms.ts';

/** A row for each file. */
export function verdictTable(verdicts: readonly Verdict[]): string {
  const rows = verdicts.map((verdict) => {
    const { name, head, firstTick, lastTick, bytes } = verdict.file;
    const place = head ? [head.region, head.epoch, firstTick, lastTick].map(String) : ['-', '-', '-', '-'];
    return [
      escapeControls(basename(name)),
      ...place,
      (bytes / 1e6).toFixed(2),
      String(verdict.ticks),
      resultOf(verdict, verdict.difference?.tick),
    ];
  });
  return formatTable([['file', 'region', 'epoch', 'from', 'to', 'MB', 'ticks', 'result'], ...rows]);
}

export function roomTable(verdicts: readonly RoomVerdict[]): string {
  const rows = verdicts.map((verdict) => {
    const { name, firstTick, lastTick } = verdict.file;
    const cells = [basename(name), verdict.mode, firstTick, lastTick, verdict.ticks];
    return [...cells.map((cell) => escapeControls(String(cell))), resultOf(verdict, verdict.differentTick)];
  });
  return formatTable([['file', 'mode', 'from', 'to', 'ticks', 'result'], ...rows]);
}

function resultOf({ file, problem }: Verdict | RoomVerdict, differentTick: number | undefined): string {
  if (differentTick !== undefined) return `differs at tick ${differentTick}`;
  if (problem !== undefined) return 'failed';
  if (!file.head) return 'cut short before its first keyframe';
  return file.isClosed ? 'matches' : 'matches, up to where it is cut short';
}

export function differenceHeadline({ region, tick, entity }: Difference): string {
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
