import { randomBytes } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Pulse } from '@fraynet/bots';
import { CONTROL_API, type StatusResponse } from '@fraynet/cluster';
import { startNatsCluster, startNatsNode, type NatsCluster, type NatsNode } from '@fraynet/programs';
import { grpcClient } from '@fraynet/rpc';
import type { Store } from '@fraynet/store';
import { connectNats } from '@fraynet/store/adapters';
import { createLog } from '@fraynet/telemetry/adapters';
import { LiveProcess } from '../live-process.ts';
import { UdpRelay } from './udp-relay.ts';

/** Those of the battle example. */
export const REGIONS = 4;
const SERVICES = ['gateway-1', 'gateway-2', 'zone-1', 'zone-2', 'aoi-1', 'aoi-2', 'lobby-1'];
const POLL_MS = 200;
/** This only ends a wait that hangs. */
const WAIT_LIMIT_MS = 60_000;

/** `networked` has three NATS nodes in place of one, and a NAT before the first gateway. */
export type Setup = 'plain' | 'networked';

export interface ClusterOptions {
  readonly bots: number;
  /** How long the bots play before the first event, besides their own warming. */
  readonly warmUpSeconds: number;
  /** Gets every process's log, and what is being waited for. */
  readonly onLine: (text: string) => void;
}

/** Real nats-servers, a process for each service, and bots that play `border` until it is closed. All on loopback. */
export class LiveCluster {
  readonly botCount: number;
  /** Every run of a service, those that have ended too. */
  readonly runs: LiveProcess[] = [];
  natsNodes: readonly NatsNode[] = [];
  natsCluster: NatsCluster | undefined;
  relay: UdpRelay | undefined;
  readonly #warmUpSeconds: number;
  readonly #onLine: (text: string) => void;
  /** The latest run of each. */
  readonly #services = new Map<string, LiveProcess>();
  readonly #undo: (() => Promise<void> | void)[] = [];
  #keyFile = '';
  #bots: LiveProcess | undefined;

  constructor({ bots, warmUpSeconds, onLine }: ClusterOptions) {
    this.#warmUpSeconds = warmUpSeconds;
    this.botCount = bots;
    this.#onLine = onLine;
  }

  get services(): LiveProcess[] {
    return [...this.#services.values()];
  }

  /** What the bots have said of themselves, twice a second. */
  get pulses(): Pulse[] {
    return this.#bots?.log.flatMap(({ pulse }) => (pulse as Pulse | undefined) ?? []) ?? [];
  }

  /** Resolves once the bots have warmed up. Call `close` whether or not it does. */
  async open(setup: Setup): Promise<void> {
    const dir = await mkdtemp(join(tmpdir(), 'fraynet-failover-'));
    this.#undo.push(() => rm(dir, { recursive: true, force: true }));
    this.#keyFile = join(dir, 'private.key');
    await writeFile(this.#keyFile, randomBytes(32).toString('hex'));

    this.natsCluster = setup === 'networked' ? await startNatsCluster(dir) : undefined;
    this.natsNodes = this.natsCluster?.nodes ?? [await startNatsNode(dir)];
    for (const node of this.natsNodes) this.#undo.push(() => node.kill());
    this.relay = setup === 'networked' ? await UdpRelay.open() : undefined;
    this.#undo.push(() => this.relay?.close());

    await Promise.all(SERVICES.map((name) => this.start(name)));
    // This loads gRPC, which would otherwise take its CPU from an event.
    await this.idOf(this.services[0]);
    if (this.relay) this.relay.targetPort = portOf(this.withRole('gateway')[0]);
    const gateways = this.withRole('gateway').map((gateway) => gateway.logged('advertise'));
    this.#bots = this.#spawn('bots', [
      ...['bots', '--key-file', this.#keyFile, '--gateway', gateways.join(), '--log-level', 'debug'],
      ...['--scenario', 'border', '--count', String(this.botCount), '--seconds', 'forever'],
    ]);
    await this.until('the bots to warm up', () => this.pulses.some(({ seconds }) => seconds >= this.#warmUpSeconds));
  }

  async close(): Promise<void> {
    for (const step of this.#undo.splice(0).reverse()) await step();
  }

  /** Starts a service, or starts it again, and waits until it is ready. A gateway keeps its address. */
  async start(name: string): Promise<void> {
    const [role] = name.split('-');
    const earlier = this.#services.get(name);
    const args = [role, '--nats', this.#natsUrls.join(), '--key-file', this.#keyFile, '--http-port', '0'];
    if (role === 'gateway') args.push('--port', String(earlier ? portOf(earlier) : 0));
    if (role === 'lobby') args.push('--grpc-port', '0');
    if (name === 'gateway-1' && this.relay) args.push('--advertise', this.relay.address);
    const service = this.#spawn(name, args);
    this.#services.set(name, service);
    this.runs.push(service);
    await this.until(`${name} to be ready`, async () => (await service.scrape(), service.metric('ready') === 1));
  }

  withRole(role: string): LiveProcess[] {
    return this.services.filter(({ name }) => name.startsWith(role));
  }

  /** The one of a role that has the most of a gauge. */
  busiest(role: string, gauge: string): LiveProcess {
    return this.withRole(role).reduce((best, one) => (one.metric(gauge) > best.metric(gauge) ? one : best));
  }

  /** A counter's sum over every run of every service, as of the last scrapes. */
  total(counter: string): number {
    return this.runs.reduce((sum, run) => sum + run.metric(counter), 0);
  }

  async scrape(): Promise<void> {
    await Promise.all(this.services.map((service) => service.scrape()));
  }

  /** Waits until the other one of a service's role has all of a gauge. */
  untilTakenFrom(service: LiveProcess, gauge: string): Promise<void> {
    const other = this.withRole(service.name.split('-')[0]).find((one) => one !== service)!;
    const all = gauge === 'regions' ? REGIONS : this.botCount;
    return this.until(`${other.name} to have ${all} ${gauge}`, async () => {
      await other.scrape();
      return other.metric(gauge) >= all;
    });
  }

  /** Waits until there is one player, connection and viewer for each bot, and each zone and aoi has its share. */
  untilWhole(): Promise<void> {
    const sum = (gauge: string): number => this.services.reduce((total, one) => total + one.metric(gauge), 0);
    return this.until('the world to be whole', async () => {
      await this.scrape();
      return (
        sum('ready') === SERVICES.length &&
        ['players', 'connections', 'viewers'].every((gauge) => sum(gauge) === this.botCount) &&
        this.withRole('zone').every((zone) => zone.metric('regions') === REGIONS / 2) &&
        this.withRole('aoi').every((aoi) => aoi.metric('viewers') >= this.botCount / 3)
      );
    });
  }

  /** Throws at once if a bot is dropped, or a process ends unasked. */
  async until(what: string, isDone: () => boolean | Promise<boolean>): Promise<void> {
    this.#onLine(`harness ${new Date().toISOString()} waiting for ${what}`);
    for (const endMs = performance.now() + WAIT_LIMIT_MS; !(await isDone()); await sleep(POLL_MS)) {
      const dead = [...this.runs, this.#bots].find((run) => run?.ending !== undefined && !run.isDismissed);
      if (dead) throw new Error(`${dead.name} ended with ${dead.ending}: ${dead.log.at(-1)?.msg}`);
      if (this.pulses.at(-1)?.dropped) throw new Error(`bots were dropped while waiting for ${what}`);
      if (performance.now() > endMs) throw new Error(`waited ${WAIT_LIMIT_MS / 1000} s in vain for ${what}`);
    }
  }

  /** Makes the call that `fraynet ctl drain` makes. */
  async drain(service: LiveProcess): Promise<void> {
    await this.#askLobby('Drain', { processId: await this.idOf(service) });
  }

  async idOf({ name, pid }: LiveProcess): Promise<string> {
    let id: string | undefined;
    await this.until(`the status to list ${name}`, async () => {
      const { processes } = await this.#askLobby<StatusResponse>('Status');
      id = processes.find((one) => one.pid === pid)?.id;
      return id !== undefined;
    });
    return id!;
  }

  async openStore(): Promise<Store> {
    const log = createLog({ name: 'harness', level: 'silent' });
    const nats = await connectNats({ urls: this.#natsUrls, timeoutMs: WAIT_LIMIT_MS, log });
    this.#undo.push(() => nats.close());
    return nats.store;
  }

  get #natsUrls(): string[] {
    return this.natsNodes.map(({ url }) => url);
  }

  async #askLobby<Response>(method: string, request?: object): Promise<Response> {
    const control = await grpcClient(CONTROL_API, { address: this.withRole('lobby')[0].logged('grpc')! });
    return control.call<Response>(method, request).finally(() => control.close());
  }

  #spawn(name: string, args: readonly string[]): LiveProcess {
    const run = new LiveProcess(name, args, this.#onLine);
    this.#undo.push(() => run.kill());
    return run;
  }
}

function portOf(gateway: LiveProcess): number {
  return Number(gateway.logged('address')!.split(':').at(-1));
}
