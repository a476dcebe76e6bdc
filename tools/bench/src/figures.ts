// docs/load-testing.md says how each figure is measured.
import type { BotReport, Figure, Percentiles } from '@fraynet/bots';
import type { Variant } from './variant.ts';

export type Baseline = 'floor' | 'colyseus' | 'no-npcs' | 'one-datagram' | 'tenth' | 'one-each' | 'release';
export type SideName = 'fraynet' | Baseline;

export interface Workload extends Variant {
  readonly scenario: string;
  readonly players: number;
  readonly seconds: number;
  readonly warmUpSeconds: number;
  readonly isEmbedded: boolean;
  readonly isVirtual: boolean;
  /** How many of each service, in virtual time. */
  readonly each: number;
  readonly budgetKbit: number;
  /** The path of a studio's server module. */
  readonly game?: string;
}

export interface Plan {
  readonly workload: Workload;
  readonly against: readonly Baseline[];
  readonly rounds: number;
  readonly signal: AbortSignal;
  readonly tell: (doing: string) => void;
}

/** The bots' figures, of which a baseline's clients give those that apply. */
export type ClientFigures = Pick<BotReport, 'snapshotHz' | 'kbitDown'> &
  Partial<Omit<BotReport, 'format' | 'warnings' | 'thresholds' | 'runs'>>;

export interface ProcessFigures {
  /** For each player and tick. */
  readonly cpuUs: Figure;
  readonly cpuCores: number;
  readonly peakRssMb?: number;
  /** In virtual time: what it reads from the bus in a tick. */
  readonly bus?: { readonly messagesIn: number; readonly bytesIn: number };
  /** Of a Node process. */
  readonly gc?: { readonly pauses: number; readonly totalMs: number; readonly longestMs: number };
}

/** One side in one round, or the medians of its rounds. */
export interface SideFigures {
  /** Of all its servers, for each player and tick. */
  readonly cpuUs: Figure;
  readonly processes: Readonly<Record<string, ProcessFigures>>;
  /** By service. */
  readonly tickMs: Readonly<Record<string, Percentiles>>;
  /** Of a side that uses UDP. */
  readonly datagrams?: { readonly perTick: Figure; readonly meanBytes: number };
  /** In virtual time: the servers' live heap and buffers, with the store's contents. */
  readonly kbPerPlayer?: number;
  /** Against the release: from a bot's command to its reply, with the count of those that were timed. */
  readonly replyMs?: Percentiles & { readonly samples: number };
  readonly clients: ClientFigures;
}

export interface SideRound {
  readonly figures: SideFigures;
  readonly warnings: readonly string[];
  /** Why the round does not count as the workload that was asked for. */
  readonly failure?: string;
}

/** Null where either is missing, or there is nothing to divide by. */
export function quotient(dividend: Figure | undefined, divisor: Figure | undefined): Figure {
  const value = (dividend ?? NaN) / (divisor ?? NaN);
  return Number.isFinite(value) ? value : null;
}

export function medianOf(figures: readonly unknown[]): Figure {
  const sorted = figures.filter((figure) => typeof figure === 'number').sort((a, b) => a - b);
  return sorted.length === 0 ? null : (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** The same shape, with each number's median over the rounds that have it. Text is the first round's. */
export function mediansOf<Figures>(rounds: readonly Figures[]): Figures {
  const present = rounds.filter((round) => round !== undefined && round !== null);
  if (typeof present[0] === 'string') return present[0];
  if (typeof present[0] !== 'object') return medianOf(present) as Figures;
  const records = present as Record<string, unknown>[];
  const keys = new Set(records.flatMap((record) => Object.keys(record).filter((key) => record[key] !== undefined)));
  return Object.fromEntries([...keys].map((key) => [key, mediansOf(records.map((record) => record[key]))])) as Figures;
}
