// Starts other programs so that none outlives this process, and gives them free ports and a clean environment.
import { spawn, type ChildProcess, type StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { createInterface } from 'node:readline';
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

interface TetherOptions {
  readonly env?: NodeJS.ProcessEnv;
  /** Opens Node's message channel. */
  readonly ipc?: boolean;
  /** Discards its standard output, which otherwise is this process's. */
  readonly quiet?: boolean;
  /** Is called with each line of its standard error. Without it, the caller must read `child.stderr`. */
  readonly onLine?: (line: string) => void;
}

export interface TetheredProcess {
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
  if (options.onLine && child.stderr) createInterface({ input: child.stderr }).on('line', options.onLine);

  const exited = new Promise<string>((resolve) => {
    child.on('error', (error) => resolve(error.message));
    child.once('close', (code, signal) => resolve(signal ?? `code ${String(code)}`));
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

/** These say where programs and the addon are found, and configure no command. */
const KEPT = /^FRAYNET_(SANITIZED|CHROMIUM|(NATS_SERVER|JAEGER_ALL_IN_ONE)(_MIRROR)?)$/;

/** This process's variables, less those that would point a command at the developer's own cluster or collector. */
export function envWithoutSettings(): NodeJS.ProcessEnv {
  const isSetting = (name: string): boolean => /^(FRAYNET|OTEL)_/.test(name) && !KEPT.test(name);
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !isSetting(name)));
}

/** TCP ports of loopback that were free a moment ago, all different. */
export async function freeTcpPorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

export async function freeTcpPort(): Promise<number> {
  return (await freeTcpPorts(1))[0];
}
