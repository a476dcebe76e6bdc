// Finds a program that Fraynet or its tests need: by its variable, then on the machine, and else by fetching it into the
// tools folder. Fetching needs no root, and changes nothing outside that folder.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { basename, delimiter, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { errorMessage, type Log } from '@fraynet/telemetry';
import { packageRoot } from '@fraynet/telemetry/adapters';

const STEP_TIMEOUT_MS = 300_000;
const WINDOWS = process.platform === 'win32';
const GO_ARCHITECTURES: Partial<Record<string, string>> = { x64: 'amd64', ia32: '386', arm: 'arm7', ppc64: 'ppc64le' };

/** This machine as the releases of Go programs name it, such as `linux-amd64`. */
export const GO_PLATFORM = `${WINDOWS ? 'windows' : process.platform}-${GO_ARCHITECTURES[process.arch] ?? process.arch}`;
export const ARCHIVE_EXTENSION = WINDOWS ? 'zip' : 'tar.gz';

/** A program, and the places that have it. They are tried in this order. */
export interface Program {
  readonly name: string;
  /** What to install by hand, as in "Install ...". */
  readonly advice: string;
  /** The names to look for on the machine, if it goes by several. */
  readonly aliases?: readonly string[];
  readonly aptPackage?: string;
  /** For a program of many files: packages to unpack in a folder, and files to add there. The file `run` starts it. */
  readonly aptFolder?: { readonly packages: readonly string[]; readonly files: Readonly<Record<string, string>> };
  readonly condaPackage?: string;
  readonly release?: Release;
}

/** The makers' own download for this machine, at a pinned version. */
interface Release {
  readonly baseUrl: string;
  /** Under the base: the download, and the list of SHA-256 sums that covers it. */
  readonly file: string;
  readonly sums: string;
  /** The folder of the archive that holds the program. Absent when the download is the program itself. */
  readonly folder?: string;
}

export interface ProvideOptions {
  readonly log?: Log;
  readonly env?: NodeJS.ProcessEnv;
  /** Where else to look. Debian installs to /usr/sbin, which is on root's PATH alone. */
  readonly systemDirs?: readonly string[];
  readonly toolsDir?: string;
}

/** A scratch folder to fetch into, and the environment of the commands that run there. */
interface Work {
  readonly dir: string;
  readonly env: NodeJS.ProcessEnv;
}

/** Resolves to the program's path. */
export async function provideProgram(program: Program, options: ProvideOptions = {}): Promise<string> {
  const { log, env = process.env, systemDirs = ['/usr/sbin'], toolsDir = join(packageRoot(), '.tools') } = options;
  const { name, aptPackage, aptFolder, condaPackage, release } = program;
  const variable = `FRAYNET_${name.toUpperCase().replaceAll('-', '_')}`;
  const setting = env[variable] ?? '';
  if (setting !== '') {
    if (isProgram(setting)) return resolve(setting);
    throw new Error(`${variable} is ${setting}, which is not a program; give the path of ${name}`);
  }

  const file = WINDOWS && !aptFolder ? `${name}.exe` : name;
  const fetched = resolve(toolsDir, file, aptFolder ? 'run' : '');
  const dirs = [...(env.PATH ?? '').split(delimiter).filter(Boolean), ...systemDirs];
  const installed = (program.aliases ?? [file]).flatMap((alias) => dirs.map((dir) => resolve(dir, alias)));
  const found = [...installed, fetched].find(isProgram);
  if (found !== undefined) return found;

  /** Each puts the program in the scratch folder, and resolves to its path there. */
  const sources = new Map<string, (work: Work) => Promise<string>>();
  if (aptPackage !== undefined) sources.set('apt', (work) => fromApt(work, aptPackage, name));
  if (aptFolder) sources.set('apt', (work) => folderFromApt(work, aptFolder));
  if (condaPackage !== undefined) sources.set('micromamba', (work) => fromConda(work, condaPackage, name));
  if (release) {
    const baseUrl = env[`${variable}_MIRROR`] ?? release.baseUrl;
    sources.set('the release archive', (work) => fromRelease(work, { ...release, baseUrl }, file));
  }

  const failures: string[] = [];
  for (const [source, unpack] of sources) {
    log?.info({ program: name, source, into: toolsDir }, 'a program is not installed; fetching it');
    let dir: string | undefined;
    try {
      await mkdir(toolsDir, { recursive: true });
      dir = await mkdtemp(join(toolsDir, 'fetch-'));
      // It appears by a rename, so processes that fetch it at the same time never see half of one.
      await rename(await unpack({ dir, env }), join(toolsDir, file));
    } catch (error) {
      failures.push(`${source}: ${errorMessage(error).trim().split('\n').at(-1) ?? ''}`);
    }
    if (dir !== undefined) await rm(dir, { recursive: true, force: true });
    // Even after a failure, as another process may have been quicker.
    if (isProgram(fetched)) return fetched;
  }
  throw new Error(
    `${name} is not installed, and could not be fetched (${failures.join('; ')}). ` +
      `Install ${program.advice}, or set ${variable} to its path`,
  );
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Resolves to what the command prints, which is in English. */
async function run({ dir, env }: Work, command: string, ...args: string[]): Promise<string> {
  const options = { cwd: dir, env: { ...env, LC_ALL: 'C' }, timeout: STEP_TIMEOUT_MS };
  return (await promisify(execFile)(command, args, options)).stdout;
}

async function fromApt(work: Work, packageName: string, name: string): Promise<string> {
  const download = (...flags: string[]): Promise<string> =>
    run(work, 'apt-get', '-qq', ...flags, 'download', packageName);
  await download().catch(async () => download(...(await ownAptLists(work))));
  const root = await unpackDebs(work);
  const program = ['sbin', 'bin'].map((dir) => join(root, 'usr', dir, name)).find(existsSync);
  if (program === undefined) throw new Error(`${packageName} holds no ${name}`);
  return program;
}

/** It also unpacks those of the packages' dependencies that this machine lacks. */
async function folderFromApt(work: Work, { packages, files }: NonNullable<Program['aptFolder']>): Promise<string> {
  const lists = await ownAptLists(work);
  const plan = await run(work, 'apt-get', ...lists, '--simulate', '--no-install-recommends', 'install', ...packages);
  const missing = [...plan.matchAll(/^Inst (\S+)/gm)].map(([, name]) => name);
  await run(work, 'apt-get', ...lists, '-qq', 'download', ...new Set([...packages, ...missing]));
  const root = await unpackDebs(work);
  for (const [name, text] of Object.entries(files)) await writeFile(join(root, name), text, { mode: 0o755 });
  return root;
}

/**
 * Fetches package lists, and resolves to the flags that make apt-get use them. The machine's own may be empty or stale,
 * and only root can refresh those.
 */
async function ownAptLists(work: Work): Promise<string[]> {
  const [lists, cache] = [join(work.dir, 'lists'), join(work.dir, 'cache')];
  for (const dir of [lists, join(cache, 'archives')]) await mkdir(join(dir, 'partial'), { recursive: true });
  const flags = ['-o', `Dir::State::Lists=${lists}`, '-o', `Dir::Cache=${cache}`];
  // One broken source fails the update, though the others may have what is needed.
  await run(work, 'apt-get', '-qq', ...flags, 'update').catch(() => undefined);
  return flags;
}

/** Resolves to the folder that stands for `/`. */
async function unpackDebs(work: Work): Promise<string> {
  const archives = (await readdir(work.dir)).filter((file) => file.endsWith('.deb'));
  if (archives.length === 0) throw new Error('apt-get downloaded no package');
  for (const archive of archives) await run(work, 'dpkg', '-x', archive, 'unpacked');
  return join(work.dir, 'unpacked');
}

async function fromConda({ dir, env }: Work, packageName: string, name: string): Promise<string> {
  const where = ['--root-prefix', join(dir, 'root'), '--prefix', join(dir, 'env')];
  const what = ['--override-channels', '--channel', 'conda-forge', '--no-deps', packageName];
  // Its cache goes in the scratch folder too, and so is removed with it.
  const work = { dir, env: { ...env, XDG_CACHE_HOME: join(dir, 'cache') } };
  await run(work, 'micromamba', 'create', '--yes', '--quiet', ...where, ...what);
  return realpath(join(dir, 'env', 'bin', name));
}

/** Refuses a download that does not match the makers' published checksum. */
async function fromRelease(
  { dir }: Work,
  { baseUrl, file, sums, folder }: Release,
  programFile: string,
): Promise<string> {
  const archiveName = basename(file);
  const lines = (await download(baseUrl, sums)).toString().split('\n');
  const published = lines.map((line) => line.trim().split(/\s+\*?/)).find(([, name]) => name === archiveName)?.[0];
  if (published === undefined) throw new Error(`the release has no ${archiveName}`);
  const archive = await download(baseUrl, file);
  if (createHash('sha256').update(archive).digest('hex') !== published)
    throw new Error(`${archiveName} does not match its published checksum`);

  await writeFile(join(dir, archiveName), archive, { mode: 0o755 });
  if (folder === undefined) return join(dir, archiveName);
  await run({ dir, env: process.env }, 'tar', '--no-same-owner', '-xf', archiveName);
  return join(dir, folder, programFile);
}

async function download(baseUrl: string, file: string): Promise<Buffer> {
  const response = await fetch(`${baseUrl}/${file}`, { signal: AbortSignal.timeout(STEP_TIMEOUT_MS) });
  if (!response.ok) throw new Error(`the download of ${basename(file)} was answered with status ${response.status}`);
  return Buffer.from(await response.arrayBuffer());
}
