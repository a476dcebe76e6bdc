import { accessSync, constants, statSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { delimiter, join, resolve } from 'node:path';
import { errorMessage } from '../error-message.ts';
import { packageRoot } from '../package-root.ts';
import type { Log } from '../ports.ts';
import { unpackAptPackage } from './apt-package.ts';
import { PROGRAM_FILE, unpackReleaseArchive } from './release-archive.ts';

const SOURCES = { apt: unpackAptPackage, 'the release archive': unpackReleaseArchive };

export interface ProvideOptions {
  readonly log?: Log;
  readonly env?: NodeJS.ProcessEnv;
  /** Where else to look. Debian installs to /usr/sbin, which is on root's PATH alone. */
  readonly systemDirs?: readonly string[];
  readonly toolsDir?: string;
}

/** The path of nats-server: from FRAYNET_NATS_SERVER, or the machine's own, or else a copy put in the tools folder. */
export async function provideNatsServer(options: ProvideOptions = {}): Promise<string> {
  const { log, env = process.env, systemDirs = ['/usr/sbin'], toolsDir = join(packageRoot(), '.tools') } = options;
  const setting = env.FRAYNET_NATS_SERVER ?? '';
  if (setting !== '') {
    if (isProgram(setting)) return resolve(setting);
    throw new Error(`FRAYNET_NATS_SERVER is ${setting}, which is not a program; give the path of nats-server`);
  }

  const dirs = [...(env.PATH ?? '').split(delimiter).filter(Boolean), ...systemDirs, toolsDir];
  const found = dirs.map((dir) => resolve(dir, PROGRAM_FILE)).find(isProgram);
  if (found !== undefined) return found;

  const failures: string[] = [];
  for (const [source, unpack] of Object.entries(SOURCES)) {
    log?.info({ source, into: toolsDir }, 'nats-server is not installed; fetching it');
    try {
      return await install(toolsDir, (workDir) => unpack(workDir, env));
    } catch (error) {
      failures.push(`${source}: ${errorMessage(error).trim().split('\n').at(-1) ?? ''}`);
    }
  }
  throw new Error(
    `nats-server is not installed, and could not be fetched (${failures.join('; ')}). Install version 2.9 or later ` +
      '(`apt install nats-server`, `brew install nats-server`, or from nats.io), or set FRAYNET_NATS_SERVER to its path',
  );
}

/** The program appears by a rename, so processes that install it at the same time never see half of one. */
async function install(toolsDir: string, unpack: (workDir: string) => Promise<string>): Promise<string> {
  await mkdir(toolsDir, { recursive: true });
  const workDir = await mkdtemp(join(toolsDir, 'fetch-'));
  try {
    const program = join(toolsDir, PROGRAM_FILE);
    await rename(await unpack(workDir), program);
    return program;
  } finally {
    await rm(workDir, { recursive: true, force: true });
  }
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
