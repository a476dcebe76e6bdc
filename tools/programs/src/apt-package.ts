import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';

const run = promisify(execFile);

const STEP_TIMEOUT_MS = 180_000;

/** Unpacks a package in `workDir`, without root and changing nothing else. Resolves to the path of its program `name`. */
export async function unpackAptPackage(
  packageName: string,
  name: string,
  workDir: string,
  env: NodeJS.ProcessEnv,
): Promise<string> {
  const options = { cwd: workDir, env, timeout: STEP_TIMEOUT_MS };
  const aptGet = (...args: string[]): Promise<unknown> => run('apt-get', ['-qq', ...args], options);

  await aptGet('download', packageName).catch(async () => {
    await aptGet(...(await ownAptLists(workDir, env)), 'download', packageName);
  });

  const archive = (await readdir(workDir)).find((file) => file.endsWith('.deb'));
  if (archive === undefined) throw new Error('apt-get downloaded no package');
  await run('dpkg', ['-x', archive, 'unpacked'], options);
  const program = ['sbin', 'bin'].map((dir) => join(workDir, 'unpacked', 'usr', dir, name)).find(existsSync);
  if (program === undefined) throw new Error(`${archive} holds no ${name}`);
  return program;
}

/**
 * Fetches package lists into `workDir`, and resolves to the flags that make apt-get use them. The machine's own may be
 * empty or stale, and only root can refresh those.
 */
export async function ownAptLists(workDir: string, env: NodeJS.ProcessEnv): Promise<string[]> {
  await mkdir(join(workDir, 'lists', 'partial'), { recursive: true });
  await mkdir(join(workDir, 'cache', 'archives', 'partial'), { recursive: true });
  const flags = ['-o', `Dir::State::Lists=${join(workDir, 'lists')}`, '-o', `Dir::Cache=${join(workDir, 'cache')}`];
  // One broken source fails the update, though the others may have what is needed.
  await run('apt-get', ['-qq', ...flags, 'update'], { cwd: workDir, env, timeout: STEP_TIMEOUT_MS }).catch(
    () => undefined,
  );
  return flags;
}
