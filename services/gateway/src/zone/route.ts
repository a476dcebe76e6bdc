import type { Close, SessionEvent } from '@fraynet/bus';
import type { Span } from '@fraynet/telemetry';
import type { ClientSchema, Identity } from '@fraynet/transport';
import type { RegionLink } from './region-link.ts';

/** The way from a connection to its session. It lasts until a region has confirmed the connection's end. */
export class Route {
  /** Undefined until it has joined, and once it is over. */
  link: RegionLink<Route> | undefined;
  /** Zero until it is known. */
  entity: number;
  readonly connection: number;
  readonly identity: Identity;
  /** When its handshake began. */
  readonly connectedMs: number;
  /** Whether the session has been in the world. */
  isResume: boolean;
  /** The connection has been given every message of the session below this. */
  have = 0;
  /** What the client's greeting has named. Undefined for a client that sends none, which checks the sync itself. */
  schema: ClientSchema | undefined;
  farewell: Close | undefined;
  /** Of a join, resume or handoff that is traced, until a region has accepted it. */
  span: Span | undefined;

  constructor(connection: number, identity: Identity, connectedMs: number) {
    this.connection = connection;
    this.identity = identity;
    this.connectedMs = connectedMs;
    this.entity = identity.entity;
    this.isResume = identity.generation > 0;
  }

  moveTo(link: RegionLink<Route> | undefined): void {
    this.link?.routes.delete(this.connection);
    this.link = link;
    link?.routes.set(this.connection, this);
    this.announce();
  }

  /** Asks its region for the session. */
  announce(): void {
    const { account, session, generation, data } = this.identity;
    const join = { account, session, generation, data, isResume: this.isResume, have: this.have };
    const { hash: schemaHash = '', mapCode = 0 } = this.schema ?? {};
    this.push({ join: { ...join, schemaHash, mapCode }, trace: this.span?.context });
    if (this.farewell) this.push({ close: this.farewell });
  }

  push(body: Omit<SessionEvent, 'connection'>): void {
    this.link?.stream.push({ connection: this.connection, ...body });
  }
}
