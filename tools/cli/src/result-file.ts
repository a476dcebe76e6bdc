import { access, chmod, constants, mkdir, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { fileProblem } from './text-file.ts';

/** Writes a file that the user asked for, and any folders on the way to it. */
export function writeResultFile(path: string, contents: string | Uint8Array, mode?: number): Promise<void> {
  return inFolderOf(path, async () => {
    // A file that exists would keep the mode that it has. A device or a pipe must.
    if (mode !== undefined && (await stat(path).catch(() => undefined))?.isFile()) await chmod(path, mode);
    await writeFile(path, contents, { mode });
  });
}

/** Throws if such a file could not be written. It makes the folders, and leaves the file as it is. */
export function checkResultFile(path: string): Promise<void> {
  return inFolderOf(path, async () => {
    const stats = await stat(path).catch(() => undefined);
    if (stats?.isDirectory()) throw new Error('it is a folder');
    await access(stats ? path : dirname(path), constants.W_OK);
  });
}

async function inFolderOf(path: string, use: () => Promise<void>): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await use();
  } catch (error) {
    throw new Error(`cannot write ${path}: ${fileProblem(error)}`, { cause: error });
  }
}
