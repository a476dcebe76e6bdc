import { processSubject } from '@fraynet/bus';
import type { StoreReply } from '@fraynet/store';
import { Counters } from '@fraynet/telemetry';
import { recordingLog, recordingTracer } from '@fraynet/test-support';
import { mintToken, parseAddress, rowCipher, sameAddress, type Address, type MintOptions } from '@fraynet/transport';
import { batchOf, datagramsOf, FaultyWire, SeededRandom, type Datagram } from '@fraynet/transport/testing';
import { loadSodiumAeads } from '@fraynet/udp';
import { GatewayCore } from '../gateway-core.ts';
import type { GatewayCoreOptions, GatewaySettings } from '../gateway-options.ts';
import { FakeAoi } from './fake-aoi.ts';
import { FakeZone, type Rates } from './fake-zone.ts';
import { TestClient } from './test-client.ts';

const PROTOCOL_ID = 0x1122334455667788n;
const START_UNIX_MS = 1_800_000_000_000;
const CLAIM_MS = 3;
const tokenAead = loadSodiumAeads();
const cipher = rowCipher(PROTOCOL_ID, tokenAead.chacha);

export interface TestGateway {
  readonly id: string;
  readonly core: GatewayCore;
  readonly address: Address;
  readonly counters: Counters;
  readonly logLines: string[];
}

interface TestService {
  readonly id: string;
  receive(bytes: Uint8Array, nowMs: number): void;
  update(nowMs: number): unknown;
}

export interface ClusterOptions extends Partial<Rates>, Partial<GatewaySettings> {
  readonly seed?: number;
  readonly isTraced?: boolean;
}

/** Real gateway cores and client connections, with a fake zone, aois and store, stepped a millisecond at a time. */
export class TestCluster {
  readonly random: SeededRandom;
  readonly bus: FaultyWire<{ subject: string; bytes: Uint8Array }>;
  /** The gateways have it if the cluster `isTraced`. */
  readonly tracer = recordingTracer(() => this.nowMs);
  readonly claims = new Set<string>();
  readonly clients: TestClient[] = [];
  /** Those in here get no time. What is sent to a gateway waits for it, and what is sent to others is lost. */
  readonly stalled = new Set<TestGateway | TestService>();
  /** The fake zones and aois, and any other that a test adds. */
  readonly services: TestService[] = [];
  /** The store's, on their way to the gateways. */
  readonly answers: FaultyWire<() => void>;
  readonly privateKey: Uint8Array;
  readonly gateway: TestGateway;
  readonly aoi: FakeAoi;
  zone: FakeZone;
  store: 'up' | 'down' | 'hung' = 'up';
  /** What the clients that are added from now on greet with. */
  greeting: Uint8Array | undefined;
  nowMs = 0;
  readonly #options: ClusterOptions & Rates;
  readonly #gateways = new Map<TestGateway, { datagrams: Datagram[]; messages: Uint8Array[] }>();
  readonly #clientsByPort = new Map<number, TestClient>();
  #processCount = 0;
  #claimsBeganUnixMs = 0;

  /** Runs until the gateway is ready. */
  constructor(options: ClusterOptions = {}) {
    this.#options = { tickHz: 30, sendHz: 30, ...options };
    this.random = new SeededRandom(options.seed ?? 1);
    this.privateKey = this.random.bytes(32);
    this.bus = new FaultyWire(this.random);
    this.bus.faults = { delayMs: 0 };
    this.answers = new FaultyWire(this.random);
    this.answers.faults = { delayMs: CLAIM_MS };
    this.gateway = this.startGateway('192.0.2.1:7777');
    this.zone = this.startZone(1);
    this.aoi = this.startAoi();
    this.run(100);
  }

  readonly publish = (subject: string, bytes: Uint8Array): void => {
    this.bus.put({ subject, bytes }, this.nowMs);
  };

  /** It takes the place of any gateway at that address, as after a crash. */
  startGateway(at: string, own: Partial<GatewayCoreOptions> = {}): TestGateway {
    const id = `gateway-${this.#processCount++}`;
    const address = parseAddress(at);
    const counters = new Counters();
    const { log, lines } = recordingLog();
    const settings = { privateKey: this.privateKey, protocolId: PROTOCOL_ID, budgetKbit: 256, ...this.#options };
    const core = new GatewayCore(
      { ...settings, id, advertise: [address], cipher, tokenAead, ...own },
      {
        send: (batch) => this.#sendDown(datagramsOf(batch, address, this.nowMs)),
        publish: this.publish,
        store: ({ key }, done) => this.#claim(key, done),
        claimsBeganUnixMs: () => this.#claimsBeganUnixMs,
        random: this.random.bytes,
        unixMs: () => START_UNIX_MS + this.nowMs,
        log,
        counters,
        tracer: this.#options.isTraced ? this.tracer : undefined,
      },
    );
    for (const other of this.#gateways.keys()) if (sameAddress(other.address, address)) this.#gateways.delete(other);
    const gateway = { id, core, address, counters, logLines: lines };
    this.#gateways.set(gateway, { datagrams: [], messages: [] });
    return gateway;
  }

  startZone(epoch: number, regions = [0]): FakeZone {
    const { tickHz, sendHz } = this.#options;
    const zone = new FakeZone(`zone-${this.#processCount++}`, epoch, { tickHz, sendHz }, this.publish);
    zone.regions = regions;
    this.services.push(zone);
    return zone;
  }

  startAoi(): FakeAoi {
    const aoi = new FakeAoi(`aoi-${this.#processCount++}`, this.publish);
    this.services.push(aoi);
    return aoi;
  }

  get unixSeconds(): number {
    return (START_UNIX_MS + this.nowMs) / 1000;
  }

  mint(options: Partial<MintOptions> = {}): Uint8Array {
    const keys = { privateKey: this.privateKey, protocolId: PROTOCOL_ID, random: this.random.bytes };
    return mintToken({ ...keys, addresses: [this.gateway.address], nowUnixSeconds: this.unixSeconds, ...options });
  }

  /** All clients share one IP address. One that is given another's port takes its datagrams from then on. */
  addClient(token = this.mint(), port = 10_000 + this.clients.length): TestClient {
    const address = parseAddress(`198.51.100.1:${port}`);
    const client = new TestClient(token, address, cipher, this.random, this.nowMs, this.greeting);
    this.clients.push(client);
    this.#clientsByPort.set(port, client);
    return client;
  }

  /** Adds a client, and runs until it has had time to become a viewer. */
  connect(token?: Uint8Array, port?: number): TestClient {
    const client = this.addClient(token, port);
    this.run(300);
    return client;
  }

  /** Hands the first gateway datagrams that no client sent. */
  inject(datagrams: readonly Pick<Datagram, 'from' | 'bytes'>[]): void {
    this.gateway.core.receiveDatagrams(batchOf(datagrams), this.nowMs);
  }

  /** The store forgets every claim, and knows that it has. */
  loseClaims(): void {
    this.claims.clear();
    this.#claimsBeganUnixMs = START_UNIX_MS + this.nowMs;
  }

  /** Longer steps get through a long wait sooner. */
  run(ms: number, eachMs?: (elapsedMs: number) => void, stepMs = 1): void {
    for (let elapsedMs = 0; elapsedMs < ms; elapsedMs += stepMs) {
      this.nowMs += stepMs;
      eachMs?.(elapsedMs);
      for (const client of this.clients) this.#stepClient(client);
      for (const answer of this.answers.take(this.nowMs)) answer();
      this.#stepServices();
      this.#deliverBus();
      this.#stepGateways();
      this.#deliverBus();
    }
  }

  #stepClient(client: TestClient): void {
    client.update(this.nowMs);
    for (const datagram of client.up.take(this.nowMs)) {
      for (const [{ address }, inbox] of this.#gateways)
        if (sameAddress(address, datagram.to)) inbox.datagrams.push(datagram);
    }
  }

  #stepServices(): void {
    const { tickHz, sendHz } = this.#options;
    const running = this.services.filter((service) => !this.stalled.has(service));
    for (const service of running) {
      const tick = service.update(this.nowMs);
      if (service !== this.zone || typeof tick !== 'number' || tick % (tickHz / sendHz) !== 0) continue;
      for (const aoi of running) if (aoi instanceof FakeAoi) aoi.sendBatches(tick);
    }
  }

  #stepGateways(): void {
    for (const [gateway, { datagrams, messages }] of this.#gateways) {
      if (this.stalled.has(gateway)) continue;
      const { core } = gateway;
      for (const bytes of messages.splice(0)) core.receiveBus(bytes, this.nowMs);
      if (datagrams.length > 0) core.receiveDatagrams(batchOf(datagrams.splice(0)), this.nowMs);
      if (this.nowMs >= core.nextUpdateMs) core.update(this.nowMs);
    }
  }

  #deliverBus(): void {
    for (const { subject, bytes } of this.bus.take(this.nowMs)) {
      for (const [{ core }, inbox] of this.#gateways) if (core.subjects.includes(subject)) inbox.messages.push(bytes);
      for (const service of this.services) {
        if (subject === processSubject(service.id) && !this.stalled.has(service)) service.receive(bytes, this.nowMs);
      }
    }
  }

  #sendDown(datagrams: Datagram[]): void {
    for (const datagram of datagrams) {
      const client = this.#clientsByPort.get(datagram.to.port);
      client?.sentTo.push(datagram);
      client?.down.put(datagram, this.nowMs);
    }
  }

  #claim(key: string, done: (reply: StoreReply | Error) => void): void {
    if (this.store === 'hung') return;
    const reply = this.store === 'down' ? new Error('the store is down') : { revision: Number(!this.claims.has(key)) };
    if (this.store !== 'down') this.claims.add(key);
    this.answers.put(() => done(reply), this.nowMs);
  }
}
