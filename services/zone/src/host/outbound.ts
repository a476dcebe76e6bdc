import {
  ANNOUNCEMENTS_SUBJECT,
  processSubject,
  type Border,
  type BusCodec,
  type Downlink,
  type InputTrace,
} from '@fraynet/bus';
import type { Publication } from './state-publisher.ts';

/** Gathers what a zone's regions send in one update, so that each other process gets one message. */
export class Outbound {
  /** Gives the traces that leave with a region's state. */
  tracesOf: (region: number) => InputTrace[] | undefined = () => undefined;
  readonly #bus: BusCodec;
  readonly #downlinks = new Map<string, Downlink[]>();
  readonly #borders = new Map<string, Border[]>();
  readonly #publications: Publication[] = [];

  constructor(bus: BusCodec) {
    this.#bus = bus;
  }

  addDownlink(gateway: string, downlink: Downlink): void {
    if (!this.#downlinks.get(gateway)?.push(downlink)) this.#downlinks.set(gateway, [downlink]);
  }

  addBorder(zone: string, border: Border): void {
    if (!this.#borders.get(zone)?.push(border)) this.#borders.set(zone, [border]);
  }

  /** It leaves after the downlinks, so that a reply is at its gateway in time to share a datagram with the tick's batch. */
  addPublication(publication: Publication): void {
    this.#publications.push(publication);
  }

  /** Returns the borders for the zone `ownId`, which need no bus. */
  flush(ownId: string): Border[] {
    const own = this.#borders.get(ownId) ?? [];
    for (const [zone, borders] of this.#borders)
      if (zone !== ownId) this.#bus.publish(processSubject(zone), { borders: { borders } });
    for (const [gateway, regions] of this.#downlinks)
      this.#bus.publish(processSubject(gateway), { downlinks: { regions } });
    for (const { region, announcement, states } of this.#publications.splice(0)) {
      if (announcement) this.#bus.publish(ANNOUNCEMENTS_SUBJECT, { announcement });
      const traces = states.size > 0 ? this.tracesOf(region) : undefined;
      for (const [aoi, regionState] of states) this.#bus.publish(processSubject(aoi), { regionState, traces });
    }
    if (this.#borders.size > 0) this.#borders.clear();
    if (this.#downlinks.size > 0) this.#downlinks.clear();
    return own;
  }
}
