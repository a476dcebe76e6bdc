import { ANNOUNCEMENTS_SUBJECT, MalformedRowsError, stateSubject, type Border, type Checkpoint } from '@fraynet/proto';
import { MalformedError, type EntityId } from '@fraynet/schema';
import type { Arrival } from '../region/arrival.ts';
import { Strays } from '../region/handoffs.ts';
import type { RegionState } from '../region/region-state.ts';
import { Region } from '../region/region.ts';
import type { Session } from '../region/session.ts';
import type { ZoneParts } from '../zone-parts.ts';
import { Admissions } from './admissions.ts';
import { Attachments } from './attachments.ts';
import { Clerk } from './clerk.ts';
import { GatewayPeers } from './gateway-peers.ts';
import { Neighbours } from './neighbours.ts';
import { StatePublisher } from './state-publisher.ts';

/** A region, wired to all that it talks to: gateways, aoi, other regions, and its players' saved records. */
export class RegionTraffic {
  readonly region: Region;
  readonly gateways: GatewayPeers;
  readonly attachments: Attachments;
  readonly admissions: Admissions;
  readonly clerk: Clerk;
  readonly neighbours: Neighbours;
  readonly publisher: StatePublisher;
  readonly #zone: ZoneParts;
  readonly #strays: Strays;
  #arrivals: Arrival[] = [];
  /** By entity: where its attach is among those. */
  readonly #attaches = new Map<EntityId, number>();

  /** `released` is the checkpoint, if the last owner stopped at it. */
  constructor(zone: ZoneParts, state: RegionState, incarnation: number, released: Checkpoint | undefined) {
    const { log, counters } = zone;
    const arrive = this.arrive.bind(this);
    this.#zone = zone;
    this.#strays = new Strays(state);
    const publisher = (this.publisher = new StatePublisher(state, counters));
    const reconnect = (session: Session, generation: number): void => this.region.reconnect(session, generation);
    const attachments = (this.attachments = new Attachments(zone, { arrive, reconnect }));
    const clerk = (this.clerk = new Clerk(zone, state, arrive));
    const admissions = (this.admissions = new Admissions(zone, { state, attachments, clerk, arrive }));
    this.gateways = new GatewayPeers(zone, state, {
      onJoin: (route) => admissions.add(route),
      // One that comes before its route is attached is sent again after the sync.
      onMessage: ({ entity }, bytes) => arrive({ type: 'message', entity, bytes }),
      onFarewell: (route) => attachments.takeFarewell(route),
      onLost: (route, isSilent) => attachments.takeLoss(route, isSilent),
      onLinks: (rows) => arrive({ type: 'links', rows }),
      onInputs: (entity, bytes, start, end, waitedMs) => {
        if (!this.region.receiveInputs(entity, bytes, start, end, waitedMs)) this.#passOn(entity, bytes, start, end);
      },
    });
    this.neighbours = new Neighbours(
      zone,
      state,
      { incarnation, stored: released?.channels },
      {
        onParcel: (parcel) => this.region.adopt(parcel).forEach((session) => this.welcome(session)),
        onMail: (mail) => arrive({ type: 'mail', mail }),
        onGhosts: (border) => this.region.receiveGhosts(border),
        onInputs: (entity, bytes, start, end) => this.region.receiveInputs(entity, bytes, start, end, -1),
      },
    );
    this.region = new Region(state, zone.handlers, {
      joined: (session) => {
        this.welcome(session);
        admissions.finish(session.login.account);
      },
      left: (session, ending) => {
        clerk.leave(session, ending);
        attachments.close(session, ending);
        if (!session.hasJoined) admissions.finish(session.login.account, ending.reason, ending.detail);
      },
      refused: (account, reason, detail) => admissions.finish(account, reason, detail),
      message: (entity, bytes, unordered) => attachments.routeOf(entity)?.push({ data: { bytes, unordered } }),
      event: (row, lanes, isForEveryone) => publisher.addEvent(row, lanes, isForEveryone),
      mail: (region, mail) => this.neighbours.sendMail(region, mail),
      runTask: (id, name, data) => zone.runTask(state.region, id, name, data),
      log,
      counters,
    });
  }

  /** It enters the next tick. */
  arrive(arrival: Arrival): void {
    // What a connection that has since been replaced had been given says nothing of the new one.
    const at = (arrival.type === 'attach' ? this.#attaches.get(arrival.entity) : undefined) ?? this.#arrivals.length;
    if (arrival.type === 'attach') this.#attaches.set(arrival.entity, at);
    this.#arrivals[at] = arrival;
  }

  /** Call for each session that comes to the region. */
  welcome(session: Session): void {
    this.attachments.expect(session);
    this.clerk.welcome(session);
  }

  receiveBorder(border: Border): void {
    try {
      this.neighbours.receive(border);
    } catch (error) {
      if (!(error instanceof MalformedError || error instanceof MalformedRowsError)) throw error;
      this.#zone.counters.drop('bus-malformed');
    }
  }

  /** When this returns, nothing is waiting to enter the region, so its state is all there is to it. */
  tick(tick: number, { isWatched, mayHandOff }: { readonly isWatched: boolean; readonly mayHandOff: boolean }): void {
    const { layout, entities } = this.region.state;
    this.region.setPolicy(this.#zone.policy);
    this.admissions.update();
    this.attachments.update();
    const arrivals = this.#arrivals;
    this.#arrivals = [];
    this.#attaches.clear();
    this.region.tick(tick, arrivals);
    const despawned = entities.despawned.splice(0);
    this.publisher.noteDespawns(despawned);
    if (tick % layout.ticksPerSend === 0) {
      this.#publish(isWatched);
      if (mayHandOff && layout.regions.count > 1) this.#handOffStrays();
    }
    this.neighbours.flush(despawned);
    this.gateways.flush();
  }

  /** Call after each tick, unless the region is being released. */
  afterTick(): void {
    this.clerk.update();
    for (const border of this.neighbours.takeHeld()) this.receiveBorder(border);
  }

  /** Nothing more is asked of the store. */
  stop(): void {
    this.clerk.stop();
    this.admissions.stop();
  }

  #publish(isWatched: boolean): void {
    const { region, epoch } = this.region.state;
    const events = this.publisher.takeAnnouncements();
    if (events) this.#zone.sendLast(ANNOUNCEMENTS_SUBJECT, { announcement: { region, epoch, events } });
    if (isWatched) this.#zone.sendLast(stateSubject(region), { regionState: this.publisher.next() });
    else this.publisher.skip();
  }

  #handOffStrays(): void {
    const { state } = this.region;
    for (const [region, leaving] of this.#strays.find()) {
      if (!this.neighbours.isReceptive(region)) continue;
      for (const session of leaving.flatMap(({ id }) => state.sessions.byEntity.get(id) ?? [])) {
        this.attachments.sendOn(session, region);
        this.clerk.forget(session);
      }
      const departure = this.region.handOff(region, leaving);
      this.neighbours.sendParcel(departure);
      this.publisher.noteDeparture(departure.entities, region);
      this.#zone.counters.add('handoffs', leaving.length);
    }
  }

  #passOn(entity: EntityId, bytes: Uint8Array, start: number, end: number): void {
    const region = this.region.state.departures.regionOf(entity);
    if (region === undefined) this.#zone.counters.drop('input-without-session');
    else this.neighbours.forwardInputs(region, entity, bytes, start, end);
  }
}
