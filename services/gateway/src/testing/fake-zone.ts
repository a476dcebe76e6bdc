import {
  BusCodec,
  Phase,
  PRESENCE_SUBJECT,
  processSubject,
  readInputRows,
  StreamAcceptor,
  type AcceptedStream,
  type SessionEvent,
  type Uplink,
} from '@fraynet/bus';

const BLANK_CLAIM = { incarnation: 1, load: 1, waitingSinceTick: 0, isBeginning: false, successor: '', isFull: false };

export interface Rates {
  readonly tickHz: number;
  readonly sendHz: number;
}

export type Publish = (subject: string, bytes: Uint8Array) => void;

/** A zone with no world: it accepts every player as entity `100 + connection`, and records all that it is sent. */
export class FakeZone {
  readonly events: (SessionEvent & { readonly region: number })[] = [];
  readonly inputs: { connection: number; region: number; waitedMs: number; bytes: number[] }[] = [];
  /** One for each message, whatever regions it is for. */
  readonly uplinkTimesMs: number[] = [];
  readonly id: string;
  /** When tick 0 is due. */
  originMs = 0;
  acceptsPlayers = true;
  /** Those that it claims, of four. */
  regions = [0];
  phase: number = Phase.running;
  readonly #epoch: number;
  readonly #rates: Rates;
  readonly #bus: BusCodec;
  /** By region. */
  readonly #acceptors = [0, 1, 2, 3].map(
    (region) =>
      new StreamAcceptor<AcceptedStream>({
        open: (link) => link,
        onReplaced: () => undefined,
        refuse: (gateway, number) => this.#answer(region, { gateway, number }),
      }),
  );
  #tick = -1;
  #beaconDueMs = 0;

  constructor(id: string, epoch: number, rates: Rates, publish: Publish) {
    this.id = id;
    this.#epoch = epoch;
    this.#rates = rates;
    this.#bus = new BusCodec(id, { publish, drop: fail });
  }

  /** For tests with one gateway. */
  send(event: SessionEvent, region = 0): void {
    for (const { stream } of this.#acceptors[region].links.values()) stream.push(event);
  }

  forgetGateways(): void {
    for (const { links } of this.#acceptors) links.clear();
  }

  receive(bytes: Uint8Array, nowMs: number): void {
    this.#bus.receive(bytes, ({ sender, uplinks }) => {
      if (!uplinks) return;
      this.uplinkTimesMs.push(nowMs);
      for (const uplink of uplinks.regions) this.#receiveUplink(sender, uplink);
    });
  }

  /** Returns the tick if it ran one. */
  update(nowMs: number): number | undefined {
    const tickTime = ((nowMs - this.originMs) * this.#rates.tickHz) / 1000;
    if (nowMs >= this.#beaconDueMs) {
      this.#beaconDueMs = nowMs + 100;
      const claim = { ...BLANK_CLAIM, epoch: this.#epoch, phase: this.phase };
      const regions = this.regions.map((region) => ({ ...claim, region }));
      const game = { regionCount: 4, clusterHash: '', storageHash: '', isDraining: false, policy: [], hostHealth: 0 };
      const zoneBeacon = { regions, sentMs: nowMs, tickTime, ...this.#rates, ...game };
      this.#bus.publish(PRESENCE_SUBJECT, { zoneBeacon });
    }
    if (Math.floor(tickTime) === this.#tick) return undefined;
    this.#tick = Math.floor(tickTime);
    this.#acceptors.forEach(({ links }, region) => links.forEach((link) => this.#answer(region, link)));
    return this.#tick;
  }

  #receiveUplink(gateway: string, uplink: Uplink): void {
    const { region, slice, inputs } = uplink;
    const stream = this.#acceptors[region].linkFor(gateway, uplink)?.stream;
    if (!stream || !slice) return;
    stream.receive(slice, (event) => {
      const { connection, join, data, close } = event;
      this.events.push({ connection, region, join, data, close });
      if (join && this.acceptsPlayers) stream.push({ connection, accept: { entity: 100 + connection } });
      if (close) stream.push({ connection, close });
    });
    readInputRows(inputs, (entity, waitedMs, start, end) => {
      this.inputs.push({ connection: entity - 100, region, waitedMs, bytes: [...inputs.subarray(start, end)] });
    });
  }

  #answer(region: number, { gateway, number, stream }: Partial<AcceptedStream> & Omit<AcceptedStream, 'stream'>): void {
    const regions = [{ region, epoch: this.#epoch, stream: number, slice: stream?.nextSlice() }];
    this.#bus.publish(processSubject(gateway), { downlinks: { regions } });
  }
}

export function fail(reason: string): never {
  throw new Error(`the gateway published a message that was dropped as ${reason}`);
}
