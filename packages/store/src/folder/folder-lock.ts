// Keeps a folder for one process. Each contender leaves a claim there and only then looks for others', so two can never
// both miss each other. A single lock file would not do: two processes could both replace that of a killed one.
//
// A claim is a listening Unix socket. The kernel says whether its process lives, to any container that has the folder, and
// after a kill or a reboot nobody answers. Where a folder cannot hold a socket, as on Windows, the claim is an empty file,
// and counts for as long as the process that it names can be seen.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { lstat, mkdir, mkdtemp, open, readdir, rm, symlink, writeFile } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { join, resolve } from 'node:path';
import { errorCode, errorMessage } from '@fraynet/telemetry';
import { processStat } from '@fraynet/telemetry/adapters';

/** A claim is named for its process: the pid, then the start time, as pids are reused. */
const CLAIM_NAME = /^lock\.(\d+)\.(\d+)$/;

/** A socket's path is cut off at about 104 bytes, and the claim's name takes up to 32 of them. */
const MAX_FOLDER_BYTES = 70;

type Undo = () => Promise<void>;

/** Creates a folder and takes it for this process alone. Resolves to the way to release it. */
export async function lockFolder(dir: string): Promise<Undo> {
  const unusable = (cause: unknown): never => {
    throw new Error(`cannot keep data in ${dir} (${errorMessage(cause)}); choose another --data`, { cause });
  };
  await mkdir(dir, { recursive: true, mode: 0o700 }).catch(unusable);
  const folder = await shortPathTo(dir).catch(unusable);
  const ownName = `lock.${process.pid}.${processStat(process.pid)?.startTicks ?? 0}`;
  const ownPath = join(folder.path, ownName);
  let withdraw: Undo | undefined;
  let releasing: Promise<void> | undefined;
  const release = (): Promise<void> => (releasing ??= Promise.resolve(withdraw?.()).finally(folder.close));

  async function removeIfDead(name: string): Promise<void> {
    const [, pid, startTicks] = CLAIM_NAME.exec(name)?.map(Number) ?? [];
    const path = join(folder.path, name);
    const claim = await lstat(path).catch(() => undefined);
    if (claim === undefined) return;
    const isSeen = isAlive(pid, startTicks);
    if (!(claim.isSocket() ? await isListening(path) : isSeen)) return rm(path, { force: true });
    const where = isSeen ? '' : ' of another container';
    throw new Error(`${dir} is in use by process ${pid}${where}; stop it, or choose another --data`);
  }

  try {
    // A process of another container, or of an earlier boot, can have the same name.
    await removeIfDead(ownName);
    withdraw = await leaveClaim(ownPath).catch(unusable);
    for (const name of await readdir(dir)) if (CLAIM_NAME.test(name) && name !== ownName) await removeIfDead(name);
    // A contender that looked before this socket listened has taken it for a dead one.
    if (withdraw && existsSync(ownPath)) return release;
    throw new Error(`${dir} is in use by a process that is starting; stop it, or choose another --data`);
  } catch (error) {
    await release();
    throw error;
  }
}

/** Resolves to the way to withdraw it, or to undefined if there is one of that name. */
async function leaveClaim(path: string): Promise<Undo | undefined> {
  if (process.platform !== 'win32') {
    const server = createServer((socket) => socket.destroy()).unref();
    try {
      // Any user who can reach the folder must be able to ask.
      await once(server.listen({ path, writableAll: true }), 'listening');
      // A question that cannot be accepted, for lack of descriptors, has had its answer from the kernel already.
      server.on('error', () => undefined);
      // Closing removes the socket's file.
      return () => new Promise((resolve) => server.close(() => resolve()));
    } catch {
      // Either the file system has no sockets, or the file below fails for the same reason.
    }
  }
  try {
    await writeFile(path, '', { flag: 'wx' });
    return () => rm(path, { force: true });
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return undefined;
    throw error;
  }
}

/** Any doubt, such as the full backlog of a paused process, counts as yes. */
async function isListening(path: string): Promise<boolean> {
  const socket = connect(path);
  try {
    await once(socket, 'connect');
    return true;
  } catch (error) {
    return errorCode(error) !== 'ECONNREFUSED' && errorCode(error) !== 'ENOENT';
  } finally {
    socket.destroy();
  }
}

/** A path to the folder that leaves room for a socket's name. It works until it is closed. */
async function shortPathTo(dir: string): Promise<{ readonly path: string; readonly close: Undo }> {
  if (process.platform !== 'win32' && existsSync('/proc/self/fd')) {
    const handle = await open(dir, 'r');
    return { path: `/proc/self/fd/${handle.fd}`, close: () => handle.close() };
  }
  const path = resolve(dir);
  if (process.platform === 'win32' || Buffer.byteLength(path) <= MAX_FOLDER_BYTES)
    return { path, close: () => Promise.resolve() };
  const links = await mkdtemp('/tmp/fraynet-');
  await symlink(path, join(links, 'data'));
  return { path: join(links, 'data'), close: () => rm(links, { recursive: true, force: true }) };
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
