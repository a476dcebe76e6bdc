import { BusCodec, CHANNEL_SLICE_MS, PRESENCE_SUBJECT, processSubject, SessionStream, type Bus } from '@fraynet/bus';
import { readJson, writeJson, type ClientMessage, type LobbyUpdate } from '@fraynet/rooms';

const ID = 'gateway-crowd';
const TICK_HZ = 30;

/** Stands in on the bus for gateways and their clients, more of whom than one machine could run. */
export class LobbyCrowd {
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
