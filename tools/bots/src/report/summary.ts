import type { Figure } from './distribution.ts';
import type { ByRank, Figures } from './figures.ts';
import type { Verdict } from './thresholds.ts';

/** The report as a label and a text a row, for a terminal. */
export function summaryRows(report: Figures): [string, string][] {
  const { snapshotHz, kbitDown, inputHz, inputToAckMs, commands, churn, tester } = report;
  const rejoins = `rejoined in p50 ${shown(churn.rejoinMs.p50)}, p99 ${shown(churn.rejoinMs.p99)} ms`;
  const rows: ([string, string] | false)[] = [
    ['connected', `${report.connected} of ${report.count}${listed('failed: ', report.failedReasons)}`],
    ['dropped', `${report.dropped}${listed('', report.droppedReasons)}`],
    churn.left > 0 && ['churn', `${churn.left} left, ${churn.rejoined} ${rejoins}`],
    ['resumes, handoffs', `${report.resumed}, ${report.handoffs}`],
    report.matched > 0 && ['placed in a room', String(report.matched)],
    ['measured', `${shown(report.seconds, 1)} s, ${report.fullClients} full clients`],
    ['snapshots (Hz)', `p50 ${shown(snapshotHz.p50, 1)}, min ${shown(snapshotHz.min, 1)}`],
    ['longest gap (ms)', shown(report.longestGapMs)],
    ['down (kbit/s)', `p50 ${shown(kbitDown.p50, 1)}, max ${shown(kbitDown.max, 1)}`],
    ['largest datagram (B)', shown(report.maxDatagramBytes)],
    ['visible entities', `p50 ${shown(report.visible.p50)}, ${report.viewSamples.despawns} despawns in view`],
    ['update age (ms, p50/p99)', byRank(report.updateAgeMs, 0)],
    ['position error (m, p50/p99)', byRank(report.positionErrorM, 3)],
    ['events a second', `p50 ${shown(report.eventsPerSecond.p50, 1)}`],
    ['inputs (Hz)', `p50 ${shown(inputHz.p50, 1)}, min ${shown(inputHz.min, 1)}`],
    ['input to ack (ms)', `p50 ${shown(inputToAckMs.p50)}, p99 ${shown(inputToAckMs.p99)}`],
    ['missed inputs (%)', shown(percent(report.missedInputRatio), 2)],
    ['corrections a minute', shown(report.correctionsPerMinute, 1)],
    ['commands', counted(commands)],
    [
      'the bots themselves',
      `${tester.udp} UDP, ${shown(tester.cpuCores, 2)} cores${tester.processes > 1 ? ` in ${tester.processes} processes` : ''}, ` +
        `${shown(percent(tester.busyRatio))}% busy, longest stall ${shown(tester.longestStallMs)} ms` +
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

export function shown(figure: Figure, digits = 0): string {
  return figure === null ? '-' : figure.toFixed(digits);
}

export function titled<Value>({ closest16, closest100, all }: Record<keyof ByRank, Value>): Record<string, Value> {
  return { 'closest 16': closest16, 'closest 100': closest100, all };
}

function byRank(ranks: ByRank, digits: number): string {
  return Object.entries(titled(ranks))
    .map(([name, { p50, p99 }]) => `${name}: ${shown(p50, digits)}/${shown(p99, digits)}`)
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
