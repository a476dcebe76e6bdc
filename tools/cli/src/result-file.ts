import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { fileProblem } from './text-file.ts';

/** Writes a file that the user asked for, and any folders on the way to it. */
export async function writeResultFile(path: string, contents: string | Uint8Array, mode?: number): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, contents, { mode });
  } catch (error) {
    throw new Error(`cannot write ${path}: ${fileProblem(error)}`, { cause: error });
  }
}
