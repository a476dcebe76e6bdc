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
  // Its cache and its list of environments go in the work folder too, so that it leaves nothing in a home folder.
  const own = { XDG_CACHE_HOME: join(workDir, 'cache'), MAMBA_REGISTER_ENVS: 'false' };
  await promisify(execFile)('micromamba', ['create', '--yes', '--quiet', ...where, ...what], {
    env: { ...env, ...own },
    timeout: TIMEOUT_MS,
  });
  return realpath(join(prefix, 'bin', name));
}
