// What tests of real processes, sockets and files share. Whatever these make is undone when the test ends.
import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { startNatsCluster, startNatsNode, type NatsCluster, type NatsNode } from '../nats-server/nats-nodes.ts';
import { startNatsServer, type NatsServer, type NatsServerOptions } from '../nats-server/start-nats-server.ts';
import { connectNats, type NatsAdapters } from '../nats/connect-nats.ts';
import { packageRoot } from '../package-root.ts';
import type { Log } from '../ports.ts';
import { processStat } from '../process-stat.ts';
import { createLog } from '../telemetry/create-log.ts';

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

/** Runs a module's text in a process of its own, with this package's exports as `platform`. */
export function spawnWithPlatform(source: string): ChildProcessWithoutNullStreams {
  const script = `import * as platform from '@fraynet/platform';\n${source}`;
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
