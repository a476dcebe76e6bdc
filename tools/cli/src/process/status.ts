// The status of a process, and what `dev`, `cluster` and the services print of it: when ready, while running and on exit.
import { resolve } from 'node:path';
import type { ServicesByRole } from '@fraynet/telemetry';
import { processStat } from '@fraynet/telemetry/adapters';
import { formatTable, numeral, shellWords } from '@fraynet/text';
import type { Settings } from '../settings/table.ts';

export const STATUS_INTERVAL_MS = 250;
const COUNTED_GAUGES = ['connections', 'players', 'entities', 'viewers'];

/** One process at one moment, as plain data that can pass to its parent. */
export interface Status {
  readonly name: string;
  readonly pid: number;
  readonly ready: boolean;
  /** The UDP addresses that tokens name for it. */
  readonly addresses: readonly string[];
  /** Where its HTTP listener, or NATS, is. */
  readonly url?: string;
  /** Where its gRPC listener is. */
  readonly grpc?: string;
  readonly gauges: Readonly<Partial<Record<string, number>>>;
  readonly counts: Readonly<Record<string, number>>;
  readonly cpuSeconds: number;
  /** 0 when unknown. */
  readonly peakRssBytes: number;
}

/** All that can be known of a process from outside. */
export function outsideStatus(name: string, pid: number): Status {
  const { cpuSeconds = 0, peakRssBytes = 0 } = processStat(pid) ?? {};
  return { name, pid, ready: false, addresses: [], gauges: {}, counts: {}, cpuSeconds, peakRssBytes };
}

export function ownStatus(name: string, services: ServicesByRole): Status {
  const gauges: Record<string, number> = {};
  const counts: Record<string, number> = {};
  for (const [role, service] of services) {
    Object.assign(gauges, service.gauges());
    for (const [counter, total] of service.counters.totals) counts[`${role} ${counter}`] = total;
    for (const [reason, total] of service.counters.drops) counts[`${role} dropped: ${reason}`] = total;
  }
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  return {
    name,
    pid: process.pid,
    ready: [...services.values()].every(({ ready }) => ready),
    addresses: [],
    gauges,
    counts,
    cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
    // On Linux, maxRSS starts at that of the parent.
    peakRssBytes: processStat(process.pid)?.peakRssBytes ?? maxRSS * 1024,
  };
}

export function readyText(processes: readonly Status[]): string {
  const rows = processes.map(({ name, pid, addresses, url, grpc }) => [
    name,
    `pid ${pid}`,
    [...addresses, ...(grpc === undefined ? [] : ['grpc', grpc]), url ?? ''].join(' ').trim(),
  ]);
  return `Fraynet is ready. Ctrl-C stops it.\n\n${formatTable(rows)}\n`;
}

/** Gives commands that can be pasted into another shell: a `ctl` if there is a gRPC listener, and a load test. */
export function commandHints(
  {
    game,
    protocolId,
    apiSecretFile,
    tlsCertFile,
  }: Pick<Settings, 'game' | 'protocolId' | 'apiSecretFile' | 'tlsCertFile'>,
  keyFile: string,
  gateways: readonly string[],
  grpc: string | undefined,
): string {
  const bots = ['--gateway', gateways.join(','), '--key-file', resolve(keyFile), '--protocol-id', String(protocolId)];
  if (game !== undefined) bots.push('--game', resolve(game));
  const botsHint = `The private key is in ${resolve(keyFile)}. For a load test, run:\n  npx fraynet bots ${shellWords(bots)} --count 100\n\n`;
  if (grpc === undefined) return botsHint;

  const address = grpc.replace(/^0\.0\.0\.0:/, '127.0.0.1:').replace(/^\[::\]:/, '[::1]:');
  const ctl = ['--server', tlsCertFile === undefined ? address : `tls://${address}`];
  if (apiSecretFile !== undefined) ctl.push('--api-secret-file', resolve(apiSecretFile));
  return `To see its processes, run:\n  npx fraynet ctl status ${shellWords(ctl)}\n\n${botsHint}`;
}

export function progressText(processes: readonly Status[]): string {
  const values = (gauge: string): number[] => processes.flatMap(({ gauges }) => gauges[gauge] ?? []);
  const parts = COUNTED_GAUGES.filter((gauge) => values(gauge).length > 0).map(
    (gauge) => `${sum(values(gauge))} ${gauge}`,
  );
  if (values('tick_ms').length > 0) parts.push(`tick ${Math.max(...values('tick_ms')).toFixed(1)} ms`);
  const unready = processes.filter(({ ready }) => !ready).map(({ name }) => name);
  if (unready.length > 0) parts.unshift(`not ready: ${unready.join(', ')}`);
  return [`${Math.round(process.uptime())} s`, ...parts].join(' | ');
}

export function summaryText(processes: readonly Status[]): string {
  const totals = new Map<string, number>();
  for (const [name, count] of processes.flatMap(({ counts }) => Object.entries(counts)))
    totals.set(name, (totals.get(name) ?? 0) + count);
  const counterRows = [...totals.keys()].sort().map((name) => [name, numeral(totals.get(name) ?? 0)]);

  const usage = (some: readonly Status[]): string[] => [
    sum(some.map(({ cpuSeconds }) => cpuSeconds)).toFixed(1),
    (sum(some.map(({ peakRssBytes }) => peakRssBytes)) / 1e6).toFixed(0),
  ];
  const measured = processes.filter(({ peakRssBytes }) => peakRssBytes > 0);
  const usageRows = measured.map((status) => [status.name, ...usage([status])]);
  if (measured.length > 1) usageRows.push(['total', ...usage(measured)]);

  const counterTable = counterRows.length > 0 ? `${formatTable([['counter', 'total'], ...counterRows])}\n` : '';
  return `\n${counterTable}${formatTable([['process', 'CPU s', 'peak RSS MB'], ...usageRows])}`;
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
