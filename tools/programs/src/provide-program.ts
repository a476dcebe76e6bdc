import { accessSync, constants, statSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { delimiter, dirname, join, resolve } from 'node:path';
import { errorMessage, type Log } from '@fraynet/telemetry';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { unpackAptPackage } from './apt-package.ts';
import { unpackCondaPackage } from './conda-package.ts';
import { fileOf, variableOf, type Program } from './program.ts';
import { unpackReleaseArchive } from './release-archive.ts';

export interface ProvideOptions {
  readonly log?: Log;
  readonly env?: NodeJS.ProcessEnv;
  /** Where else to look. Debian installs to /usr/sbin, which is on root's PATH alone. */
  readonly systemDirs?: readonly string[];
  readonly toolsDir?: string;
}

/** The path of a program: from its variable, or the machine's own, or else a copy put in the tools folder. */
export async function provideProgram(program: Program, options: ProvideOptions = {}): Promise<string> {
  const { log, env = process.env, systemDirs = ['/usr/sbin'], toolsDir = join(packageRoot(), '.tools') } = options;
  const { name } = program;
  const variable = variableOf(program);
  const setting = env[variable] ?? '';
  if (setting !== '') {
    if (isProgram(setting)) return resolve(setting);
    throw new Error(`${variable} is ${setting}, which is not a program; give the path of ${name}`);
  }

  const dirs = [...(env.PATH ?? '').split(delimiter).filter(Boolean), ...systemDirs, toolsDir];
  const found = dirs.map((dir) => resolve(dir, fileOf(program))).find(isProgram);
  if (found !== undefined) return found;

  const failures: string[] = [];
  for (const [source, unpack] of sourcesOf(program, env)) {
    log?.info({ program: name, source, into: toolsDir }, 'a program is not installed; fetching it');
    try {
      return await install(join(toolsDir, fileOf(program)), unpack);
    } catch (error) {
      failures.push(`${source}: ${errorMessage(error).trim().split('\n').at(-1) ?? ''}`);
    }
  }
  throw new Error(
    `${name} is not installed, and could not be fetched (${failures.join('; ')}). ` +
      `Install ${program.advice}, or set ${variable} to its path`,
  );
}

/** Puts the program in a work folder, and resolves to its path there. */
type Unpack = (workDir: string) => Promise<string>;

function sourcesOf(program: Program, env: NodeJS.ProcessEnv): Map<string, Unpack> {
  const { name, aptPackage, condaPackage } = program;
  const sources = new Map<string, Unpack>();
  if (aptPackage !== undefined) sources.set('apt', (dir) => unpackAptPackage(aptPackage, name, dir, env));
  if (condaPackage !== undefined) sources.set('micromamba', (dir) => unpackCondaPackage(condaPackage, name, dir, env));
  return sources.set('the release archive', (dir) => unpackReleaseArchive(program, dir, env));
}

/** The program appears by a rename, so processes that install it at the same time never see half of one. */
export async function install(path: string, unpack: Unpack): Promise<string> {
  await mkdir(dirname(path), { recursive: true });
  const workDir = await mkdtemp(join(dirname(path), 'fetch-'));
  try {
    await rename(await unpack(workDir), path);
    return path;
  } finally {
    await rm(workDir, { recursive: true, force: true });
  }
}

export function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
