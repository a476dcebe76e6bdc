// What `backup` and `restore` show.
import type { BackupSummary, JobOptions } from '@fraynet/store';
import { escapeControls } from '@fraynet/telemetry/adapters';
import type { Terminal } from '../output/terminal.ts';

/** Rewrites the progress line only when its text changes. */
export function progressOn(terminal: Terminal): JobOptions['onProgress'] {
  let shown = '';
  return (stage, share) => {
    const text = `${stage}: ${Math.floor(100 * share)}%`;
    if (text !== shown || !terminal.isTTY) terminal.progress((shown = text));
  };
}

export function describeBackup({ game = '', takenAt, entries }: BackupSummary): string {
  const world = game === '' ? 'the world' : `the world of ${JSON.stringify(game)}`;
  return escapeControls(`${world} as it was at ${takenAt} (${entries.toLocaleString('en-US')} entries)`);
}
