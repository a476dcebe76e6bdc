// What a run leaves behind: samples and counts, from which every figure of a report follows. Users store these, so a
// later release may add a field only with a default, and may change a meaning only under a new REPORT_FORMAT.
import { z } from 'zod';

export const REPORT_FORMAT = 1;

/** The last moment that a Date can hold. */
const MAX_UNIX_MS = 8.64e15;

const amount = z.number().min(0).max(Number.MAX_SAFE_INTEGER);
const whole = z.int().min(0);
const countsByName = z.record(z.string(), whole);

/** How often each value was sampled. */
const distribution = z
  .object({ values: z.array(amount), counts: z.array(whole.min(1)) })
  .refine(({ values, counts }) => values.length === counts.length, 'it must have a count for each value');

/** By rank of true distance. Each group includes those before it. */
const byRank = z.object({ closest16: distribution, closest100: distribution, all: distribution });

const commandCounts = z.object({
  sent: whole,
  answered: whole,
  /** The answers that were a failure, such as `rate-limited`. */
  refused: whole,
  unknown: whole,
  duplicated: whole,
  /** Turned down by the client itself, and not part of `sent`. */
  unsent: whole,
});

/** What the bots of one process saw over the measured time. */
const samples = z.object({
  seconds: amount,
  /** These have a sample for each bot, or for each full client. */
  snapshotHz: distribution,
  inputHz: distribution,
  kbitDown: distribution,
  longestGapMs: distribution,
  maxDatagramBytes: distribution,
  eventsPerSecond: distribution,

  visible: distribution,
  updateAgeMs: byRank,
  positionErrorM: byRank,
  views: z.object({ missing: whole, withoutTruth: whole, despawns: whole }),
  inputToAckMs: distribution,
  rejoinMs: distribution,
  totals: z.object({ ticks: whole, missedInputs: whole, corrections: whole, fullClientSeconds: amount, left: whole }),
  commands: commandCounts,
});

/** What became of the bots' sessions over the whole run. */
const attendance = z.object({
  count: whole,
  fullClients: whole,
  connected: whole,
  dropped: whole,
  failedReasons: countsByName,
  droppedReasons: countsByName,
});

/** How hard a process of bots worked over the measured time. */
const effort = z.object({
  cpuSeconds: amount,
  /** For how long its thread was not idle, which includes waiting for a core. */
  busySeconds: amount,
  /** The time in stalls: long waits from one reading of the sockets to the next. */
  stalledSeconds: amount,
  longestStallMs: amount,
});

/** A stretch of a run. Two that are adjacent add up to one, by their sums and their maxima. */
const span = z.object({
  seconds: amount,
  /** The time in the world, summed over bots. */
  botSeconds: amount,
  states: whole,
  wireBytes: whole,
  ticks: whole,
  missedInputs: whole,
  cpuSeconds: amount,
  busySeconds: amount,
  longestGapMs: amount,
  longestStallMs: amount,
});

const processRecord = z.object({
  /** When the measured time began, or when the run ended without one. */
  startUnixMs: amount.max(MAX_UNIX_MS),
  udp: z.string(),
  drops: countsByName,
  attendance,
  /** Sessions that resumed, handoffs between regions, and bots that were given a room. */
  moves: z.object({ resumed: whole, handoffs: whole, matched: whole.default(0) }),
  effort,
  samples,
  /** The spans follow each other, and the first begins `leadSeconds` before the measured time. */
  timeline: z.object({ leadSeconds: amount, spans: z.array(span) }),
});

/** Runs belong together only if all of this is the same. */
const setup = z.object({
  scenario: z.string(),
  /** The hash of the game's schema. */
  game: z.string(),
  rttMs: amount,
  jitterMs: amount,
  lossRatio: amount,
});

/** One `fraynet bots` command. */
export const runRecord = z.object({
  id: z.string().min(1),
  host: z.string(),
  setup,
  processes: z.array(processRecord).min(1),
});

export type Distribution = z.infer<typeof distribution>;
export type DistributionsByRank = z.infer<typeof byRank>;
export type CommandCounts = z.infer<typeof commandCounts>;
export type Samples = z.infer<typeof samples>;
export type ViewSamples = Pick<Samples, 'visible' | 'updateAgeMs' | 'positionErrorM' | 'views'>;
export type Attendance = z.infer<typeof attendance>;
export type Moves = ProcessRecord['moves'];
export type Effort = z.infer<typeof effort>;
export type Span = z.infer<typeof span>;
export type ProcessRecord = z.infer<typeof processRecord>;
export type Setup = z.infer<typeof setup>;
export type RunRecord = z.infer<typeof runRecord>;
