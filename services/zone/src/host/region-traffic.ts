import type { Border, Handoff } from '@fraynet/bus';
import type { EntityId } from '@fraynet/schema';
import type { Changes, Checkpoint } from '@fraynet/store';
import type { Arrival } from '../region/ports.ts';
import type { RegionState } from '../region/region-state.ts';
import { Region } from '../region/region.ts';
import type { Session } from '../region/sessions/sessions.ts';
import { isMalformed } from '../storage/zone-store.ts';
import type { ZoneContext } from '../zone-context.ts';
import { HandoffSender } from './neighbours/handoff-sender.ts';
import { Neighbours } from './neighbours/neighbours.ts';
import { Admissions } from './players/admissions.ts';
import { Attachments } from './players/attachments.ts';
import { GatewayPeers } from './players/gateway-peers.ts';
import { OfflineDelivery } from './players/offline-delivery.ts';
import { PlayerSaver, type Leavers } from './players/player-saver.ts';
import { StatePublisher } from './state-publisher.ts';
import type { Watcher } from './watchers.ts';

/**
 * A region, wired to all that it talks to: gateways, the aoi, other regions, and its players' saved records. What comes in
 * between two ticks is queued by `arrive`. What must not be lost leaves only by `release`, once its tick is stored.
 */
export class RegionTraffic {
  readonly state: RegionState;
  readonly region: Region;
  readonly gateways: GatewayPeers;
  readonly attachments: Attachments;
  readonly admissions: Admissions;
  readonly saver: PlayerSaver;
  readonly leavers: Leavers;
  readonly offlineDelivery: OfflineDelivery;
  readonly neighbours: Neighbours;
  readonly publisher: StatePublisher;
  readonly handoffs: HandoffSender;
  readonly #zone: ZoneContext;
  #arrivals: Arrival[] = [];
  /** By entity: the index of its `attach` in `#arrivals`. */
  readonly #attaches = new Map<EntityId, number>();

  constructor(zone: ZoneContext, state: RegionState, incarnation: number) {
    const { log, counters, watchdog, strikes } = zone;
    const arrive = this.arrive.bind(this);
    this.#zone = zone;
    this.state = state;
    const publisher = (this.publisher = new StatePublisher(state, counters, zone.handlers.hide !== undefined));
    const attachments = (this.attachments = new Attachments(zone, this));
    const saver = (this.saver = new PlayerSaver(zone, this));
    const admissions = (this.admissions = new Admissions(zone, this));
    const handoffs = (this.handoffs = new HandoffSender(zone, this));
    this.leavers = saver.leavers;
    this.offlineDelivery = new OfflineDelivery(zone, this);
    this.gateways = new GatewayPeers(zone, state, {
      onJoin: (route) => admissions.add(route),
      // A message that comes before its route is attached is lost here, and the client sends it again after its sync.
      onMessage: ({ entity }, bytes) => arrive({ type: 'message', entity, bytes }),
      onClosed: (route) => attachments.takeClose(route),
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
        admissions.finish(session.account);
      },
      left: (session, ending, lastMessages) => {
        saver.leave(session, ending, attachments.close(session, ending, lastMessages));
        if (!session.hasJoined) admissions.finish(session.account, ending.reason, ending.detail);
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
    const { attachments, admissions, leavers, gateways, neighbours } = this;
    const hasNoPlayers = attachments.isEmpty && admissions.isEmpty && leavers.isEmpty;
    return hasNoPlayers && this.#arrivals.length === 0 && gateways.isQuiet && neighbours.isQuiet;
  }

  get hasChanges(): boolean {
    return this.state.hasChanges || this.neighbours.hasChanges || !this.leavers.changes.isEmpty;
  }

  /** Queues something for the next tick. */
  arrive(arrival: Arrival): void {
    // A later attach replaces an earlier one, whose count of delivered messages says nothing of the new connection.
    const at = (arrival.type === 'attach' ? this.#attaches.get(arrival.entity) : undefined) ?? this.#arrivals.length;
    if (arrival.type === 'attach') this.#attaches.set(arrival.entity, at);
    this.#arrivals[at] = arrival;
  }

  /** Call for each session that comes to the region. */
  welcome(session: Session): void {
    this.attachments.expect(session);
    this.saver.welcome(session);
  }

  /** Has a player read the saved record of `about`, who is on the other side of a transfer. */
  nudge(session: Session, about: string): void {
    this.saver.nudge(session, about);
  }

  receiveBorder(border: Border): void {
    try {
      this.neighbours.receive(border);
    } catch (error) {
      if (!isMalformed(error)) throw error;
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
  endTick(watchers: readonly Watcher[], commitMs: number | undefined): void {
    const { layout, tick } = this.state;
    const despawned = this.state.takeDespawned();
    this.publisher.noteDespawns(despawned);
    if (tick % layout.ticksPerSend === 0) {
      this.#zone.outbound.addPublication(this.publisher.publish(watchers));
      if (this.#zone.patches.regionCount > 1) this.handoffs.freezeStrays(commitMs);
    }
    this.neighbours.flush(despawned);
    this.gateways.flush();
  }

  /** Call after `endTick`, before its commit is taken. Starts the work on players' records that is due. */
  updateRecords(storedTick: number): void {
    if (this.state.playerCount > 0) this.saver.update();
    if (!this.leavers.isEmpty) this.leavers.update(storedTick);
    if (this.state.kept.size > 0) this.offlineDelivery.update();
  }

  /** Lets go of all that has waited for that tick to be stored. */
  release(storedTick: number): void {
    const { neighbours, handoffs, gateways, saver } = this;
    const { tasks, region } = this.state;
    const receivers = neighbours.release(storedTick);
    if (handoffs.release(storedTick)) gateways.flushNow();
    for (const receiver of receivers) neighbours.flushMessages(receiver);
    saver.release(storedTick);
    tasks.startStored(storedTick, (id, start) => this.#zone.tasks.run(region, id, start));
  }

  /** The result of this, and that of `checkpoint`, must be encoded before the region goes on. */
  takeChanges(): Changes<Partial<Checkpoint>> {
    const { outbox } = this.neighbours;
    const [left, sent] = [this.leavers.changes.take(), outbox.changes.take()];
    const changes = this.state.takeChanges(left.removed, sent.removed);
    const { written } = changes;
    written.leavers = this.leavers.save(left.written);
    written.outbox = outbox.save(sent.written);
    written.lastMessageSerial = outbox.lastSerial;
    written.receipts = this.neighbours.takeReceipts();
    return changes;
  }

  checkpoint(isFinal: boolean): Partial<Checkpoint> {
    return { leavers: this.leavers.save(), ...this.state.checkpoint(isFinal), ...this.neighbours.save(isFinal) };
  }

  /** Nothing more is asked of the store. */
  stop(): void {
    for (const { jobs } of [this.saver, this.leavers, this.admissions, this.offlineDelivery]) jobs.cancelAll();
  }

  /**
   * A sender keeps back what does not fit this build, but the build may have changed while a handoff was on its way.
   * An entity that does not fit then lies dormant here, and a player that does not is saved as it came, and logged out.
   */
  #adopt(given: Handoff): void {
    const { patches, storeFaults } = this.#zone;
    const { state } = this;
    const onUnfit = (error: Error): unknown => storeFaults.report(error, 'take in an entity', { region: state.region });
    const { handoff, leavers } = patches.translator.handoff(given, { isLenient: true, onUnfit });
    for (const record of leavers) this.leavers.add(record, state.tick + 1);
    for (const session of this.region.adopt(handoff)) this.welcome(session);
  }
}
