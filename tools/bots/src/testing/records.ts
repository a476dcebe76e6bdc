import { Measurements } from '../measure/measurements.ts';
import { distributionOf } from '../report/distribution.ts';
import type { ProcessRecord, RunRecord, Samples, Span } from '../report/run-record.ts';
import { layout } from './track-game.ts';

/** A second of ten bots at 20 Hz and 160 kbit/s. */
export const SPAN: Span = {
  seconds: 1,
  botSeconds: 10,
  states: 200,
  wireBytes: 200_000,
  ticks: 200,
  missedInputs: 0,
  cpuSeconds: 0.25,
  busySeconds: 0.25,
  longestGapMs: 60,
  longestStallMs: 8,
};

const NOTHING = new Measurements(layout, 1).samples();

/** Ten such seconds, unless said otherwise. */
export function processOf(changes: Partial<ProcessRecord> = {}, samples: Partial<Samples> = {}): ProcessRecord {
  return {
    startUnixMs: Date.UTC(2030, 0, 31, 18),
    udp: 'native',
    drops: {},
    attendance: { count: 10, fullClients: 10, connected: 10, dropped: 0, failedReasons: {}, droppedReasons: {} },
    moves: { resumed: 0, handoffs: 0, matched: 0 },
    effort: { cpuSeconds: 2.5, busySeconds: 2.5, stalledSeconds: 0, longestStallMs: 8 },
    samples: {
      ...NOTHING,
      seconds: 10,
      snapshotHz: distributionOf(Array<number>(10).fill(20)),
      totals: { ...NOTHING.totals, ticks: 2000 },
      ...samples,
    },
    timeline: { leadSeconds: 0, spans: Array<Span>(10).fill(SPAN) },
    ...changes,
  };
}

export function runOf(id: string, processes = [processOf()], changes: Partial<RunRecord['setup']> = {}): RunRecord {
  const setup = { scenario: 'battle', game: 'abc', rttMs: 0, jitterMs: 0, lossRatio: 0, ...changes };
  return { id, host: id, setup, processes };
}
