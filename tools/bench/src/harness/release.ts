// The released commit as a baseline: taken from this checkout's history, and built by its own scripts.
import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, symlink } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import { promisify } from 'node:util';
import { errorMessage } from '@fraynet/telemetry';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { loadUdpPath } from '@fraynet/udp';

export const RELEASE_COMMIT = '2c6618f4170d3624d484a7d3e9eab153727292e7';
/** This only ends a step that hangs. */
const STEP_LIMIT_MS = 120_000;
/** The one development dependency that the bundle is made with. */
const BUNDLER = 'node_modules/rolldown';

/** An entry of package-lock.json. One with `link` is a package of the workspace, in the folder `resolved`. */
interface LockedPackage {
  readonly version?: string;
  readonly resolved?: string;
  readonly link?: boolean;
  readonly dev?: boolean;
  readonly optional?: boolean;
  readonly devOptional?: boolean;
}

/**
 * Builds the release in the checkout's `build` folder, unless it is there already, and resolves to its root. It uses no
 * network: the release lies inside the checkout, so Node finds the checkout's third-party packages for it.
 */
export async function buildRelease(checkout = packageRoot(), commit = RELEASE_COMMIT): Promise<string> {
  const name = commit.slice(0, 7);
  const root = join(checkout, 'build', `release-${name}`);
  if (!existsSync(root)) {
    await checkHistory(checkout, commit);
    await extract(checkout, commit, root);
  }
  checkPackages(checkout, root);
  try {
    // Both sides must use the same UDP path, or the comparison would be of those.
    if (loadUdpPath('auto').name === 'native')
      await run(root, process.execPath, 'scripts/build-addon.mjs', '--required');
    await run(root, process.execPath, 'scripts/build.mjs');
  } catch (error) {
    throw new Error(`cannot build the release ${name} in ${root}: ${errorMessage(error)}`, { cause: error });
  }
  return root;
}

/** A game that comes with Fraynet is taken from the release too, since today's may use what the release lacks. */
export function gameForRelease(game: string, root: string, checkout = packageRoot()): string {
  const path = relative(checkout, resolve(game));
  return !path.startsWith('..') && existsSync(join(root, path)) ? join(root, path) : game;
}

function run(cwd: string, program: string, ...args: string[]): Promise<unknown> {
  return promisify(execFile)(program, args, { cwd, timeout: STEP_LIMIT_MS });
}

async function checkHistory(checkout: string, commit: string): Promise<void> {
  const need = `the release is built from commit ${commit.slice(0, 7)} of Fraynet's history`;
  // Git would otherwise look in the folders above, and find the repository of a studio that has installed the package.
  if (!existsSync(join(checkout, '.git')))
    throw new Error(`${need}, and ${checkout} is not a git checkout; clone the repository, and run this there`);
  try {
    await run(checkout, 'git', 'cat-file', '-e', `${commit}^{commit}`);
  } catch (error) {
    const problem =
      (error as NodeJS.ErrnoException).code === 'ENOENT'
        ? 'git is not installed; install it'
        : `git does not find that in ${checkout}; if the clone is shallow, run \`git fetch --unshallow\``;
    throw new Error(`${need}, and ${problem}`, { cause: error });
  }
}

/** The folder is renamed into place, so that one which exists is whole. */
async function extract(checkout: string, commit: string, root: string): Promise<void> {
  await mkdir(dirname(root), { recursive: true });
  const draft = await mkdtemp(`${root}.draft-`);
  try {
    const archive = join(draft, 'source.tar');
    await run(checkout, 'git', 'archive', '--output', archive, commit);
    await run(draft, 'tar', '-xf', archive);
    await rm(archive);
    // Without links of its own, the release's packages would import the checkout's present source.
    for (const [path, { link, resolved = '' }] of lockedPackages(draft)) {
      if (!link) continue;
      await mkdir(dirname(join(draft, path)), { recursive: true });
      await symlink(relative(dirname(path), resolved), join(draft, path));
    }
    await rename(draft, root);
  } catch (error) {
    // Another benchmark may have been quicker.
    if (!existsSync(root)) throw error;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

function lockedPackages(root: string): [path: string, locked: LockedPackage][] {
  const lock = JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8')) as {
    packages: Record<string, LockedPackage>;
  };
  return Object.entries(lock.packages).filter(([path]) => path.startsWith('node_modules/'));
}

/** With other versions of the packages that it runs on, it would not be the release. */
function checkPackages(checkout: string, root: string): void {
  for (const [path, { version, link, dev, optional, devOptional }] of lockedPackages(root)) {
    if (link || ((dev ?? devOptional) && path !== BUNDLER)) continue;
    const file = [root, checkout].map((dir) => join(dir, path, 'package.json')).find((one) => existsSync(one));
    const found = file && (JSON.parse(readFileSync(file, 'utf8')) as LockedPackage).version;
    if (found === version || (found === undefined && optional)) continue;
    throw new Error(
      `the release needs ${path} at ${version ?? 'any version'}, and this checkout has ${found ?? 'none'}; ` +
        `give the release packages of its own with \`npm ci --include=dev --ignore-scripts\` in ${root}`,
    );
  }
}
