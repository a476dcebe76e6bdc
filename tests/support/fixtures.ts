// What tests of real processes, sockets and files share. Whatever these make is undone when the test ends.
import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  startNatsCluster,
  startNatsNode,
  startNatsServer,
  type NatsCluster,
  type NatsNode,
  type NatsServer,
  type NatsServerOptions,
} from '@fraynet/programs';
import type { NatsAdapters } from '@fraynet/store';
import { connectNats } from '@fraynet/store/adapters';
import type { Log } from '@fraynet/telemetry';
import { createLog, packageRoot, processStat } from '@fraynet/telemetry/adapters';
import { onTestFinished, vi } from 'vitest';

/** Retries a check until it passes. The limit only ends a test that hangs. */
export function eventually<T>(check: () => T | Promise<T>): Promise<T> {
  return vi.waitFor(check, { timeout: 60_000, interval: 25 });
}

/** Its name holds a space and an accent, as users' folders do. */
export function scratchDir(): string {
  const dir = mkdtempSync(join(tmpdir(), 'fraynet é-'));
  onTestFinished(() => {
    rmSync(dir, { recursive: true, force: true });
  });
  return dir;
}

export function recordingLog(): { log: Log; lines: string[] } {
  const lines: string[] = [];
  return { log: createLog({ name: 'test', level: 'debug', output: { write: (line) => lines.push(line) } }), lines };
}

export async function testNatsServer(options?: NatsServerOptions): Promise<NatsServer> {
  const server = await startNatsServer(options);
  onTestFinished(() => server.stop());
  return server;
}

export async function testNatsNode(): Promise<NatsNode> {
  const node = await startNatsNode(scratchDir());
  onTestFinished(() => node.kill());
  return node;
}

export async function testNatsCluster(): Promise<NatsCluster> {
  const cluster = await startNatsCluster(scratchDir());
  for (const node of cluster.nodes) onTestFinished(() => node.kill());
  return cluster;
}

export async function testNatsClient(
  urls: string | readonly string[],
  log: Log = recordingLog().log,
): Promise<NatsAdapters> {
  const adapters = await connectNats({ urls: [urls].flat(), timeoutMs: 60_000, log });
  onTestFinished(() => adapters.close());
  return adapters;
}

/** Runs a module's text in a process of its own. It can import the workspace's packages. */
export function spawnScript(script: string): ChildProcessWithoutNullStreams {
  const child = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '--eval', script], {
    cwd: packageRoot(),
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  return child;
}

/** An orphan that nothing has reaped yet counts as ended. */
export function isRunning(pid: number): boolean {
  return processStat(pid)?.ended === false;
}
