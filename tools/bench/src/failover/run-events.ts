import { cpus } from 'node:os';
import type { Pulse } from '@fraynet/bots';
import { errorMessage } from '@fraynet/telemetry';
import { EVENTS, type EventName, type Findings } from './events.ts';
import { LiveCluster, type ClusterOptions } from './live-cluster.ts';

/** From an event's start until the world is whole again, and every bot is known to be playing. */
export interface Outcome extends Findings {
  readonly event: EventName;
  /** Why that never came. Otherwise, every command that was sent meanwhile has been answered, or is `unknown`. */
  readonly failure?: string;
  readonly seconds: number;
  readonly longestGapMs: number;
  /** The longest that the bots' own process was kept from its sockets, which is part of any gap at that time. */
  readonly botsStallMs: number;
  /** The share of the whole machine's CPU time that was in use. */
  readonly busyShare: number;
  readonly dropped: number;
  readonly resumed: number;
  readonly handoffs: number;
  readonly corrections: number;
  readonly commands: Readonly<Record<'sent' | 'unknown' | 'refused' | 'duplicated', number>>;
  readonly takeovers: number;
  /** How often a zone did not run for so long that a takeover would be right. */
  readonly zoneStalls: number;
  /** What the services logged as errors. */
  readonly errors: readonly string[];
}

/**
 * Runs events in order, and yields the outcome of each. Those that need the same setup share a cluster and its bots,
 * so a session must outlast them all. After a failure, the next gets a new cluster.
 */
export async function* runEvents(names: readonly EventName[], options: ClusterOptions): AsyncGenerator<Outcome> {
  const waiting = [...names];
  while (waiting.length > 0) {
    const { setup } = EVENTS[waiting[0]];
    const cluster = new LiveCluster(options);
    try {
      await cluster.open(setup);
      await cluster.untilWhole();
      for (let isSound = true; isSound && waiting.length > 0 && EVENTS[waiting[0]].setup === setup;) {
        options.onLine(`harness ${new Date().toISOString()} event ${waiting[0]}`);
        const outcome = await runEvent(waiting.shift()!, cluster);
        for (const { name, drops } of cluster.services) options.onLine(`${name} has dropped: ${drops.join(' ')}`);
        isSound = outcome.failure === undefined;
        yield outcome;
      }
    } finally {
      await cluster.close();
    }
  }
}

async function runEvent(event: EventName, cluster: LiveCluster): Promise<Outcome> {
  await cluster.scrape();
  const firstPulse = cluster.pulses.length - 1;
  const before = { takeovers: cluster.total('takeovers'), stalls: cluster.total('stalls'), errors: errorsOf(cluster) };
  const cpuBefore = cpuTimesMs();
  let findings: Findings = {};
  let failure: string | undefined;
  try {
    findings = await EVENTS[event].happen(cluster);
    await cluster.untilWhole();
    await untilAllPlay(cluster);
  } catch (error) {
    failure = errorMessage(error);
  }
  await cluster.scrape();

  const cpu = cpuTimesMs();
  const [first, ...pulses] = cluster.pulses.slice(firstPulse);
  const since = (read: (pulse: Pulse) => number): number => read(pulses.at(-1) ?? first) - read(first);
  const most = (read: (pulse: Pulse) => number): number => Math.max(0, ...pulses.map(read));
  return {
    event,
    failure,
    ...findings,
    seconds: since(({ seconds }) => seconds),
    longestGapMs: most(({ longestGapMs }) => longestGapMs),
    botsStallMs: most(({ longestStallMs }) => longestStallMs),
    busyShare: 1 - (cpu.idle - cpuBefore.idle) / (cpu.all - cpuBefore.all),
    dropped: since(({ dropped }) => dropped),
    resumed: since(({ resumed }) => resumed),
    handoffs: since(({ handoffs }) => handoffs),
    corrections: since(({ corrections }) => corrections),
    commands: {
      sent: since(({ commands }) => commands.sent),
      unknown: since(({ commands }) => commands.unknown),
      refused: since(({ commands }) => commands.refused),
      duplicated: since(({ commands }) => commands.duplicated),
    },
    takeovers: cluster.total('takeovers') - before.takeovers,
    zoneStalls: cluster.total('stalls') - before.stalls,
    errors: errorsOf(cluster).filter((error) => !before.errors.includes(error)),
  };
}

/** Waits until every bot has had a state, and every command an outcome, since the bots' next pulse. */
async function untilAllPlay(cluster: LiveCluster): Promise<void> {
  const next = cluster.pulses.length;
  await cluster.until('every bot to have a new state, and every command an outcome', () => {
    const [mark, ...later] = cluster.pulses.slice(next);
    return later.some(
      ({ seconds, openGapMs, commands }) =>
        seconds - openGapMs / 1000 > mark.seconds && commands.settled >= mark.commands.sent,
    );
  });
}

function errorsOf({ runs }: LiveCluster): string[] {
  return runs.flatMap(({ log }) => log.filter(({ level }) => level === 'error').map((line) => JSON.stringify(line)));
}

function cpuTimesMs(): { idle: number; all: number } {
  const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
  const times = cpus().map((cpu) => cpu.times);
  return { idle: sum(times.map(({ idle }) => idle)), all: sum(times.flatMap((one) => Object.values(one))) };
}
