import { distributionOf, percentiles, type Figure } from '@fraynet/bots';
import { processStat } from '@fraynet/telemetry/adapters';
import { quotient, type ClientFigures, type ProcessFigures, type SideFigures } from './figures.ts';
import type { LiveProcess } from './live-process.ts';
import type { Usage } from './probe-link.ts';
import type { ProcessGroup } from './process-group.ts';

/** The servers' time starts a little after the clients', and must end before those leave. */
const MARGIN_MS = 150;

export interface Reading extends Pick<Usage, 'seconds' | 'cpuSeconds'>, Partial<Omit<Usage, 'seconds' | 'cpuSeconds'>> {
  readonly name: string;
  readonly peakRssBytes: number;
}

/** Measures a group's servers over the time that `clients` have just begun, and waits for those to end. */
export async function meterServers(group: ProcessGroup, clients: LiveProcess, seconds: number): Promise<Reading[]> {
  const { servers, nats } = group;
  const endMs = performance.now() + 1000 * seconds - MARGIN_MS;
  // The clients' probe only marks their profile, and they may be gone before it is asked.
  const tellClients = (question: 'start' | 'stop'): Promise<unknown> => clients.ask(question).catch(() => undefined);
  const finishNats = nats && meterFromOutside('nats-server', nats.pid);
  await Promise.all([...servers.map((server) => server.ask('start')), tellClients('start')]);
  await group.until(
    'the measured time',
    () => performance.now() >= endMs || clients.ending !== undefined,
    1000 * seconds,
  );

  const outside = finishNats ? [finishNats()] : [];
  const read = async (server: LiveProcess): Promise<Reading> => ({
    name: server.name,
    ...(await server.ask('stop')),
    peakRssBytes: statOf(server.name, server.pid).peakRssBytes,
  });
  const [inside] = await Promise.all([Promise.all(servers.map(read)), tellClients('stop')]);
  await group.until(`the ${clients.name} to end`, () => clients.ending !== undefined);
  await Promise.all(servers.map((server) => server.ask('saveProfile')));
  return [...inside, ...outside];
}

function meterFromOutside(name: string, pid: number): () => Reading {
  const startMs = performance.now();
  const start = statOf(name, pid);
  return () => {
    const { cpuSeconds, peakRssBytes } = statOf(name, pid);
    const seconds = (performance.now() - startMs) / 1000;
    return { name, seconds, cpuSeconds: cpuSeconds - start.cpuSeconds, peakRssBytes };
  };
}

function statOf(name: string, pid: number): { cpuSeconds: number; peakRssBytes: number } {
  const stat = processStat(pid);
  if (stat === undefined) throw new Error(`the ${name} has ended`);
  return stat;
}

/** A tick counts when its state reaches the median client, so a server that falls behind gains nothing by it. */
export async function figuresOf(
  readings: readonly Reading[],
  clients: ClientFigures,
  players: number,
): Promise<SideFigures> {
  const perPlayerTick = (perSecond: number): Figure => quotient(perSecond / players, clients.snapshotHz.p50);
  const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
  const coresOf = ({ cpuSeconds, seconds }: Reading): number => cpuSeconds / seconds;
  const processOf = (reading: Reading): ProcessFigures => {
    const { gcPausesMs: pausesMs } = reading;
    return {
      cpuUs: perPlayerTick(1e6 * coresOf(reading)),
      cpuCores: coresOf(reading),
      peakRssMb: reading.peakRssBytes / 2 ** 20,
      gc: pausesMs && { pauses: pausesMs.length, totalMs: sum(pausesMs), longestMs: Math.max(0, ...pausesMs) },
    };
  };
  const ticks = readings.flatMap(({ ticksMs = {} }) => Object.entries(ticksMs));
  const [datagrams] = readings.flatMap(({ datagramsSent = 0, bytesSent = 0, seconds }) =>
    datagramsSent > 0
      ? [{ perTick: perPlayerTick(datagramsSent / seconds), meanBytes: bytesSent / datagramsSent }]
      : [],
  );
  return {
    cpuUs: perPlayerTick(1e6 * sum(readings.map(coresOf))),
    processes: Object.fromEntries(readings.map((reading) => [reading.name, processOf(reading)])),
    tickMs: Object.fromEntries(ticks.map(([role, samples]) => [role, percentiles(distributionOf(samples))])),
    datagrams,
    clients,
  };
}
