// The report of `fraynet bench`, as tables for a terminal.
import { mapValues, type Figure } from '@fraynet/bots';
import { escapeControls } from '@fraynet/telemetry';
import { fixed, NONE, table } from '../harness/figures.ts';
import type { BenchReport, SideFigures } from './report.ts';

const COMPARISON_TITLES: Readonly<Record<string, string>> = {
  cpu: 'CPU per player and tick',
  bytes: 'bytes per client',
  memory: 'memory per player',
  zoneCpu: 'CPU of the zones',
  busiestCpu: 'CPU of the busiest process',
  overflowCpu: 'CPU of an overflow datagram, to a first one',
  overflowGatewayCpu: 'the same, in the gateway alone',
  replyP50Ms: 'command to reply ms, p50',
  replyP99Ms: 'command to reply ms, p99',
};

export function reportText(report: BenchReport): string {
  const sides = mapValues(report.sides, ({ median }) => median);
  const cells = mapValues(sides, clientCells);
  const clients = Object.keys(cells.fraynet)
    .filter((title) => Object.values(cells).some((side) => side[title] !== NONE))
    .map((title) => ({ clients: title, ...mapValues(cells, (side) => side[title]) }));
  const processes = Object.entries(sides).flatMap(([side, figures]) => processRows(side, figures));
  const ticks = Object.entries(sides).flatMap(([side, { tickMs }]) =>
    Object.entries(tickMs).map(([service, { p50, p99 }]) => ({
      side,
      service,
      'tick ms p50': fixed(p50, 2),
      p99: fixed(p99, 2),
    })),
  );
  const comparisons = [comparisonRows('ratio', report.ratios, 2), comparisonRows('difference', report.differences, 1)];
  const remarks = [...report.notes, ...report.warnings.map((warning) => `warning: ${warning}`)];
  const lines = (texts: string[]): string => texts.map((text) => `${escapeControls(text)}\n`).join('');
  const parts = [lines([titleOf(report)]), ...[clients, processes, ticks, ...comparisons].map(table), lines(remarks)];
  return parts.filter((part) => part !== '').join('\n');
}

function titleOf({ workload, rounds }: BenchReport): string {
  const { scenario, players, isEmbedded, isVirtual, each, budgetKbit, isNear, restingNpcs, seconds } = workload;
  const traits = [
    scenario,
    `${players} players`,
    isVirtual ? `virtual time, ${each} of each service` : isEmbedded ? 'embedded' : 'separate services',
    `${budgetKbit} kbit/s`,
  ];
  if (isNear) traits.push('all in the near tier');
  if (restingNpcs > 0) traits.push(`${restingNpcs} resting NPCs`);
  return `${traits.join(', ')}: ${rounds === 1 ? 'one round' : `medians of ${rounds} rounds`} of ${seconds} s`;
}

function clientCells({ clients, datagrams, kbPerPlayer, replyMs }: SideFigures): Record<string, string> {
  const { updateAgeMs, positionErrorM, missedInputRatio } = clients;
  type Rank = 'p50' | 'p99' | 'min' | 'max';
  const pair = (figures: Partial<Record<Rank, Figure>> | undefined, digits: number, second: Rank = 'p99'): string =>
    figures ? `${fixed(figures.p50, digits)} / ${fixed(figures[second], digits)}` : NONE;
  const byRank = (title: string, ranks: typeof updateAgeMs, digits: number): Record<string, string> => ({
    [`${title}, closest 16, p50 / p99`]: pair(ranks?.closest16, digits),
    [`${title}, closest 100, p50 / p99`]: pair(ranks?.closest100, digits),
    [`${title}, all, p50 / p99`]: pair(ranks?.all, digits),
  });
  return {
    'states a second, p50 / min': pair(clients.snapshotHz, 1, 'min'),
    'inputs a second, p50 / min': pair(clients.inputHz, 1, 'min'),
    'kbit/s with headers, p50 / max': pair(clients.kbitDown, 0, 'max'),
    'datagrams a tick': fixed(datagrams?.perTick, 2),
    'bytes a datagram': fixed(datagrams?.meanBytes),
    "servers' kB a player": fixed(kbPerPlayer, 1),
    'entities held, p50': fixed(clients.visible?.p50),
    ...byRank('update age ms', updateAgeMs, 0),
    ...byRank('position error m', positionErrorM, 2),
    'input to ack ms, p50 / p99': pair(clients.inputToAckMs, 0),
    'command to reply ms, p50 / p99': pair(replyMs, 1),
    'missed inputs %': fixed(missedInputRatio && 100 * missedInputRatio, 2),
  };
}

function processRows(side: string, { processes, cpuUs }: SideFigures): Record<string, string>[] {
  const rows: [string, Partial<(typeof processes)[string]>][] = Object.entries(processes);
  if (rows.length > 1) rows.push(['total', { cpuUs }]);
  return rows.map(([process, { gc, ...own }]) => ({
    side,
    process,
    'µs/player/tick': fixed(own.cpuUs, 1),
    cores: fixed(own.cpuCores, 2),
    'GC pauses': fixed(gc?.pauses),
    'GC ms': fixed(gc?.totalMs, 1),
    'longest GC ms': fixed(gc?.longestMs, 1),
    'peak RSS MB': fixed(own.peakRssMb),
  }));
}

function comparisonRows(title: string, byBaseline: BenchReport['ratios'], digits: number): Record<string, string>[] {
  return Object.entries(byBaseline).flatMap(([name, comparisons]) =>
    Object.entries(comparisons).map(([what, { median, min, max }]) => ({
      'fraynet against': name,
      in: COMPARISON_TITLES[what],
      ...mapValues({ [title]: median, min, max }, (figure) => fixed(figure, digits)),
    })),
  );
}
