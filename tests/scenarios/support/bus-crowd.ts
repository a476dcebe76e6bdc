import {
  BusCodec,
  InputRowsWriter,
  LinkRowsWriter,
  processSubject,
  SessionStream,
  type Downlink,
  type SessionEvent,
} from '@fraynet/bus';
import { commandBody, InputCodec, InputRing, withSequence } from '@fraynet/replication';
import { BitWriter, layoutOf, type Game, type GameLayout } from '@fraynet/schema';
import type { ServiceCore, VirtualCluster } from '@fraynet/testing';
import type { Bot, BotScenario } from '@fraynet/world';
import type { RegionState } from '@fraynet/zone';

const ID = 'crowd-0';
const DELAY_MS = 40;
const JITTER_MS = 50;
/** Too little for the jitter and the loss together, so that some inputs are late. */
const LEAD_TICKS = 4;
const REPEATED_INPUTS = 6;
const LINKS_EVERY_TICKS = 8;

interface Walker {
  readonly connection: number;
  readonly inputs: InputRing;
  readonly position: { x: number; y: number; z: number };
  region: number;
  entity: number;
  commands: number;
  /** Undefined until it is in the world. */
  next?: (nowMs: number) => unknown;
}

interface Line {
  readonly stream: SessionStream;
  readonly inputs: InputRowsWriter;
  readonly links: LinkRowsWriter;
}

/**
 * Bots that speak to zones on the bus, as a gateway would for them, over links that lose, delay and reorder. They have no
 * client and no view, and peek at the regions for their own place, so they cost a tenth of what virtual players do.
 * Regions must stay with their zones.
 */
export class BusCrowd implements ServiceCore {
  readonly subjects = [processSubject(ID)];
  readonly isDrained = false;
  nextUpdateMs = 0;
  readonly #cluster: VirtualCluster<Game>;
  readonly #scenario: BotScenario;
  readonly #loss: number;
  readonly #layout: GameLayout;
  readonly #bus: BusCodec;
  readonly #codec: InputCodec;
  readonly #out = new BitWriter();
  readonly #walkers: Walker[];
  /** By region. */
  readonly #lines: Line[];
  #tick = 0;

  constructor(cluster: VirtualCluster<Game>, game: Game, scenario: BotScenario, count: number, loss: number) {
    const layout = (this.#layout = layoutOf(game));
    this.#cluster = cluster;
    this.#scenario = scenario;
    this.#loss = loss;
    this.#codec = new InputCodec(layout);
    const process = cluster.startOwn(ID, this);
    this.#bus = new BusCodec(ID, {
      publish: (subject, bytes) => cluster.bus.publish(process, subject, bytes),
      drop: (reason) => cluster.counters.drop(reason),
    });
    this.#lines = Array.from({ length: layout.regions.count }, () => {
      return { stream: new SessionStream(), inputs: new InputRowsWriter(), links: new LinkRowsWriter() };
    });
    this.#walkers = Array.from({ length: count }, (_, connection) => {
      const inputs = new InputRing(layout, REPEATED_INPUTS);
      return { connection, inputs, position: { x: 0, y: 0, z: 0 }, region: 0, entity: 0, commands: 0 };
    });
    for (const walker of this.#walkers) this.#join(walker, walker.connection % layout.regions.count, 0);
  }

  drain(): never {
    throw new Error('a crowd does not drain');
  }

  receiveBus(bytes: Uint8Array): void {
    const receive = ({ region, slice }: Downlink): void => {
      if (slice) this.#lines[region].stream.receive(slice, (event) => this.#hear(event));
    };
    this.#bus.receive(bytes, ({ downlinks }) => downlinks?.regions.forEach(receive));
  }

  update(nowMs: number): void {
    const states: RegionState[] = [];
    for (const { core } of this.#cluster.zones) for (const state of core.states) states[state.region] = state;
    this.nextUpdateMs = nowMs + this.#layout.tickMs / 4;
    if (states[0].time.tick === this.#tick) return;
    this.#tick = states[0].time.tick;
    for (const walker of this.#walkers) this.#play(walker, states[walker.region]);
    for (const { id, core } of this.#cluster.zones) {
      const regions = core.states.map(({ region, epoch }) => {
        const { stream, inputs, links } = this.#lines[region];
        const rows = { inputs: inputs.take(), links: links.take() };
        return { region, epoch, stream: 1, isOpen: false, slice: stream.nextSlice(), ...rows };
      });
      this.#bus.publish(processSubject(id), { uplinks: { regions } });
    }
  }

  #join(walker: Walker, region: number, have: number): void {
    const { connection, entity } = walker;
    const login = {
      account: `walker-${connection}`,
      session: connection.toString(16).padStart(16, 'f'),
      generation: 0,
    };
    const data = this.#scenario.tokenData ?? new Uint8Array(0);
    walker.region = region;
    const join = { ...login, data, isResume: entity !== 0, have, schemaHash: '', mapCode: 0 };
    this.#lines[region].stream.push({ connection, join });
  }

  #hear({ connection, accept, moved, close }: SessionEvent): void {
    const walker = this.#walkers[connection];
    if (close) throw new Error(`walker ${connection} was dropped: ${close.reason} ${close.detail}`);
    if (moved) this.#join(walker, moved.region, moved.have);
    if (accept) walker.entity = accept.entity;
  }

  #play(walker: Walker, { sessions, entities }: RegionState): void {
    const { random, scheduler } = this.#cluster;
    const { entity, inputs } = walker;
    const session = sessions.byEntity.get(entity);
    if (!session && !walker.next) return;
    const { position } = walker;
    if (session) ({ x: position.x, y: position.y, z: position.z } = entities.positionOf(session.entity));
    walker.next ??= this.#scenario.start(this.#botOf(walker));
    const tick = this.#tick + LEAD_TICKS;
    this.#layout.input.store(walker.next(scheduler.nowMs), inputs.lanes, inputs.at(tick), 'clamp');
    if (tick % LINKS_EVERY_TICKS === 0)
      this.#lines[walker.region].links.add(entity, 2 * DELAY_MS + JITTER_MS * random.next(), JITTER_MS / 3);
    if (random.next() < this.#loss) return;
    const claim = { lagMs: 150 + 60 * random.next(), midDelayMs: 200, aim: 0, shots: [] };
    this.#codec.write(this.#out.reset(), session?.outbox.next ?? 0, inputs, tick, REPEATED_INPUTS, 0, claim);
    const message = this.#out.toBytes();
    const arrive = (): void => this.#lines[walker.region].inputs.add(entity, 0, message, message.length);
    scheduler.after(DELAY_MS + JITTER_MS * random.next(), arrive);
  }

  #botOf(walker: Walker): Bot<Game> {
    const command = (name: string, data: unknown): void => {
      const bytes = withSequence(walker.commands++, commandBody(this.#layout.commands.named(name), data, 0));
      this.#lines[walker.region].stream.push({ connection: walker.connection, data: { bytes, unordered: false } });
    };
    const self = { [this.#layout.player.components[0].name]: { position: walker.position } };
    return { self, random: () => this.#cluster.random.next(), command } as unknown as Bot<Game>;
  }
}
