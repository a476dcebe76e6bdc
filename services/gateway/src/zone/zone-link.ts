import type { Counters, Log } from '@fraynet/platform/ports';
import {
  REGION,
  processSubject,
  SessionStream,
  type BusCodec,
  type Downlink,
  type SessionEvent,
  type ZoneBeacon,
} from '@fraynet/proto';
import type { AwakeClock } from '../awake-clock.ts';
import { hasValidTiming, TickSchedule } from './tick-schedule.ts';

/** Ten beacons. */
const SILENT_AFTER_MS = 1000;
/** As long as a zone waits for a gateway. */
const GONE_AFTER_MS = 15_000;
/** While the zone has this much to ack, no client joins and reliable data waits at the clients. */
export const MAX_STREAM_BYTES = 8 * 1024 * 1024;

export interface ZoneListener {
  onEvent(event: SessionEvent): void;
  /** The zone no longer knows any session that it was sent. */
  onSessionsLost(): void;
}

interface Zone {
  readonly id: string;
  readonly subject: string;
  readonly epoch: number;
  readonly schedule: TickSchedule;
  heardAwakeMs: number;
}

/** The zone that owns the world, and the stream of session events to and from it. */
export class ZoneLink {
  readonly #bus: BusCodec;
  readonly #awake: AwakeClock;
  readonly #log: Log;
  readonly #counters: Counters;
  readonly #listener: ZoneListener;
  #zone: Zone | undefined;
  #stream = new SessionStream();
  #streamNumber = 0;
  /**
   * Whether the zone has answered on this stream. Events wait until it has, because it opens a stream only from a
   * slice that starts at zero, and the first slice may be lost.
   */
  #open = false;

  constructor(bus: BusCodec, awake: AwakeClock, ports: { log: Log; counters: Counters }, listener: ZoneListener) {
    this.#bus = bus;
    this.#awake = awake;
    this.#log = ports.log;
    this.#counters = ports.counters;
    this.#listener = listener;
  }

  get schedule(): TickSchedule | undefined {
    return this.#zone?.schedule;
  }

  get isLive(): boolean {
    return this.#zone !== undefined && this.#awake.ms - this.#zone.heardAwakeMs < SILENT_AFTER_MS;
  }

  get unackedBytes(): number {
    return this.#stream.unackedBytes;
  }

  get isBackedUp(): boolean {
    return this.#stream.unackedBytes >= MAX_STREAM_BYTES;
  }

  push(event: SessionEvent): void {
    this.#stream.push(event);
  }

  receiveBeacon(sender: string, beacon: ZoneBeacon, nowMs: number): void {
    const zone = this.#zone;
    if (beacon.region !== REGION) return;
    if (!hasValidTiming(beacon)) {
      this.#counters.drop('bus-malformed');
    } else if (zone?.id === sender && zone.epoch === beacon.epoch) {
      zone.heardAwakeMs = this.#awake.ms;
      zone.schedule.observe(beacon, nowMs);
    } else if (!zone || beacon.epoch > zone.epoch || (beacon.epoch === zone.epoch && !this.isLive)) {
      this.#log.info({ zone: sender, epoch: beacon.epoch }, 'following a zone');
      const schedule = new TickSchedule(beacon, nowMs);
      const subject = processSubject(sender);
      this.#zone = { id: sender, subject, epoch: beacon.epoch, schedule, heardAwakeMs: this.#awake.ms };
      this.#restartStream();
    } else {
      this.#counters.drop('bus-stale-zone');
    }
  }

  receiveDownlink(sender: string, downlink: Downlink): void {
    const zone = this.#zone;
    const { region, epoch, stream, slice } = downlink;
    if (zone?.id !== sender || region !== REGION || epoch !== zone.epoch || stream !== this.#streamNumber) {
      this.#counters.drop('bus-stale-zone');
      return;
    }
    zone.heardAwakeMs = this.#awake.ms;
    if (downlink.reset) {
      this.#restartStream();
      return;
    }
    this.#open = true;
    if (!slice) return;
    this.#stream.receive(slice, (event) => {
      this.#listener.onEvent(event);
    });
  }

  publishUplink(inputs: Uint8Array): void {
    if (!this.#zone) return;
    if (this.#awake.ms - this.#zone.heardAwakeMs >= GONE_AFTER_MS) {
      this.#log.warn({ zone: this.#zone.id }, 'the zone has stopped answering, so its sessions end');
      this.#zone = undefined;
      this.#restartStream();
      return;
    }
    const slice = this.#open ? this.#stream.nextSlice() : { first: 0, ack: 0, events: [] };
    this.#bus.publish(this.#zone.subject, { uplink: { stream: this.#streamNumber, slice, inputs } });
  }

  #restartStream(): void {
    this.#streamNumber++;
    // Events that never left are as good on the new stream.
    if (!this.#open) return;
    this.#open = false;
    this.#stream = new SessionStream();
    this.#listener.onSessionsLost();
  }
}
