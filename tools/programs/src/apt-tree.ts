import { execFile } from 'node:child_process';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ownAptLists } from './apt-package.ts';

const run = promisify(execFile);

const STEP_TIMEOUT_MS = 300_000;

/**
 * Unpacks packages in `workDir`, with those of their dependencies that this machine lacks. It needs no root, and
 * changes nothing else. Resolves to the folder that stands for `/`.
 */
export async function unpackAptTree(
  packageNames: readonly string[],
  workDir: string,
  env: NodeJS.ProcessEnv,
): Promise<string> {
  const options = { cwd: workDir, env: { ...env, LC_ALL: 'C' }, timeout: STEP_TIMEOUT_MS };
  const lists = await ownAptLists(workDir, env);
  const aptGet = (...args: string[]): Promise<{ stdout: string }> => run('apt-get', [...lists, ...args], options);

  const plan = await aptGet('--simulate', '--no-install-recommends', 'install', ...packageNames);
  const missing = [...plan.stdout.matchAll(/^Inst (\S+)/gm)].map(([, name]) => name);
  await aptGet('-qq', 'download', ...new Set([...packageNames, ...missing]));
  for (const file of await readdir(workDir))
    if (file.endsWith('.deb')) await run('dpkg', ['-x', file, 'root'], options);
  return join(workDir, 'root');
}
