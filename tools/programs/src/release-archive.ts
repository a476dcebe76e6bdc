import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { fileOf, variableOf, type Program } from './program.ts';

const DOWNLOAD_TIMEOUT_MS = 180_000;

/** Unpacks the makers' release in `workDir` if it matches their published checksum. Resolves to the program's path. */
export async function unpackReleaseArchive(program: Program, workDir: string, env: NodeJS.ProcessEnv): Promise<string> {
  const { file, sums: sumsFile, folder } = program.release;
  const baseUrl = env[`${variableOf(program)}_MIRROR`] ?? program.release.baseUrl;
  const archiveName = basename(file);

  const sums = (await download(baseUrl, sumsFile)).toString().split('\n');
  const published = sums.map((line) => line.trim().split(/\s+\*?/)).find(([, name]) => name === archiveName)?.[0];
  if (published === undefined) throw new Error(`the release has no ${archiveName}`);
  const archive = await download(baseUrl, file);
  if (createHash('sha256').update(archive).digest('hex') !== published) {
    throw new Error(`${archiveName} does not match its published checksum`);
  }

  await writeFile(join(workDir, archiveName), archive, { mode: 0o755 });
  if (folder === undefined) return join(workDir, archiveName);
  await promisify(execFile)('tar', ['--no-same-owner', '-xf', archiveName], { cwd: workDir });
  return join(workDir, folder, fileOf(program));
}

async function download(baseUrl: string, file: string): Promise<Buffer> {
  const response = await fetch(`${baseUrl}/${file}`, { signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) });
  if (!response.ok) throw new Error(`the download of ${basename(file)} was answered with status ${response.status}`);
  return Buffer.from(await response.arrayBuffer());
}
