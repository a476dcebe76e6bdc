import { closeSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ReplayError, ReplayFile } from '@fraynet/replay';
import { fileProblem } from '../text-file.ts';
import { REPLAY_EXTENSION } from './replay-folder.ts';

export interface OpenReplays {
  readonly files: ReplayFile[];
  /** A sentence for each path that could not be opened. */
  readonly problems: string[];
}

/** Each path is a file, or a folder of them. A file that is still being written is read as far as it has got. */
export function openReplays(paths: readonly string[]): OpenReplays {
  const files: ReplayFile[] = [];
  const problems: string[] = [];
  const seen = new Set<string>();
  const attempt = (path: string, work: () => void): void => {
    try {
      work();
    } catch (error) {
      problems.push(`${path} ${error instanceof ReplayError ? error.message : unreadable(error).message}`);
    }
  };
  const add = (path: string): void => {
    if (seen.has(resolve(path))) return;
    seen.add(resolve(path));
    attempt(path, () => files.push(openFile(path)));
  };
  for (const path of paths) attempt(path, () => pathsAt(path).forEach(add));
  return { files, problems };
}

function pathsAt(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path).filter((name) => name.endsWith(REPLAY_EXTENSION));
  if (names.length === 0) throw new ReplayError(`has no ${REPLAY_EXTENSION} files`);
  return names.sort().map((name) => join(path, name));
}

function openFile(path: string): ReplayFile {
  const stats = statSync(path);
  if (!stats.isFile()) throw new ReplayError('is not a regular file');
  const { size: length } = stats;
  // Opened for each read, since a folder may have more files than a process may hold open.
  const read = (at: number, count: number): Uint8Array => {
    const bytes = new Uint8Array(Math.max(0, Math.min(count, length - at)));
    let descriptor: number | undefined;
    try {
      descriptor = openSync(path, 'r');
      return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, at));
    } catch (error) {
      throw unreadable(error);
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  };
  return new ReplayFile(path, { length, read });
}

function unreadable(cause: unknown): ReplayError {
  return new ReplayError(`cannot be read: ${fileProblem(cause)}`, { cause });
}
