// What the framework knows of the process that it runs in: where its files are, what it has used, how its heap grows,
// and which counters its services keep. It loads nothing but Node's own modules.
import { channel, subscribe } from 'node:diagnostics_channel';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import type { Counters } from './metrics/counters.ts';

/** The folder of the checkout or the installed package. It is searched for, as this file's depth differs in the bundle. */
export function packageRoot(): string {
  const start = dirname(fileURLToPath(import.meta.url));
  for (let dir = start; dir !== dirname(dir); dir = dirname(dir)) {
    if (existsSync(join(dir, 'packages', 'udp'))) return dir;
  }
  throw new Error(`${start} is not inside the fraynet package; do not bundle fraynet's server code into your own`);
}

/** The kernel reports times in these units, whatever its own rate. */
const TICKS_PER_SECOND = 100;

/** Positions in /proc/PID/stat, counted from the field after the program's name. */
const FIELD = { state: 0, userTicks: 11, systemTicks: 12, startTicks: 19 } as const;

interface ProcessStat {
  /** It has exited, and only waits to be reaped. */
  readonly ended: boolean;
  /** Since boot. It tells apart two processes that had the same pid. */
  readonly startTicks: number;
  readonly cpuSeconds: number;
  readonly peakRssBytes: number;
}

/** What /proc says of a process. Undefined if the process is gone, or the system has no /proc. */
export function processStat(pid: number): ProcessStat | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const peakRssKib = /^VmHWM:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'latin1'))?.[1] ?? 0;
    return {
      ended: fields[FIELD.state] === 'Z',
      startTicks: Number(fields[FIELD.startTicks]),
      cpuSeconds: (Number(fields[FIELD.userTicks]) + Number(fields[FIELD.systemTicks])) / TICKS_PER_SECOND,
      peakRssBytes: Number(peakRssKib) * 1024,
    };
  } catch {
    return undefined;
  }
}

/** The most that V8 would choose by itself. */
const MOST_GROWTH_PERCENT = 300;
const SMALL_GROWTH_PERCENT = 30;

/**
 * Bus messages are tens of megabytes of short-lived buffers a second, which V8 counts against the limit of the old
 * generation. A service's heap is so small that they would reach that limit several times a second, each time at the
 * cost of a full collection. With more headroom, minor collections free them first.
 */
export function raiseHeapHeadroom(): void {
  setFlagsFromString(`--heap-growing-percent=${MOST_GROWTH_PERCENT}`);
}

/** How many bytes of a function's code run between two of V8's looks at it. Its own choice is 67,584. */
const INTERRUPT_BUDGET = 12_000;

/**
 * Most of a zone's code runs once or a few times in a tick, and V8 would take minutes to find it worth optimizing.
 * This makes that seconds, which would only slow a short command down. Only the V8 of Node 20 has the flag.
 */
export function optimizeSooner(): void {
  if (process.versions.v8.startsWith('11.3.')) setFlagsFromString(`--interrupt-budget=${INTERRUPT_BUDGET}`);
}

/** A command that goes through a whole store has no tick to keep, and would otherwise hold three times its heap in garbage. */
export function lowerHeapHeadroom(): void {
  setFlagsFromString(`--heap-growing-percent=${SMALL_GROWTH_PERCENT}`);
}

/** A module that is preloaded into a process, such as a benchmark's probe, learns of its services' counters here. */
const announcements = channel('fraynet:service');

export interface ServiceCounters {
  readonly role: string;
  readonly counters: Counters;
}

/** Does nothing in a process where nobody listens. */
export function announceCounters(role: string, counters: Counters): void {
  announcements.publish({ role, counters } satisfies ServiceCounters);
}

export function onCountersAnnounced(listener: (service: ServiceCounters) => void): void {
  subscribe(announcements.name, (service) => listener(service as ServiceCounters));
}
