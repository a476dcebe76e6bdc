import {
  BusCodec,
  Phase,
  PRESENCE_SUBJECT,
  processSubject,
  readInputRows,
  SessionStream,
  type SessionEvent,
  type Uplink,
} from '@fraynet/proto';

export interface Rates {
  readonly tickHz: number;
  readonly sendHz: number;
}

export type Publish = (subject: string, bytes: Uint8Array) => void;

/** A zone with no world: it accepts every player as entity `100 + connection`, and records all that it is sent. */
export class FakeZone {
  readonly events: SessionEvent[] = [];
  readonly inputs: { connection: number; waitedMs: number; bytes: number[] }[] = [];
  readonly uplinkTimesMs: number[] = [];
  readonly id: string;
  /** When tick 0 is due. */
  originMs = 0;
  acceptsPlayers = true;
  readonly #epoch: number;
  readonly #rates: Rates;
  readonly #bus: BusCodec;
  readonly #gateways = new Map<string, { number: number; stream: SessionStream }>();
  #tick = -1;
  #beaconDueMs = 0;

  constructor(id: string, epoch: number, rates: Rates, publish: Publish) {
    this.id = id;
    this.#epoch = epoch;
    this.#rates = rates;
    this.#bus = new BusCodec(id, { publish, drop: fail });
  }

  /** For tests with one gateway. */
  send(event: SessionEvent): void {
    for (const { stream } of this.#gateways.values()) stream.push(event);
  }

  forgetGateways(): void {
    this.#gateways.clear();
  }

  receive(bytes: Uint8Array, nowMs: number): void {
    this.#bus.receive(bytes, ({ sender, uplinks }) => {
      for (const uplink of uplinks?.regions ?? []) this.#receiveUplink(sender, uplink, nowMs);
    });
  }

  /** Returns the tick if it ran one. */
  update(nowMs: number): number | undefined {
    const tickTime = ((nowMs - this.originMs) * this.#rates.tickHz) / 1000;
    if (nowMs >= this.#beaconDueMs) {
      this.#beaconDueMs = nowMs + 100;
      const claim = { region: 0, epoch: this.#epoch, incarnation: 1, phase: Phase.running, load: 1 };
      const regions = [{ ...claim, settledTick: 0, successor: '' }];
      const game = { regionCount: 1, clusterHash: '', storageHash: '', isDraining: false };
      this.#bus.publish(PRESENCE_SUBJECT, {
        zoneBeacon: { regions, sentMs: nowMs, tickTime, ...this.#rates, ...game },
      });
    }
    if (Math.floor(tickTime) === this.#tick) return undefined;
    this.#tick = Math.floor(tickTime);
    for (const [id, { number, stream }] of this.#gateways) this.#answer(id, number, stream);
    return this.#tick;
  }

  #receiveUplink(sender: string, { stream: number, isOpen, slice, inputs }: Uplink, nowMs: number): void {
    this.uplinkTimesMs.push(nowMs);
    if (this.#gateways.get(sender)?.number !== number && !isOpen) {
      this.#gateways.set(sender, { number, stream: new SessionStream() });
    }
    const gateway = this.#gateways.get(sender);
    if (gateway?.number !== number || !slice) {
      this.#answer(sender, number, undefined);
      return;
    }
    gateway.stream.receive(slice, (event) => {
      const { connection } = event;
      this.events.push(event);
      if (event.join && this.acceptsPlayers) gateway.stream.push({ connection, accept: { entity: 100 + connection } });
      if (event.close) gateway.stream.push({ connection, close: event.close });
    });
    readInputRows(inputs, (entity, waitedMs, start, end) => {
      this.inputs.push({ connection: entity - 100, waitedMs, bytes: [...inputs.subarray(start, end)] });
    });
  }

  #answer(gateway: string, number: number, stream: SessionStream | undefined): void {
    const regions = [{ region: 0, epoch: this.#epoch, stream: number, slice: stream?.nextSlice() }];
    this.#bus.publish(processSubject(gateway), { downlinks: { regions } });
  }
}

export function fail(reason: string): never {
  throw new Error(`the gateway published a message that was dropped as ${reason}`);
}
