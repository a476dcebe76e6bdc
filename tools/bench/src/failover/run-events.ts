// Takes a cluster through events, and says what the players and the services saw of each.
import { cpus } from 'node:os';
import { mapValues, type Pulse } from '@fraynet/bots';
import { errorMessage } from '@fraynet/telemetry';
import { sum } from '../harness/figures.ts';
import { EVENTS, type EventName, type Findings } from './events.ts';
import { FailoverCluster, type FailoverOptions } from './failover-cluster.ts';

/** From an event's start until the world is whole again, and every bot is known to be playing. */
export interface Outcome extends Findings {
  readonly event: EventName;
  /** Why the world did not become whole. Otherwise, every command that was sent meanwhile has been answered, or is `unknown`. */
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
  readonly commands: Pulse['commands'];
  /** No more commands than this waited for their outcome at any one moment. */
  readonly mostOpenCommands: number;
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
export async function* runEvents(names: readonly EventName[], options: FailoverOptions): AsyncGenerator<Outcome> {
  const waiting = [...names];
  while (waiting.length > 0) {
    const { setup } = EVENTS[waiting[0]];
    const cluster = new FailoverCluster(options);
    try {
      await cluster.open(setup, options.warmUpSeconds);
      await cluster.untilWhole();
      for (let isSound = true; isSound && waiting.length > 0 && EVENTS[waiting[0]].setup === setup;) {
        options.onLine(`harness ${new Date().toISOString()} event ${waiting[0]}`);
        const outcome = await runEvent(waiting[0], cluster);
        waiting.shift();
        for (const { name, drops } of cluster.services)
          options.onLine(`${name} has dropped: ${drops.map((drop) => drop.join('=')).join(' ')}`);
        isSound = outcome.failure === undefined;
        yield outcome;
      }
    } finally {
      await cluster.close();
    }
  }
}

async function runEvent(event: EventName, cluster: FailoverCluster): Promise<Outcome> {
  await cluster.scrape();
  const firstPulse = cluster.pulses.length - 1;
  const total = (counter: string): number => sum(cluster.runs.map((run) => run.metric(counter)));
  const errors = (): string[] => cluster.runs.flatMap((run) => run.errors.map((line) => JSON.stringify(line)));
  const before = { takeovers: total('takeovers'), stalls: total('stalls'), errors: errors() };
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
  const last = pulses.at(-1) ?? first;
  const since = (count: Exclude<keyof Pulse, 'commands'>): number => last[count] - first[count];
  const most = (read: (pulse: Pulse, earlier: Pulse) => number): number =>
    Math.max(0, ...pulses.map((pulse, i) => read(pulse, pulses[i - 1] ?? first)));
  return {
    event,
    failure,
    ...findings,
    seconds: since('seconds'),
    longestGapMs: most(({ longestGapMs }) => longestGapMs),
    botsStallMs: most(({ longestStallMs }) => longestStallMs),
    busyShare: 1 - (cpu.idle - cpuBefore.idle) / (cpu.all - cpuBefore.all),
    dropped: since('dropped'),
    resumed: since('resumed'),
    handoffs: since('handoffs'),
    corrections: since('corrections'),
    commands: mapValues(last.commands, (count, name) => count - first.commands[name]),
    mostOpenCommands: most(({ commands: { sent } }, { commands }) => sent - commands.answered - commands.unknown),
    takeovers: total('takeovers') - before.takeovers,
    zoneStalls: total('stalls') - before.stalls,
    errors: errors().filter((error) => !before.errors.includes(error)),
  };
}

/** Waits until every bot has had a state, and every command an outcome, since the bots' next pulse. */
async function untilAllPlay(cluster: FailoverCluster): Promise<void> {
  const next = cluster.pulses.length;
  await cluster.until('every bot to have a new state, and every command an outcome', () => {
    const [mark, ...later] = cluster.pulses.slice(next);
    return later.some(
      ({ seconds, openGapMs, commands }) =>
        seconds - openGapMs / 1000 > mark.seconds && commands.settled >= mark.commands.sent,
    );
  });
}

function cpuTimesMs(): { idle: number; all: number } {
  const times = cpus().map((cpu) => cpu.times);
  return { idle: sum(times.map(({ idle }) => idle)), all: sum(times.flatMap((one) => Object.values(one))) };
}
