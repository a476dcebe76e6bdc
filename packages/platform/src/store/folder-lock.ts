import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { errorCode, errorMessage } from '../error-message.ts';
import { processStat } from '../process-stat.ts';

/** A claim is an empty file named for its process: the pid, then the start time, as pids are reused. */
const CLAIM_NAME = /^lock\.(\d+)\.(\d+)$/;

/**
 * Creates a folder and takes it for this process alone. Resolves to the way to release it.
 *
 * Each contender leaves its claim and only then looks for others', so two can never both miss each other. A single
 * lock file would not do: two processes could both replace that of a killed one.
 */
export async function lockFolder(dir: string): Promise<() => Promise<void>> {
  const inUse = (pid: number): Error =>
    new Error(`${dir} is in use by process ${pid}; stop it, or choose another --data`);
  const ownClaim = `lock.${process.pid}.${processStat(process.pid)?.startTicks ?? 0}`;
  const remove = (claim: string): Promise<void> => rm(join(dir, claim), { force: true });

  await mkdir(dir, { recursive: true, mode: 0o700 }).catch((error: unknown) => {
    throw unusable(dir, error);
  });
  await writeFile(join(dir, ownClaim), '', { flag: 'wx' }).catch((error: unknown) => {
    throw errorCode(error) === 'EEXIST' ? inUse(process.pid) : unusable(dir, error);
  });

  for (const name of await readdir(dir)) {
    const claim = CLAIM_NAME.exec(name);
    if (claim === null || name === ownClaim) continue;
    const [, pid, startTicks] = claim.map(Number);
    if (isAlive(pid, startTicks)) {
      await remove(ownClaim);
      throw inUse(pid);
    }
    await remove(name);
  }
  return () => remove(ownClaim);
}

function unusable(dir: string, cause: unknown): Error {
  return new Error(`cannot keep data in ${dir} (${errorMessage(cause)}); choose another --data`, { cause });
}

function isAlive(pid: number, startTicks: number): boolean {
  const stat = processStat(pid);
  if (stat !== undefined) return !stat.ended && stat.startTicks === startTicks;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}
