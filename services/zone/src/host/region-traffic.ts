import { ANNOUNCEMENTS_SUBJECT, MalformedRowsError, stateSubject, type Border, type Handoff } from '@fraynet/bus';
import { MalformedError, type EntityId } from '@fraynet/schema';
import type { Arrival } from '../region/ports.ts';
import type { RegionState } from '../region/region-state.ts';
import { Region } from '../region/region.ts';
import type { Session } from '../region/sessions/sessions.ts';
import type { ZoneParts } from '../zone-parts.ts';
import { HandoffSender } from './neighbours/handoff-sender.ts';
import { Neighbours } from './neighbours/neighbours.ts';
import { Admissions } from './players/admissions.ts';
import { Attachments } from './players/attachments.ts';
import { GatewayPeers } from './players/gateway-peers.ts';
import { OfflineDelivery } from './players/offline-delivery.ts';
import { PlayerSaver } from './players/player-saver.ts';
import { StatePublisher } from './state-publisher.ts';

/** A region, wired to all that it talks to: gateways, aoi, other regions, and its players' saved records. */
export class RegionTraffic {
  readonly region: Region;
  readonly gateways: GatewayPeers;
  readonly attachments: Attachments;
  readonly admissions: Admissions;
  readonly saver: PlayerSaver;
  readonly offlineDelivery: OfflineDelivery;
  readonly neighbours: Neighbours;
  readonly publisher: StatePublisher;
  readonly handoffs: HandoffSender;
  readonly #zone: ZoneParts;
  #arrivals: Arrival[] = [];
  /** By entity: where its attach is among those. */
  readonly #attaches = new Map<EntityId, number>();

  constructor(zone: ZoneParts, state: RegionState, incarnation: number) {
    const { log, counters, watchdog, strikes } = zone;
    const arrive = this.arrive.bind(this);
    this.#zone = zone;
    const publisher = (this.publisher = new StatePublisher(state, counters, zone.handlers.hide !== undefined));
    const reconnect = (session: Session, generation: number): void => this.region.reconnect(session, generation);
    const attachments = (this.attachments = new Attachments(zone, { arrive, reconnect }));
    const saver = (this.saver = new PlayerSaver(zone, state, arrive));
    const { leavers } = saver;
    const admissions = (this.admissions = new Admissions(zone, { state, attachments, leavers, arrive }));
    const handoffs = (this.handoffs = new HandoffSender(zone, this));
    this.offlineDelivery = new OfflineDelivery(zone, state, leavers, arrive);
    this.gateways = new GatewayPeers(zone, state, {
      onJoin: (route) => admissions.add(route),
      // One that comes before its route is attached is sent again after the sync.
      onMessage: ({ entity }, bytes) => arrive({ type: 'message', entity, bytes }),
      onFarewell: (route) => attachments.takeFarewell(route),
      onLost: (route, isSilent) => attachments.takeLoss(route, isSilent),
      onLinks: (rows) => arrive({ type: 'links', rows }),
      onInputs: (entity, bytes, start, end, waitedMs) => {
        if (!this.region.receiveInputs(entity, bytes, start, end, waitedMs))
          handoffs.passInputs(entity, bytes, start, end);
      },
    });
    this.neighbours = new Neighbours(zone, state, incarnation, {
      onHandoff: (handoff) => this.#adopt(handoff),
      onMessage: (given) => {
        const message = zone.patches.translator.message(given);
        if (message) arrive({ type: 'region-message', message });
      },
      onForward: (region, message) => handoffs.sendMessage(region, message),
      onGhosts: (list) => this.region.receiveGhosts(list),
      onInputs: (entity, bytes, start, end) => this.region.receiveInputs(entity, bytes, start, end, -1),
    });
    this.region = new Region(state, zone.handlers, {
      joined: (session) => {
        this.welcome(session);
        admissions.finish(session.login.account);
      },
      left: (session, ending, lastMessages) => {
        saver.leave(session, ending, attachments.close(session, ending, lastMessages));
        if (!session.hasJoined) admissions.finish(session.login.account, ending.reason, ending.detail);
      },
      offlineSaved: (account, saved) => this.offlineDelivery.finish(account, saved),
      refused: (account, reason, detail) => admissions.finish(account, reason, detail),
      message: (entity, bytes, unordered) => attachments.routeOf(entity)?.push({ data: { bytes, unordered } }),
      event: (row, lanes, isForEveryone) => publisher.addEvent(row, lanes, isForEveryone),
      regionMessage: (region, message) => handoffs.sendMessage(region, message),
      log,
      counters,
      watchdog,
      strikes,
    });
  }

  /** Whether nothing is under way with any gateway, region or record. */
  get isQuiet(): boolean {
    const { attachments, admissions, saver, gateways, neighbours } = this;
    const hasNoPlayers = attachments.isEmpty && admissions.isEmpty && saver.leavers.isEmpty;
    return hasNoPlayers && this.#arrivals.length === 0 && gateways.isQuiet && neighbours.isQuiet;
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
    this.saver.welcome(session);
  }

  receiveBorder(border: Border): void {
    try {
      this.neighbours.receive(border);
    } catch (error) {
      if (!(error instanceof MalformedError || error instanceof MalformedRowsError)) throw error;
      this.#zone.counters.drop('bus-malformed');
    }
  }

  /** The tick takes all that is waiting to enter the region, and runs in `GameCalls.finish`. */
  beginTick(tick: number): void {
    this.region.setPolicy(this.#zone.policy);
    this.handoffs.takeBackIfLate();
    if (!this.admissions.isEmpty) this.admissions.update();
    if (!this.attachments.isEmpty) this.attachments.update();
    this.neighbours.hasFreshMessages = false;
    this.region.beginTick(tick, this.#arrivals);
    this.#arrivals = [];
    if (this.#attaches.size > 0) this.#attaches.clear();
  }

  /** Sends what the tick has made. With `commitMs`, which is how long a commit takes, entities may be handed off. */
  endTick(isWatched: boolean, commitMs: number | undefined): void {
    const { layout, entities, time } = this.region.state;
    const despawned = entities.despawned.splice(0);
    this.publisher.noteDespawns(despawned);
    if (time.tick % layout.ticksPerSend === 0) {
      this.#publish(isWatched);
      if (this.#zone.patches.list.regionCount > 1) this.handoffs.freezeStrays(commitMs);
    }
    this.neighbours.flush(despawned);
    this.gateways.flush();
  }

  /** Lets go of all that has waited for that tick to be stored. */
  release(storedTick: number): void {
    const { neighbours, handoffs, gateways, saver } = this;
    const { tasks, region } = this.region.state;
    const receivers = neighbours.release(storedTick);
    if (handoffs.release(storedTick)) gateways.flushNow();
    for (const receiver of receivers) neighbours.flushMessages(receiver);
    saver.release(storedTick);
    tasks.startStored(storedTick, (id, start) => this.#zone.runTask(region, id, start));
  }

  /** Nothing more is asked of the store. */
  stop(): void {
    this.saver.stop();
    this.admissions.stop();
    this.offlineDelivery.stop();
  }

  /**
   * A sender keeps what it knows that this build has no room for, but the build may have changed while a handoff was on
   * its way. Such an entity lies dormant here, and such a player is saved as it came, and logged out.
   */
  #adopt(given: Handoff): void {
    const { patches, storeFaults, nowMs } = this.#zone;
    const { state } = this.region;
    const onUnfit = (error: Error): unknown =>
      storeFaults.report(error, 'take in an entity', { region: state.region }, nowMs);
    const { handoff, leavers } = patches.translator.handoff(given, { isLenient: true, onUnfit });
    for (const record of leavers) this.saver.leavers.add(record, state.time.tick + 1);
    for (const session of this.region.adopt(handoff)) this.welcome(session);
  }

  #publish(isWatched: boolean): void {
    const { region, epoch } = this.region.state;
    const events = this.publisher.takeAnnouncements();
    if (events) this.#zone.sendLast(ANNOUNCEMENTS_SUBJECT, { announcement: { region, epoch, events } });
    if (isWatched) this.#zone.sendLast(stateSubject(region), { regionState: this.publisher.next() });
    else this.publisher.skip();
  }
}
