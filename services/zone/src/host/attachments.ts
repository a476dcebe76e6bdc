import type { EntityId } from '@fraynet/schema';
import type { DisconnectReason } from '@fraynet/transport';
import type { Arrival } from '../region/arrival.ts';
import type { Ending } from '../region/ending.ts';
import type { Session } from '../region/session.ts';
import type { ZoneParts } from '../zone-parts.ts';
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

export interface AttachmentListener {
  arrive(arrival: Arrival): void;
  reconnect(session: Session, generation: number): void;
}

/** Which connection each of a region's sessions has. A session outlives a connection, and only its newest counts. */
export class Attachments {
  readonly #zone: ZoneParts;
  readonly #listener: AttachmentListener;
  readonly #routes = new Map<EntityId, Route>();
  readonly #unattached = new Map<EntityId, { readonly untilMs: number; readonly reason: DisconnectReason }>();

  constructor(zone: ZoneParts, listener: AttachmentListener) {
    this.#zone = zone;
    this.#listener = listener;
  }

  routeOf(entity: EntityId): Route | undefined {
    return this.#routes.get(entity);
  }

  /** Call for each session that comes to the region. */
  expect({ entity }: Session): void {
    this.#wait(entity.id, 'session-lost', GRACE_MS['session-lost']);
  }

  attach(route: Route, session: Session): void {
    const entity = session.entity.id;
    const earlier = this.#routes.get(entity);
    const isFading = route.farewell !== undefined && route.farewell in GRACE_MS;
    if (route.join.generation < session.generation || (earlier && isFading)) {
      route.close('superseded', '');
      return;
    }
    earlier?.close('superseded', '');
    if (route.join.generation > session.generation) this.#zone.counters.add('resumes');
    this.#listener.reconnect(session, route.join.generation);
    route.entity = entity;
    this.#routes.set(entity, route);
    this.#unattached.delete(entity);
    route.push({ accept: { entity } });
    this.#listener.arrive({ type: 'attach', entity, have: route.join.have });
    this.takeFarewell(route);
  }

  takeFarewell(route: Route): void {
    if (route.farewell) this.#detach(route, route.farewell, GRACE_MS[route.farewell]);
  }

  takeLoss(route: Route, isSilent: boolean): void {
    this.#detach(route, 'session-lost', isSilent ? 0 : GRACE_MS['session-lost']);
  }

  /** The session has ended. */
  close({ entity }: Session, { reason, detail }: Ending): void {
    this.#take(entity.id)?.close(reason, detail);
  }

  /** The session has been handed off. */
  sendOn({ entity, link, awaitsRestart, outbox }: Session, region: number): void {
    this.#take(entity.id)?.sendOn(region, link === 'synced' && !awaitsRestart ? outbox.next : 0);
  }

  /** Call before each tick. */
  update(): void {
    for (const [entity, { untilMs, reason }] of this.#unattached) {
      if (this.#zone.busClock.ms < untilMs) continue;
      this.#unattached.delete(entity);
      this.#wait(entity, reason === 'superseded' ? 'timed-out' : reason);
    }
  }

  #detach(route: Route, reason: DisconnectReason, graceMs: number | undefined): void {
    if (this.#routes.get(route.entity) !== route) return;
    this.#routes.delete(route.entity);
    route.close(reason, '');
    this.#wait(route.entity, reason, graceMs);
  }

  #wait(entity: EntityId, reason: DisconnectReason, graceMs = 0): void {
    if (graceMs > 0) this.#unattached.set(entity, { untilMs: this.#zone.busClock.ms + graceMs, reason });
    else this.#listener.arrive({ type: 'leave', entity, ending: { reason, detail: '' } });
  }

  #take(entity: EntityId): Route | undefined {
    const route = this.#routes.get(entity);
    this.#routes.delete(entity);
    this.#unattached.delete(entity);
    return route;
  }
}
