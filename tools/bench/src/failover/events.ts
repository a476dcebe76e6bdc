// What is done to a cluster. Each event starts from one that is whole, and replaces the services that it ends.
import { fail } from 'node:assert';
import { setTimeout as sleep } from 'node:timers/promises';
import { manifestCodec, type Bucket, type Manifest } from '@fraynet/store';
import type { LiveProcess } from '../harness/live-process.ts';
import { REGIONS, type FailoverCluster, type Setup } from './failover-cluster.ts';

const CALM_HANDOFFS = 200;
const PAUSE_MS = 10_000;
const NATS_AWAY_MS = 5000;
/** Longer than a zone gives the others to come back after an outage, and then to be heard. */
const AFTERMATH_MS = 4000;

/** What an event found out for itself. */
export interface Findings {
  /** The clients that it cut off from their gateway. */
  readonly displaced?: number;
  /** The regions of the zone that it killed or paused. */
  readonly orphaned?: number;
  /** Of those, the ones that the paused zone logged as lost, and the ones that it wrote to afterwards. */
  readonly fenced?: number;
  readonly staleWrites?: number;
}

export interface FailoverEvent {
  readonly title: string;
  /** The most that the longest gap should be. */
  readonly limitMs: number;
  readonly setup: Setup;
  happen(cluster: FailoverCluster): Promise<Findings>;
}

// prettier-ignore
export const EVENTS = {
  'none':         { setup: 'plain', limitMs: 200, title: 'none', happen: playOn },
  'restart':      { setup: 'plain', limitMs: 500, title: 'rolling restart of every service', happen: restartEach },
  'kill-zone':    { setup: 'plain', limitMs: 3000, title: 'kill -9 of a zone', happen: killZone },
  'kill-aoi':     { setup: 'plain', limitMs: 3000, title: 'kill -9 of an aoi', happen: killAoi },
  'kill-gateway': { setup: 'plain', limitMs: 3000, title: 'kill -9 of a gateway', happen: killGateway },
  'pause-zone':   { setup: 'plain', limitMs: 3000, title: 'a zone paused for 10 s', happen: pauseZone },
  'nats-away':    { setup: 'plain', limitMs: 10_000, title: 'nats-server away for 5 s', happen: takeNatsAway },
  'new-ports':    { setup: 'networked', limitMs: 3000, title: "clients' source ports change", happen: changePorts },
  'kv-leader':    { setup: 'networked', limitMs: 500, title: 'kill -9 of the KV leader', happen: killLeader },
} as const satisfies Record<string, FailoverEvent>;

export type EventName = keyof typeof EVENTS;

export const EVENT_NAMES = Object.keys(EVENTS) as EventName[];

async function playOn(cluster: FailoverCluster): Promise<Findings> {
  const wanted = cluster.botsHave('handoffs') + CALM_HANDOFFS;
  await cluster.until(`${CALM_HANDOFFS} handoffs`, () => cluster.botsHave('handoffs') >= wanted);
  return {};
}

/**
 * The first of each role gets SIGTERM, and the second `ctl drain`. As a supervisor would, it stops the next as soon as
 * the last is ready again.
 */
async function restartEach(cluster: FailoverCluster): Promise<Findings> {
  for (const service of cluster.services) {
    await service.scrape();
    service.isDismissed = true;
    if (service.name.endsWith('-1')) service.signal('SIGTERM');
    else await cluster.control('Drain', { processId: await cluster.idOf(service) });
    await cluster.until(`${service.name} to exit`, () => service.ending !== undefined);
    if (service.ending !== 'code 0') throw new Error(`${service.name} ended its drain with ${String(service.ending)}`);
    await cluster.start(service.name);
  }
  return { displaced: cluster.botCount };
}

async function killZone(cluster: FailoverCluster): Promise<Findings> {
  return { orphaned: await killBusier(cluster, 'zone', 'players', 'regions', REGIONS) };
}

async function killAoi(cluster: FailoverCluster): Promise<Findings> {
  await killBusier(cluster, 'aoi', 'viewers', 'viewers', cluster.botCount);
  return {};
}

async function killGateway(cluster: FailoverCluster): Promise<Findings> {
  return { displaced: await killBusier(cluster, 'gateway', 'connections', 'connections', cluster.botCount) };
}

/** Replaces it only once the other of its role has `all` of the gauge `work`. Resolves to how much of that it had. */
async function killBusier(
  cluster: FailoverCluster,
  role: string,
  by: string,
  work: string,
  all: number,
): Promise<number> {
  const [victim, other] = busierFirst(cluster, role, by);
  await victim.kill();
  await untilItHas(cluster, other, work, all);
  await cluster.start(victim.name);
  return victim.metric(work);
}

function busierFirst(cluster: FailoverCluster, role: string, gauge: string): LiveProcess[] {
  return cluster.withRole(role).sort((a, b) => b.metric(gauge) - a.metric(gauge));
}

function untilItHas(cluster: FailoverCluster, { name }: LiveProcess, gauge: string, all: number): Promise<void> {
  return cluster.until(`${name} to have ${all} ${gauge}`, async () => (await cluster.scrape(name))(gauge) >= all);
}

async function pauseZone(cluster: FailoverCluster): Promise<Findings> {
  const regions = await (await cluster.connect()).store.bucket('regions');
  const [zone, other] = busierFirst(cluster, 'zone', 'players');
  const id = await cluster.idOf(zone);

  zone.signal('SIGSTOP');
  const paused = sleep(PAUSE_MS);
  const lostEpochs = new Map<number, number>();
  for (const [region, { owner, epoch }] of (await readManifests(regions)).entries())
    if (owner === id) lostEpochs.set(region, epoch);
  await untilItHas(cluster, other, 'regions', REGIONS);
  await paused;
  zone.signal('SIGCONT');

  // A write by the woken zone would leave a manifest with its old epoch. It may rightly write again once it has been
  // given a region for balance, but then under a newer epoch.
  const overwritten = new Set<number>();
  const losses = (): number =>
    zone.log.filter(
      ({ msg, region, epoch }) =>
        msg === 'another zone has taken a region over' && lostEpochs.get(region as number) === epoch,
    ).length;
  const commits = zone.metric('commits');
  await cluster.until(`${zone.name} to have lost its regions, and to run others`, async () => {
    for (const [region, { epoch }] of (await readManifests(regions)).entries())
      if (epoch <= (lostEpochs.get(region) ?? 0)) overwritten.add(region);
    await zone.scrape();
    return losses() > 0 && zone.metric('regions') > 0 && zone.metric('commits') > commits;
  });
  return { orphaned: lostEpochs.size, fenced: losses(), staleWrites: overwritten.size };
}

async function readManifests(regions: Bucket): Promise<Manifest[]> {
  const entries = await Promise.all(Array.from({ length: REGIONS }, (_, region) => regions.get(String(region))));
  return entries.map((entry) => manifestCodec.decode(entry?.value ?? fail('a region has no manifest')));
}

async function changePorts(cluster: FailoverCluster): Promise<Findings> {
  const displaced = cluster.withRole('gateway')[0].metric('connections');
  const wanted = cluster.botsHave('resumed') + displaced;
  cluster.relay.changePorts();
  await cluster.until(`${displaced} resumes`, () => cluster.botsHave('resumed') >= wanted);
  return { displaced };
}

async function takeNatsAway(cluster: FailoverCluster): Promise<Findings> {
  const [nats] = cluster.natsNodes;
  await nats.kill();
  await sleep(NATS_AWAY_MS);
  await nats.restart();
  return outlastOutage(cluster);
}

/** The leader of the bucket that the regions commit to. It is not brought back. */
async function killLeader(cluster: FailoverCluster): Promise<Findings> {
  await (await (cluster.natsCluster ?? fail('NATS has only one node')).leaderOf('journals')).kill();
  return outlastOutage(cluster);
}

/** Waits until each zone commits again, and until any needless takeover would have happened. */
async function outlastOutage(cluster: FailoverCluster): Promise<Findings> {
  const aftermath = sleep(AFTERMATH_MS);
  await cluster.scrape();
  const zones = cluster.withRole('zone').map((zone) => ({ zone, before: zone.metric('commits') }));
  await cluster.until('commits', async () => {
    await cluster.scrape();
    return zones.every(({ zone, before }) => zone.metric('commits') >= before + zone.metric('regions'));
  });
  await aftermath;
  return {};
}
