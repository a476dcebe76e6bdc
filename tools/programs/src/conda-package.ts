import { execFile } from 'node:child_process';
import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';

const TIMEOUT_MS = 300_000;

/** Installs a package of conda-forge in `workDir`, without root. Resolves to the path of its program `name`. */
export async function unpackCondaPackage(
  packageName: string,
  name: string,
  workDir: string,
  env: NodeJS.ProcessEnv,
): Promise<string> {
  const prefix = join(workDir, 'env');
  const where = ['--root-prefix', join(workDir, 'root'), '--prefix', prefix];
  const what = ['--override-channels', '--channel', 'conda-forge', '--no-deps', packageName];
  // Its cache goes in the work folder too, and so is removed with it.
  const own = { XDG_CACHE_HOME: join(workDir, 'cache') };
  await promisify(execFile)('micromamba', ['create', '--yes', '--quiet', ...where, ...what], {
    env: { ...env, ...own },
    timeout: TIMEOUT_MS,
  });
  return realpath(join(prefix, 'bin', name));
}
