import {
  InputRowsWriter,
  LinkRowsWriter,
  type Close,
  type OpenedStream,
  type SessionEvent,
  type Uplink,
} from '@fraynet/bus';
import type { Span } from '@fraynet/telemetry';
import type { ClientSchema, Identity, Slot } from '@fraynet/transport';
import { REGION_LINK_REF } from '../connections/connection-slot.ts';

/** The link to the region of a slot's connection. Undefined until it has joined, and once its route is over. */
export function regionLinkOf(slot: Slot): RegionLink | undefined {
  return slot.ref(REGION_LINK_REF) as RegionLink | undefined;
}

/** Leads from a connection to the region that has its player. It lasts until a region has confirmed the connection's end. */
export class Route {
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
  /** Set once this gateway has ended the connection. It is repeated to each region that the route moves to. */
  closeEvent: Close | undefined;
  /** The span of a traced join, resume or handoff, until a region has accepted it. */
  span: Span | undefined;
  readonly #slot: Slot;

  constructor(connection: number, slot: Slot, identity: Identity, connectedMs: number) {
    this.#slot = slot;
    this.connection = connection;
    this.identity = identity;
    this.connectedMs = connectedMs;
    this.entity = identity.entity;
    this.isResume = identity.generation > 0;
  }

  get regionLink(): RegionLink | undefined {
    return regionLinkOf(this.#slot);
  }

  moveTo(link: RegionLink | undefined): void {
    this.regionLink?.routes.delete(this.connection);
    this.#slot.setRef(REGION_LINK_REF, link);
    link?.routes.set(this.connection, this);
    this.announce();
  }

  /** Asks its region to attach the connection to its session. */
  announce(): void {
    const { account, session, generation, data } = this.identity;
    const join = { account, session, generation, data, isResume: this.isResume, have: this.have };
    const { hash: schemaHash = '', mapCode = 0 } = this.schema ?? {};
    this.push({ join: { ...join, schemaHash, mapCode }, trace: this.span?.context });
    if (this.closeEvent) this.push({ close: this.closeEvent });
  }

  push(body: Omit<SessionEvent, 'connection'>): void {
    this.regionLink?.stream.push({ connection: this.connection, ...body });
  }
}

/** A gateway's stream to one region, with the connections whose players are there. */
export class RegionLink {
  readonly region: number;
  /** What goes with the next uplink: the players' inputs, and the round trips of their own links. */
  readonly inputRows = new InputRowsWriter();
  readonly linkRows = new LinkRowsWriter();
  /** By connection. */
  readonly routes = new Map<number, Route>();
  /** The owner's epoch that the stream is with, or 0 until one is known. */
  epoch = 0;
  stream: OpenedStream;
  /** When the region last answered, and when the link last had a route, on the awake clock. */
  heardMs: number;
  usedMs: number;

  constructor(region: number, stream: OpenedStream, awakeMs: number) {
    this.region = region;
    this.stream = stream;
    this.heardMs = this.usedMs = awakeMs;
  }

  /** Starts both directions afresh. Each session then finds its connection again, and mends what was lost. */
  restart(stream: OpenedStream): void {
    this.stream = stream;
    for (const route of this.routes.values()) route.announce();
  }

  discardRows(): void {
    this.inputRows.take();
    this.linkRows.take();
  }

  /** The uplink's rows are valid until the next input is added. */
  nextUplink(): Uplink {
    const { region, epoch, stream } = this;
    const rows = { inputs: this.inputRows.take(), links: this.linkRows.take() };
    return { region, epoch, ...stream.nextFrame(), ...rows };
  }
}
