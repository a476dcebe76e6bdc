// `npm run bench:matchmaking`: how long two lobbies on a real NATS take to find rooms for a crowd that queues all at
// once, against a tenth of that crowd.
import { join } from 'node:path';
import { BusCodec, CHANNEL_SLICE_MS, PRESENCE_SUBJECT, processSubject, SessionStream, type Bus } from '@fraynet/bus';
import { lobby } from '@fraynet/coop';
import { partsOf, readJson, writeJson, type ClientMessage, type LobbyUpdate } from '@fraynet/rooms';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { BenchCluster } from '../harness/bench-cluster.ts';
import { fixed, median } from '../harness/figures.ts';
import { benchCommand, judge, numberFrom } from '../harness/script.ts';

const LOBBIES = ['lobby-1', 'lobby-2'];
const ROUNDS = 3;
const LIMITS = { seconds: 5, ratio: 15 };
const POLL_MS = 10;
const ID = 'gateway-crowd';
const TICK_HZ = 30;

/** Stands in on the bus for gateways and their clients, more of whom than one machine could run. */
class LobbyCrowd {
  readonly welcomed = new Set<number>();
  /** By connection. */
  readonly rooms = new Map<number, string>();
  readonly #streams = new Map<string, SessionStream>();
  readonly #timer: NodeJS.Timeout;
  #present: number[] = [];
  #connections = 0;

  constructor(bus: Bus) {
    const drop = (reason: string): never => {
      throw new Error(`a message on the bus was dropped: ${reason}`);
    };
    const codec = new BusCodec(ID, { publish: (subject, bytes) => bus.publish(subject, bytes), drop });
    for (const subject of [PRESENCE_SUBJECT, processSubject(ID)]) {
      bus.subscribe(subject, (bytes) => {
        codec.receive(bytes, ({ sender, lobbyBeacon, channelTraffic }) => {
          if (lobbyBeacon?.isOpen && !this.#streams.has(sender)) this.#streams.set(sender, new SessionStream());
          if (channelTraffic?.slice)
            this.#streams.get(sender)?.receive(channelTraffic.slice, ({ connection, data }) => {
              if (data) this.#take(connection, readJson(data.bytes) as LobbyUpdate);
            });
        });
      });
    }
    this.#timer = setInterval(() => {
      const timing = { tickTime: (performance.now() * TICK_HZ) / 1000, tickHz: TICK_HZ };
      const load = { addresses: ['127.0.0.1:1'], connections: 0, maxConnections: 0, isOpen: false };
      codec.publish(PRESENCE_SUBJECT, { gatewayBeacon: { ...load, ...timing } });
      for (const [lobby, stream] of this.#streams)
        codec.publish(processSubject(lobby), {
          channelTraffic: { stream: 1, slice: stream.nextSlice(), unreliable: [] },
        });
    }, CHANNEL_SLICE_MS);
  }

  get lobbies(): number {
    return this.#streams.size;
  }

  arrive(count: number, hash: string): void {
    this.welcomed.clear();
    this.rooms.clear();
    this.#present = Array.from({ length: count }, () => ++this.#connections);
    for (const connection of this.#present) {
      const facts = { account: `player-${connection}`, session: String(connection), generation: 0, entity: connection };
      this.#streamOf(connection).push({ connection, channelJoin: { ...facts, data: new Uint8Array(0), rttMs: 20 } });
    }
    this.sayAll({ type: 'hello', hash, cursor: 0 });
  }

  sayAll(message: ClientMessage): void {
    const data = { bytes: writeJson(message), unordered: false };
    for (const connection of this.#present) this.#streamOf(connection).push({ connection, data });
  }

  leave(): void {
    for (const connection of this.#present)
      this.#streamOf(connection).push({ connection, close: { reason: 0, detail: '' } });
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  #streamOf(connection: number): SessionStream {
    return [...this.#streams.values()][connection % this.#streams.size];
  }

  #take(connection: number, { welcome, room }: LobbyUpdate): void {
    if (connection < this.#present[0]) return;
    if (welcome) this.welcomed.add(connection);
    if (room) this.rooms.set(connection, room.id);
  }
}

const { players } = benchCommand('matchmaking', 'Times the matchmaking of a crowd that queues all at once.')
  .option('--players <N>', 'the larger crowd', numberFrom(100, 20_000, 100), 10_000)
  .parse()
  .opts<{ players: number }>();

await BenchCluster.run({ pollMs: POLL_MS }, async (cluster) => {
  await cluster.startServices(LOBBIES, ['--matchmaking', join(packageRoot(), 'examples/coop/matchmaking.yaml')]);
  const crowd = new LobbyCrowd((await cluster.connect()).bus);
  cluster.onClose(() => crowd.stop());
  await cluster.until('the lobbies', () => crowd.lobbies === LOBBIES.length);
  const areOnline = async (count: number): Promise<boolean> =>
    (await cluster.scrape())('players_online') === count * LOBBIES.length;

  /** From the first request until the last player has been told its room. */
  async function secondsFor(count: number): Promise<number> {
    crowd.arrive(count, partsOf(lobby).layout.hash);
    await cluster.until('the welcomes', () => crowd.welcomed.size === count && areOnline(count));
    const startMs = performance.now();
    crowd.sayAll({ type: 'request', sequence: 1, oldest: 1, action: { do: 'queue', mode: 'dungeon' } });
    await cluster.until('the rooms', () => crowd.rooms.size === count);
    const seconds = (performance.now() - startMs) / 1000;
    console.log(`${count} players in ${new Set(crowd.rooms.values()).size} rooms: ${fixed(seconds, 2)} s`);
    crowd.leave();
    await cluster.until('everyone to leave', () => areOnline(0));
    return seconds;
  }

  await secondsFor(players / 10);
  const rounds: number[][] = [];
  while (rounds.length < ROUNDS) rounds.push([await secondsFor(players / 10), await secondsFor(players)]);
  const seconds = median(rounds.map(([, large]) => large));
  const ratio = median(rounds.map(([small, large]) => large / small));
  judge(`the median is ${fixed(seconds, 2)} s`, seconds, LIMITS.seconds);
  judge(`ten times the players take ${fixed(ratio, 1)} times as long`, ratio, LIMITS.ratio);
});
