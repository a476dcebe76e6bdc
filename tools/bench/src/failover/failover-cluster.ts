// Two processes of each service, under bots that play `border` until the cluster is closed.
import { createSocket, type RemoteInfo, type Socket } from 'node:dgram';
import { once } from 'node:events';
import type { Pulse } from '@fraynet/bots';
import type { StatusResponse } from '@fraynet/cluster';
import { startNatsCluster, type NatsCluster } from '@fraynet/programs';
import { BenchCluster } from '../harness/bench-cluster.ts';
import type { LiveProcess } from '../harness/live-process.ts';

/** Those of the battle example. */
export const REGIONS = 4;
const SERVICES = ['gateway-1', 'gateway-2', 'zone-1', 'zone-2', 'aoi-1', 'aoi-2', 'lobby-1'];
const POLL_MS = 200;
const LOOPBACK = '127.0.0.1';
/** Every client's inputs of several ticks, should this process be kept waiting. */
const RECEIVE_BUFFER_BYTES = 2 * 1024 * 1024;

/** `networked` has three NATS nodes in place of one, and a NAT before the first gateway. */
export type Setup = 'plain' | 'networked';

export interface FailoverOptions {
  readonly bots: number;
  /** How long the bots play before the first event, besides their own warming. */
  readonly warmUpSeconds: number;
  /** Gets every process's log, and what is being waited for. */
  readonly onLine: (text: string) => void;
}

export class FailoverCluster extends BenchCluster {
  readonly botCount: number;
  readonly relay = new UdpRelay();
  natsCluster: NatsCluster | undefined;
  #bots: LiveProcess | undefined;

  constructor({ bots, onLine }: FailoverOptions) {
    super({ onLine, pollMs: POLL_MS });
    this.botCount = bots;
    this.onClose(() => this.relay.close());
  }

  /** What the bots have said of themselves, twice a second. */
  get pulses(): Pulse[] {
    return this.#bots?.log.flatMap(({ pulse }) => (pulse as Pulse | undefined) ?? []) ?? [];
  }

  /** A count of the bots, as of their latest pulse. */
  botsHave(count: 'handoffs' | 'resumed' | 'dropped' | 'seconds'): number {
    return this.pulses.at(-1)?.[count] ?? 0;
  }

  /** Resolves once the bots have warmed up. Call `close` whether or not it does. */
  async open(setup: Setup, warmUpSeconds: number): Promise<void> {
    if (setup === 'networked') {
      this.natsCluster = await startNatsCluster(this.dir);
      this.natsNodes = this.natsCluster.nodes;
      await this.relay.listen();
    }
    await this.startNats();
    await Promise.all(SERVICES.map((name) => this.start(name)));
    // This loads gRPC, which would otherwise take its CPU from an event.
    await this.idOf(this.services[0]);
    this.relay.targetPort = portOf(this.withRole('gateway')[0]);
    const crowd = { scenario: 'border', players: this.botCount, seconds: 'forever' } as const;
    this.#bots = (await this.startBots(crowd, ['--log-level', 'debug'])).process;
    await this.until('the bots to warm up', () => this.botsHave('seconds') > warmUpSeconds);
  }

  /** Starts a service, or starts it again, and waits until it is ready. A gateway keeps its address. */
  start(name: string): Promise<void> {
    const earlier = this.withRole('gateway').find((gateway) => gateway.name === name);
    const flags = earlier ? ['--port', String(portOf(earlier))] : [];
    if (name === 'gateway-1' && this.natsCluster) flags.push('--advertise', this.relay.address);
    return this.startServices([name], flags);
  }

  /** Also throws at once if a bot is dropped, or the bots end. */
  override until(what: string, isDone: () => boolean | Promise<boolean>, expectedMs?: number): Promise<void> {
    const isDoneInOrder = (): boolean | Promise<boolean> => {
      if (this.#bots?.ending !== undefined) throw new Error(this.#bots.causeOfEnd);
      if (this.botsHave('dropped') > 0) throw new Error(`bots were dropped while waiting for ${what}`);
      return isDone();
    };
    return super.until(what, isDoneInOrder, expectedMs);
  }

  /** Waits until there is one player, connection and viewer for each bot, and each zone and aoi has its share. */
  untilWhole(): Promise<void> {
    return this.until('the world to be whole', async () => {
      const total = await this.scrape();
      return (
        total('ready') === SERVICES.length &&
        ['players', 'connections', 'viewers'].every((gauge) => total(gauge) === this.botCount) &&
        this.withRole('zone').every((zone) => zone.metric('regions') === REGIONS / 2) &&
        this.withRole('aoi').every((aoi) => aoi.metric('viewers') >= this.botCount / 3)
      );
    });
  }

  /** The id by which the control API knows a service. */
  async idOf({ name, pid }: LiveProcess): Promise<string> {
    let id = '';
    await this.until(`the status to list ${name}`, async () => {
      const { processes } = await this.control<StatusResponse>('Status');
      id = processes.find((one) => one.pid === pid)?.id ?? '';
      return id !== '';
    });
    return id;
  }
}

function portOf(gateway: LiveProcess): number {
  return Number(String(gateway.logged('address')).split(':').at(-1));
}

/** A NAT in front of a gateway, on loopback: each client reaches the gateway from a port that the relay has given it. */
class UdpRelay {
  /** The gateway's. Until it is set, datagrams are lost. */
  targetPort = 0;
  readonly #front = createSocket({ type: 'udp4', recvBufferSize: RECEIVE_BUFFER_BYTES });
  /** By the client's own address and port. */
  readonly #mappings = new Map<string, Socket>();
  /** Mute, but still bound: the kernel could give a freed port back to the same client, whose address would then not change. */
  readonly #retired: Socket[] = [];

  async listen(): Promise<void> {
    this.#front.on('message', (datagram, client) => {
      if (this.targetPort !== 0) this.#mappingOf(client).send(datagram, this.targetPort, LOOPBACK);
    });
    await once(this.#front.bind(0, LOOPBACK), 'listening');
  }

  /** What the gateway should advertise. */
  get address(): string {
    return `${LOOPBACK}:${this.#front.address().port}`;
  }

  /** Forgets every mapping, so that each client's next datagram leaves from a new port. Nobody is told. */
  changePorts(): void {
    for (const socket of this.#mappings.values()) this.#retired.push(socket.removeAllListeners('message'));
    this.#mappings.clear();
  }

  close(): void {
    this.changePorts();
    for (const socket of this.#retired) socket.close();
    this.#front.close();
  }

  #mappingOf({ address, port }: RemoteInfo): Socket {
    const key = `${address}:${port}`;
    let socket = this.#mappings.get(key);
    if (socket) return socket;
    socket = createSocket('udp4').bind(0, LOOPBACK);
    socket.on('message', (datagram) => this.#front.send(datagram, port, address));
    this.#mappings.set(key, socket);
    return socket;
  }
}
