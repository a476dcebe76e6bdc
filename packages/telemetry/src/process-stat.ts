import { readFileSync } from 'node:fs';

/** The kernel reports times in these units, whatever its own rate. */
const TICKS_PER_SECOND = 100;

/** Positions in /proc/PID/stat, counted from the field after the program's name. */
const FIELD = { state: 0, userTicks: 11, systemTicks: 12, startTicks: 19 } as const;

export interface ProcessStat {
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
