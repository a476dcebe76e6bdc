import { spawn, type ChildProcess } from 'node:child_process';
import type { Duplex } from 'node:stream';

// The shell becomes the program, after starting a watcher on descriptor 3. A line there dismisses the watcher. The
// end of the pipe without one means that the parent has died, even by SIGKILL. A paused program must go on to exit.
const TETHER = '(read -r _ <&3 || { kill $$; kill -CONT $$; }) >/dev/null 2>&1 & exec "$0" "$@" 3<&-';

/** Starts a program that does not outlive this process, with its standard error piped. */
export function spawnTethered(program: string, args: readonly string[]): ChildProcess {
  // On Windows, Node puts its children in a job that ends with it.
  if (process.platform === 'win32') return spawn(program, args, { stdio: ['ignore', 'ignore', 'pipe'] });

  // Detached, so that Ctrl-C reaches only the parent, which stops its children in order.
  const child = spawn('/bin/sh', ['-c', TETHER, program, ...args], {
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
    detached: true,
  });
  const tether = child.stdio[3] as Duplex;
  tether.on('error', () => undefined).resume();
  child.once('exit', () => tether.end('\n'));
  return child;
}
