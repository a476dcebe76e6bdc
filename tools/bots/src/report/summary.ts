import type { Figure } from './distribution.ts';
import type { ByRank, Figures } from './figures.ts';
import type { Verdict } from './thresholds.ts';

/** The report as a label and a text a row, for a terminal. */
export function summaryRows(report: Figures): [string, string][] {
  const { snapshotHz, kbitDown, inputHz, inputToAckMs, commands, churn, tester } = report;
  const rejoins = `rejoined in p50 ${fixed(churn.rejoinMs.p50)}, p99 ${fixed(churn.rejoinMs.p99)} ms`;
  const rows: ([string, string] | false)[] = [
    ['connected', `${report.connected} of ${report.count}${listed('failed: ', report.failedReasons)}`],
    ['dropped', `${report.dropped}${listed('', report.droppedReasons)}`],
    churn.left > 0 && ['churn', `${churn.left} left, ${churn.rejoined} ${rejoins}`],
    ['resumes, handoffs', `${report.resumed}, ${report.handoffs}`],
    report.matched > 0 && ['placed in a room', String(report.matched)],
    ['measured', `${fixed(report.seconds, 1)} s, ${report.fullClients} full clients`],
    ['snapshots (Hz)', `p50 ${fixed(snapshotHz.p50, 1)}, min ${fixed(snapshotHz.min, 1)}`],
    ['longest gap (ms)', fixed(report.longestGapMs)],
    ['down (kbit/s)', `p50 ${fixed(kbitDown.p50, 1)}, max ${fixed(kbitDown.max, 1)}`],
    ['largest datagram (B)', fixed(report.maxDatagramBytes)],
    ['visible entities', `p50 ${fixed(report.visible.p50)}, ${report.viewSamples.despawns} despawns in view`],
    ['update age (ms, p50/p99)', byRank(report.updateAgeMs, 0)],
    ['position error (m, p50/p99)', byRank(report.positionErrorM, 3)],
    ['events a second', `p50 ${fixed(report.eventsPerSecond.p50, 1)}`],
    ['inputs (Hz)', `p50 ${fixed(inputHz.p50, 1)}, min ${fixed(inputHz.min, 1)}`],
    ['input to ack (ms)', `p50 ${fixed(inputToAckMs.p50)}, p99 ${fixed(inputToAckMs.p99)}`],
    ['missed inputs (%)', fixed(percent(report.missedInputRatio), 2)],
    ['corrections a minute', fixed(report.correctionsPerMinute, 1)],
    ['commands', counted(commands)],
    [
      'the bots themselves',
      `${tester.udp} UDP, ${fixed(tester.cpuCores, 2)} cores${tester.processes > 1 ? ` in ${tester.processes} processes` : ''}, ` +
        `${fixed(percent(tester.busyRatio))}% busy, longest stall ${fixed(tester.longestStallMs)} ms` +
        listed('datagrams lost: ', tester.drops),
    ],
  ];
  return rows.filter((row) => row !== false);
}

/** A threshold's outcome, its text, and the figure in enough digits to tell it from the limit. */
export function verdictRow({ expect, actual, passed }: Verdict): [string, string, string] {
  return [
    passed ? 'met' : 'MISSED',
    expect,
    actual === null ? 'had no samples' : `was ${Number(actual.toPrecision(7))}`,
  ];
}

export function percent(ratio: Figure): Figure {
  return ratio === null ? null : 100 * ratio;
}

export function fixed(figure: Figure, digits = 0): string {
  return figure === null ? '-' : figure.toFixed(digits);
}

export function titled<Value>({ closest16, closest100, all }: Record<keyof ByRank, Value>): Record<string, Value> {
  return { 'closest 16': closest16, 'closest 100': closest100, all };
}

function byRank(ranks: ByRank, digits: number): string {
  return Object.entries(titled(ranks))
    .map(([name, { p50, p99 }]) => `${name}: ${fixed(p50, digits)}/${fixed(p99, digits)}`)
    .join(', ');
}

function counted(counts: Readonly<Record<string, number>>): string {
  return Object.entries(counts)
    .map(([name, count]) => `${count} ${name}`)
    .join(', ');
}

function listed(lead: string, counts: Readonly<Record<string, number>>): string {
  return Object.keys(counts).length === 0 ? '' : ` (${lead}${counted(counts)})`;
}
