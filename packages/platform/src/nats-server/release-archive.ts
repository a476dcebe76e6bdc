import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';

const VERSION = 'v2.10.29';
const RELEASES_URL = 'https://github.com/nats-io/nats-server/releases/download';
const DOWNLOAD_TIMEOUT_MS = 180_000;

const WINDOWS = process.platform === 'win32';
const GO_ARCHITECTURES: Partial<Record<string, string>> = { x64: 'amd64', ia32: '386', arm: 'arm7', ppc64: 'ppc64le' };

export const PROGRAM_FILE = WINDOWS ? 'nats-server.exe' : 'nats-server';

/** The name of this machine's archive, without its extension, and of the folder inside it. */
export const RELEASE_NAME = [
  'nats-server',
  VERSION,
  WINDOWS ? 'windows' : process.platform,
  GO_ARCHITECTURES[process.arch] ?? process.arch,
].join('-');

/** Unpacks the makers' release in `workDir` if it matches their published checksum. Resolves to the program's path. */
export async function unpackReleaseArchive(workDir: string, env: NodeJS.ProcessEnv): Promise<string> {
  const releaseUrl = `${env.FRAYNET_NATS_SERVER_MIRROR ?? RELEASES_URL}/${VERSION}`;
  const archiveName = `${RELEASE_NAME}.${WINDOWS ? 'zip' : 'tar.gz'}`;

  const sums = (await download(releaseUrl, 'SHA256SUMS')).toString().split('\n');
  const published = sums.map((line) => line.trim().split(/\s+\*?/)).find(([, name]) => name === archiveName)?.[0];
  if (published === undefined) throw new Error(`the release has no ${archiveName}`);
  const archive = await download(releaseUrl, archiveName);
  if (createHash('sha256').update(archive).digest('hex') !== published) {
    throw new Error(`${archiveName} does not match its published checksum`);
  }

  await writeFile(join(workDir, archiveName), archive);
  await promisify(execFile)('tar', ['--no-same-owner', '-xf', archiveName], { cwd: workDir });
  return join(workDir, RELEASE_NAME, PROGRAM_FILE);
}

async function download(releaseUrl: string, name: string): Promise<Buffer> {
  const response = await fetch(`${releaseUrl}/${name}`, { signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) });
  if (!response.ok) throw new Error(`the download of ${name} was answered with status ${response.status}`);
  return Buffer.from(await response.arrayBuffer());
}
