import { resolve } from 'node:path';
import type { ServicesByRole } from '@fraynet/telemetry';
import { processStat } from '@fraynet/telemetry/adapters';
import { formatTable } from '@fraynet/text';
import type { Settings } from '../settings/table.ts';

export const STATUS_INTERVAL_MS = 250;

/** One process at one moment, as plain data that can pass to its parent. */
export interface Status {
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
export function outsideStatus(pid: number): Status {
  const { cpuSeconds = 0, peakRssBytes = 0 } = processStat(pid) ?? {};
  return { pid, ready: false, addresses: [], gauges: {}, counts: {}, cpuSeconds, peakRssBytes };
}

export function ownStatus(services: ServicesByRole): Status {
  const gauges: Record<string, number> = {};
  const counts: Record<string, number> = {};
  for (const [role, service] of services) {
    Object.assign(gauges, service.gauges());
    for (const [name, total] of service.counters.totals) counts[`${role} ${name}`] = total;
    for (const [reason, total] of service.counters.drops) counts[`${role} dropped: ${reason}`] = total;
  }
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  return {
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

// What `dev`, `cluster` and the services tell their user: when ready, while running, and on exit.

const COUNTED_GAUGES = ['connections', 'players', 'entities', 'viewers'];

export interface NamedStatus extends Status {
  readonly name: string;
}

export function readyText(processes: readonly NamedStatus[]): string {
  const rows = processes.map(({ name, pid, addresses, url, grpc }) => [
    name,
    `pid ${pid}`,
    [...addresses, ...(grpc === undefined ? [] : ['grpc', grpc]), url ?? ''].join(' ').trim(),
  ]);
  return `Fraynet is ready. Ctrl-C stops it.\n\n${formatTable(rows)}\n`;
}

/** Says where the key is, and gives a load test that can be pasted into another shell. */
export function botsHint(
  { game, protocolId }: Pick<Settings, 'game' | 'protocolId'>,
  keyFile: string,
  gateways: readonly string[],
): string {
  const flags = ['--gateway', gateways.join(','), '--key-file', resolve(keyFile), '--protocol-id', String(protocolId)];
  if (game !== undefined) flags.push('--game', resolve(game));
  return `The private key is in ${resolve(keyFile)}. For a load test, run:\n  npx fraynet bots ${shellWords(flags)} --count 100\n\n`;
}

/** Gives a `ctl` command that can be pasted, if there is a gRPC listener. */
export function ctlHint(
  { apiSecretFile, tlsCertFile }: Pick<Settings, 'apiSecretFile' | 'tlsCertFile'>,
  grpc: string | undefined,
): string {
  if (grpc === undefined) return '';
  const address = grpc.replace(/^0\.0\.0\.0:/, '127.0.0.1:').replace(/^\[::\]:/, '[::1]:');
  const flags = ['--server', tlsCertFile === undefined ? address : `tls://${address}`];
  if (apiSecretFile !== undefined) flags.push('--api-secret-file', resolve(apiSecretFile));
  return `To see its processes, run:\n  npx fraynet ctl status ${shellWords(flags)}\n\n`;
}

export function shellWords(words: readonly string[]): string {
  return words.map((word) => (/^[\w./:,-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(' ');
}

export function progressText(processes: readonly NamedStatus[]): string {
  const values = (gauge: string): number[] => processes.flatMap(({ gauges }) => gauges[gauge] ?? []);
  const parts = COUNTED_GAUGES.filter((gauge) => values(gauge).length > 0).map(
    (gauge) => `${sum(values(gauge))} ${gauge}`,
  );
  if (values('tick_ms').length > 0) parts.push(`tick ${Math.max(...values('tick_ms')).toFixed(1)} ms`);
  const unready = processes.filter(({ ready }) => !ready).map(({ name }) => name);
  if (unready.length > 0) parts.unshift(`not ready: ${unready.join(', ')}`);
  return [`${Math.round(process.uptime())} s`, ...parts].join(' | ');
}

export function summaryText(processes: readonly NamedStatus[]): string {
  const counters = processes.flatMap(({ counts }) => Object.entries(counts));
  const counterRows = [...new Set(counters.map(([name]) => name))].sort().map((name) => {
    const total = sum(counters.filter(([other]) => other === name).map(([, count]) => count));
    return [name, total.toLocaleString('en-US')];
  });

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
