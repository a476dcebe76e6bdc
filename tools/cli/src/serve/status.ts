import type { ServicesByRole } from '@fraynet/telemetry';
import { processStat } from '@fraynet/telemetry/adapters';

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
