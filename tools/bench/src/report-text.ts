import type { Figure, Percentiles } from '@fraynet/bots';
import { escapeControls } from '@fraynet/telemetry/adapters';
import { formatTable } from '@fraynet/text';
import type { SideFigures } from './figures.ts';
import type { BenchReport } from './report.ts';

const NONE = '-';

const COMPARISON_TITLES: Readonly<Record<string, string>> = {
  cpu: 'CPU per player and tick',
  bytes: 'bytes per client',
  memory: 'memory per player',
  busiestCpu: 'CPU of the busiest process',
  overflowCpu: 'CPU of an overflow datagram, to a first one',
  overflowGatewayCpu: 'the same, in the gateway alone',
  replyP50Ms: 'command to reply ms, p50',
  replyP99Ms: 'command to reply ms, p99',
};

function fixed(figure: Figure | undefined, digits = 1): string {
  return figure?.toFixed(digits) ?? NONE;
}

function pair(first: Figure | undefined, second: Figure | undefined, digits: number): string {
  return first === undefined ? NONE : `${fixed(first, digits)} / ${fixed(second, digits)}`;
}

function both(figures: Percentiles | undefined, digits: number): string {
  return pair(figures?.p50, figures?.p99, digits);
}

type ClientRow = readonly [title: string, cell: (side: SideFigures) => string];

const RANKS = [
  ['closest16', 'closest 16'],
  ['closest100', 'closest 100'],
  ['all', 'all'],
] as const;

const CLIENT_ROWS: readonly ClientRow[] = [
  ['states a second, p50 / min', ({ clients: { snapshotHz } }) => pair(snapshotHz.p50, snapshotHz.min, 1)],
  ['inputs a second, p50 / min', ({ clients: { inputHz } }) => pair(inputHz?.p50, inputHz?.min, 1)],
  ['kbit/s with headers, p50 / max', ({ clients: { kbitDown } }) => pair(kbitDown.p50, kbitDown.max, 0)],
  ['datagrams a tick', ({ datagrams }) => fixed(datagrams?.perTick, 2)],
  ['bytes a datagram', ({ datagrams }) => fixed(datagrams?.meanBytes, 0)],
  ["servers' kB a player", ({ kbPerPlayer }) => fixed(kbPerPlayer)],
  ['entities held, p50', ({ clients }) => fixed(clients.visible?.p50, 0)],
  ...RANKS.map(([rank, title]): ClientRow => [
    `update age ms, ${title}, p50 / p99`,
    ({ clients }) => both(clients.updateAgeMs?.[rank], 0),
  ]),
  ...RANKS.map(([rank, title]): ClientRow => [
    `position error m, ${title}, p50 / p99`,
    ({ clients }) => both(clients.positionErrorM?.[rank], 2),
  ]),
  ['input to ack ms, p50 / p99', ({ clients }) => both(clients.inputToAckMs, 0)],
  ['command to reply ms, p50 / p99', ({ replyMs }) => both(replyMs, 1)],
  ['missed inputs %', ({ clients: { missedInputRatio: ratio } }) => fixed(ratio && 100 * ratio, 2)],
];

export function reportText(report: BenchReport): string {
  const sides = Object.entries(report.sides).map(([name, { median }]) => [name, median] as const);
  const clients = [
    ['clients', ...sides.map(([name]) => name)],
    ...CLIENT_ROWS.map(([title, cell]) => [title, ...sides.map(([, side]) => cell(side))]),
  ].filter((row) => row.slice(1).some((cell) => cell !== NONE));
  const processes = [
    ['side', 'process', 'µs/player/tick', 'cores', 'GC pauses', 'GC ms', 'longest GC ms', 'peak RSS MB'],
    ...sides.flatMap(([name, side]) => processRows(side).map((row) => [name, ...row])),
  ];
  const ticks = [
    ['side', 'service', 'tick ms p50', 'p99'],
    ...sides.flatMap(([name, { tickMs }]) =>
      Object.entries(tickMs).map(([role, { p50, p99 }]) => [name, role, fixed(p50, 2), fixed(p99, 2)]),
    ),
  ];
  const ratios = comparisonTable('ratio', report.ratios, 2);
  const differences = comparisonTable('difference', report.differences, 1);
  const remarks = [...report.notes, ...report.warnings.map((warning) => `warning: ${warning}`)];
  const parts = [
    `${escapeControls(titleOf(report))}\n`,
    ...[clients, processes, ticks, ratios, differences].filter((table) => table.length > 1).map(formatTable),
    remarks.map((remark) => `${escapeControls(remark)}\n`).join(''),
  ];
  return parts.filter((part) => part !== '').join('\n');
}

function comparisonTable(title: string, byBaseline: BenchReport['ratios'], digits: number): string[][] {
  const rows = Object.entries(byBaseline).flatMap(([name, comparisons]) =>
    Object.entries(comparisons).map(([what, { median, min, max }]) => [
      name,
      COMPARISON_TITLES[what],
      ...[median, min, max].map((figure) => fixed(figure, digits)),
    ]),
  );
  return [['fraynet against', 'in', title, 'min', 'max'], ...rows];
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

function processRows({ processes, cpuUs }: SideFigures): string[][] {
  const rows = Object.entries(processes).map(([name, { gc, ...own }]) => [
    name,
    fixed(own.cpuUs),
    fixed(own.cpuCores, 2),
    fixed(gc?.pauses, 0),
    fixed(gc?.totalMs),
    fixed(gc?.longestMs),
    fixed(own.peakRssMb, 0),
  ]);
  return rows.length === 1 ? rows : [...rows, rows[0].map((_, column) => ['total', fixed(cpuUs)].at(column) ?? NONE)];
}
