import { spawn, type ChildProcess, type StdioOptions } from 'node:child_process';
import type { Duplex } from 'node:stream';

// The shell starts a watcher on descriptor 3, then becomes the program. A line there dismisses the watcher. The end of
// the pipe without one means that the parent has died, even by SIGKILL. The program may be paused or stuck by then.
const TETHER = `
  (
    read -r _ <&3 && exit
    kill $$; kill -CONT $$
    for _ in 1 2 3; do sleep 1; kill -0 $$ || exit; done
    kill -KILL $$
  ) >/dev/null 2>&1 4>&- &
  exec "$0" "$@" 3<&-`;

/** Covers a service's drain. */
const STOP_TIMEOUT_MS = 42_000;

export interface TetherOptions {
  readonly env?: NodeJS.ProcessEnv;
  /** Opens Node's message channel. */
  readonly ipc?: boolean;
  /** Discards its standard output, which otherwise is this process's. */
  readonly quiet?: boolean;
}

export interface TetheredProcess {
  /** Its standard error is a pipe, which must be read. */
  readonly child: ChildProcess;
  /** Resolves once it has ended and its output has been read, to how: `code 1` or `SIGKILL`. */
  readonly exited: Promise<string>;
  /** Interrupts it, and kills it if that is not enough. */
  readonly stop: () => Promise<void>;
}

/** Starts a program that does not outlive this process. */
export function spawnTethered(program: string, args: readonly string[], options: TetherOptions = {}): TetheredProcess {
  const stdout = options.quiet === true ? 'ignore' : 'inherit';
  const stdio: StdioOptions = ['ignore', stdout, 'pipe', 'pipe', options.ipc === true ? 'ipc' : 'ignore'];
  // On Windows, Node itself ends its children with it. Elsewhere they are detached, so that Ctrl-C reaches only the
  // parent, which stops them in order.
  const child =
    process.platform === 'win32'
      ? spawn(program, args, { stdio, env: options.env })
      : spawn('/bin/sh', ['-c', TETHER, program, ...args], { stdio, env: options.env, detached: true });

  const tether = child.stdio[3] as Duplex;
  tether.on('error', () => undefined).resume();
  child.once('exit', () => tether.end('\n'));

  const exited = new Promise<string>((resolve) => {
    child.on('error', (error) => {
      resolve(error.message);
    });
    child.once('close', (code, signal) => {
      resolve(signal ?? `code ${String(code)}`);
    });
  });

  async function stop(): Promise<void> {
    child.kill('SIGINT');
    if (process.platform !== 'win32') child.kill('SIGCONT');
    const timeout = setTimeout(() => child.kill('SIGKILL'), STOP_TIMEOUT_MS);
    await exited;
    clearTimeout(timeout);
  }

  return { child, exited, stop };
}
