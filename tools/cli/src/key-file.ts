import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { errorCode } from '@fraynet/telemetry';
import { KEY_BYTES, parsePrivateKey } from '@fraynet/transport';
import { fileProblem, readTextFile } from './text-file.ts';
import { UsageError } from './usage-error.ts';

export function newKeyText(): string {
  return `${randomBytes(KEY_BYTES).toString('hex')}\n`;
}

/** Never overwrites, as every token of the old key would die with it. */
export async function createKeyFile(path: string): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await writeFile(path, newKeyText(), { flag: 'wx', mode: 0o600, flush: true });
  } catch (error) {
    const advice = errorCode(error) === 'EEXIST' && existsSync(path) ? ', and a key is never overwritten' : '';
    throw new Error(`cannot write the key file ${path}: ${fileProblem(error)}${advice}`, { cause: error });
  }
}

export async function readKeyFile(path: string | undefined): Promise<Uint8Array> {
  if (path === undefined) {
    throw new UsageError('--key-file is required, as no key is built in; make one with `fraynet key FILE`');
  }
  return parsePrivateKey(await readTextFile(path, 'key file'), `the key file ${path}`);
}

/** The key file of a local run: the one given, or else one that is made once and kept with the data. */
export async function localKeyFile({ keyFile, data }: { keyFile?: string; data: string }): Promise<string> {
  if (keyFile !== undefined) return keyFile;
  const path = join(data, 'private.key');
  if (!existsSync(path)) await createKeyFile(path);
  return path;
}
