import type { EntityId } from '@fraynet/schema';
import type { DisconnectReason } from '@fraynet/transport';
import type { Arrival } from '../../region/ports.ts';
import type { RegionState } from '../../region/region-state.ts';
import type { Region } from '../../region/region.ts';
import type { Ending, Session } from '../../region/sessions/sessions.ts';
import type { ZoneContext } from '../../zone-context.ts';
import type { Route } from './gateway-peers.ts';

/** How long a session waits for a connection, by why it has none. Any other reason ends it at once. */
const GRACE_MS: Partial<Record<DisconnectReason, number>> = {
  // Its gateway has yet to find it here, which may take as long as a gateway keeps looking.
  'session-lost': 15_000,
  // The client has made another connection at the same gateway.
  superseded: 5000,
  // The client has had its timeout to resume, but one that did so at the last moment may be on its way.
  'timed-out': 500,
  // A client that hears nothing over this connection may be making another.
  bottleneck: 500,
};

/** A session that has ended keeps its connection for this long, for the replies that wait for its last save. */
const LAST_REPLIES_MS = 10_000;

type AttachmentZone = Pick<ZoneContext, 'busClock' | 'counters'>;

/** The region that a part of its host works for. */
export interface HostedRegion {
  readonly state: RegionState;
  readonly region: Pick<Region, 'reconnect'>;
  /** Queues something for the region's next tick. */
  arrive(arrival: Arrival): void;
}

/** Which connection each of a region's sessions has. A session outlives a connection, and only its newest counts. */
export class Attachments {
  readonly #zone: AttachmentZone;
  readonly #host: HostedRegion;
  readonly #routes = new Map<EntityId, Route>();
  readonly #unattached = new Map<EntityId, { readonly untilMs: number; readonly reason: DisconnectReason }>();
  readonly #closing = new Map<Route, { readonly untilMs: number; readonly ending: Ending }>();

  constructor(zone: AttachmentZone, host: HostedRegion) {
    this.#zone = zone;
    this.#host = host;
  }

  get isEmpty(): boolean {
    return this.#routes.size + this.#unattached.size + this.#closing.size === 0;
  }

  routeOf(entity: EntityId): Route | undefined {
    return this.#routes.get(entity);
  }

  /** Call for each session that comes to the region. */
  expect({ entity }: Session): void {
    this.#wait(entity.id, 'session-lost');
  }

  attach(route: Route, session: Session): void {
    const entity = session.entity.id;
    const earlier = this.#routes.get(entity);
    const isClosing = route.closeReason !== undefined && route.closeReason in GRACE_MS;
    if (route.join.generation < session.generation || (earlier && isClosing)) {
      route.close('superseded', '');
      return;
    }
    earlier?.close('superseded', '');
    if (route.join.generation > session.generation) this.#zone.counters.add('resumes');
    this.#host.region.reconnect(session, route.join.generation);
    route.entity = entity;
    this.#routes.set(entity, route);
    this.#unattached.delete(entity);
    route.push({ accept: { entity } });
    this.#host.arrive({ type: 'attach', entity, have: route.join.have });
    this.takeClose(route);
  }

  /** Acts on a close from the route's gateway, if there has been one. */
  takeClose(route: Route): void {
    if (!route.closeReason || this.#routes.get(route.entity) !== route) return;
    // A gateway that drains still passes on what is sent until the region has closed the route too.
    if (route.closeReason in GRACE_MS) this.#detach(route, route.closeReason);
    else this.#leave(route.entity, route.closeReason);
  }

  takeLoss(route: Route, isSilent: boolean): void {
    this.#detach(route, 'session-lost', isSilent ? 0 : undefined);
  }

  /** The session has ended. Returns what to call once its last save is written, if there are messages that wait for that. */
  close({ entity }: Session, ending: Ending, lastMessages: readonly Uint8Array[]): () => void {
    const route = this.#take(entity.id);
    const finish = (): void => {
      for (const bytes of lastMessages) route?.push({ data: { bytes, unordered: false } });
      route?.close(ending.reason, ending.detail);
      if (route) this.#closing.delete(route);
    };
    if (lastMessages.length === 0) finish();
    else if (route) this.#closing.set(route, { untilMs: this.#zone.busClock.ms + LAST_REPLIES_MS, ending });
    return finish;
  }

  /** The session is frozen for a handoff. Returns what sends its connection on, to wherever it ends up. */
  handOver({ entity, link, awaitsRestart, outbox }: Session): (region: number) => void {
    const route = this.#take(entity.id);
    const have = link === 'synced' && !awaitsRestart ? outbox.next : 0;
    return (region) => route?.sendOn(region, have);
  }

  /** Call before each tick. */
  update(): void {
    for (const [route, { untilMs, ending }] of this.#closing)
      if (this.#zone.busClock.ms >= untilMs && this.#closing.delete(route)) route.close(ending.reason, ending.detail);
    for (const [entity, { untilMs, reason }] of this.#unattached) {
      if (this.#zone.busClock.ms < untilMs) continue;
      this.#unattached.delete(entity);
      this.#leave(entity, reason === 'superseded' ? 'timed-out' : reason);
    }
  }

  #detach(route: Route, reason: DisconnectReason, graceMs?: number): void {
    if (this.#routes.get(route.entity) !== route) return;
    this.#routes.delete(route.entity);
    route.close(reason, '');
    this.#wait(route.entity, reason, graceMs);
  }

  #wait(entity: EntityId, reason: DisconnectReason, graceMs = GRACE_MS[reason] ?? 0): void {
    if (graceMs > 0) this.#unattached.set(entity, { untilMs: this.#zone.busClock.ms + graceMs, reason });
    else this.#leave(entity, reason);
  }

  #leave(entity: EntityId, reason: DisconnectReason): void {
    this.#host.arrive({ type: 'leave', entity, ending: { reason, detail: '' } });
  }

  #take(entity: EntityId): Route | undefined {
    const route = this.#routes.get(entity);
    this.#routes.delete(entity);
    this.#unattached.delete(entity);
    return route;
  }
}
