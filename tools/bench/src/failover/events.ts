// What is done to a cluster. Each event starts from one that is whole, and replaces the services that it ends.
import { setTimeout as sleep } from 'node:timers/promises';
import { manifestCodec, type Bucket, type Manifest } from '@fraynet/store';
import type { LiveProcess } from '../live-process.ts';
import { REGIONS, type LiveCluster, type Setup } from './live-cluster.ts';

const CALM_HANDOFFS = 200;
const PAUSE_MS = 10_000;
const NATS_AWAY_MS = 5000;
/** Longer than a zone gives the others to come back after an outage, and then to be heard. */
const AFTERMATH_MS = 4000;

/** What an event found out for itself. */
export interface Findings {
  /** The clients that it cut off from their gateway. */
  readonly displaced?: number;
  /** The regions of the zone that it killed or paused; those that this zone logged as lost, and wrote to afterwards. */
  readonly orphaned?: number;
  readonly fenced?: number;
  readonly staleWrites?: number;
}

export interface FailoverEvent {
  readonly title: string;
  /** The most that the longest gap should be. */
  readonly limitMs: number;
  readonly setup: Setup;
  happen(cluster: LiveCluster): Promise<Findings>;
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

async function playOn(cluster: LiveCluster): Promise<Findings> {
  const handoffs = (): number => cluster.pulses.at(-1)!.handoffs;
  const wanted = handoffs() + CALM_HANDOFFS;
  await cluster.until(`${CALM_HANDOFFS} handoffs`, () => handoffs() >= wanted);
  return {};
}

/**
 * The first of each role gets SIGTERM, and the second `ctl drain`. As a supervisor would, it stops the next as soon as
 * the last is ready again.
 */
async function restartEach(cluster: LiveCluster): Promise<Findings> {
  for (const service of cluster.services) {
    await service.scrape();
    service.isDismissed = true;
    if (service.name.endsWith('-1')) service.signal('SIGTERM');
    else await cluster.drain(service);
    await cluster.until(`${service.name} to exit`, () => service.ending !== undefined);
    if (service.ending !== 'code 0') throw new Error(`${service.name} ended its drain with ${service.ending}`);
    await cluster.start(service.name);
  }
  return { displaced: cluster.botCount };
}

async function killZone(cluster: LiveCluster): Promise<Findings> {
  const zone = cluster.busiest('zone', 'players');
  await killAndReplace(cluster, zone, 'regions');
  return { orphaned: zone.metric('regions') };
}

async function killAoi(cluster: LiveCluster): Promise<Findings> {
  await killAndReplace(cluster, cluster.busiest('aoi', 'viewers'), 'viewers');
  return {};
}

async function killGateway(cluster: LiveCluster): Promise<Findings> {
  const gateway = cluster.busiest('gateway', 'connections');
  await killAndReplace(cluster, gateway, 'connections');
  return { displaced: gateway.metric('connections') };
}

/** The other must cope before there is a replacement. */
async function killAndReplace(cluster: LiveCluster, service: LiveProcess, work: string): Promise<void> {
  await service.kill();
  await cluster.untilTakenFrom(service, work);
  await cluster.start(service.name);
}

async function pauseZone(cluster: LiveCluster): Promise<Findings> {
  const regions = await (await cluster.openStore()).bucket('regions');
  const zone = cluster.busiest('zone', 'players');
  const id = await cluster.idOf(zone);

  zone.signal('SIGSTOP');
  const paused = sleep(PAUSE_MS);
  const lostEpochs = new Map<number, number>();
  for (const [region, { owner, epoch }] of (await readManifests(regions)).entries())
    if (owner === id) lostEpochs.set(region, epoch);
  await cluster.untilTakenFrom(zone, 'regions');
  await paused;
  zone.signal('SIGCONT');

  // A manifest that it wrote would stay there, since the new owner would take it for a takeover. It may write again
  // once it has been given a region for balance, but under a newer epoch.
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
  return entries.map((entry) => manifestCodec.decode(entry!.value));
}

async function changePorts(cluster: LiveCluster): Promise<Findings> {
  const displaced = cluster.withRole('gateway')[0].metric('connections');
  const wanted = cluster.pulses.at(-1)!.resumed + displaced;
  cluster.relay!.changePorts();
  await cluster.until(`${displaced} resumes`, () => cluster.pulses.at(-1)!.resumed >= wanted);
  return { displaced };
}

async function takeNatsAway(cluster: LiveCluster): Promise<Findings> {
  const [nats] = cluster.natsNodes;
  await nats.kill();
  await sleep(NATS_AWAY_MS);
  await nats.restart();
  return outlastOutage(cluster);
}

/** The leader of the bucket that the regions commit to. It is not brought back. */
async function killLeader(cluster: LiveCluster): Promise<Findings> {
  await (await cluster.natsCluster!.leaderOf('journals')).kill();
  return outlastOutage(cluster);
}

/** Waits until each zone commits again, and until any needless takeover would have happened. */
async function outlastOutage(cluster: LiveCluster): Promise<Findings> {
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
