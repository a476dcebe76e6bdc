import type { RegionMessage } from '@fraynet/bus';
import type { EntityId } from '@fraynet/schema';
import { Strays } from '../../region/borders/handoffs.ts';
import type { EntityHandle } from '../../region/entities/entities.ts';
import type { Region } from '../../region/region.ts';
import type { Session } from '../../region/sessions/sessions.ts';
import type { ZoneContext } from '../../zone-context.ts';
import type { Attachments, HostedRegion } from '../players/attachments.ts';
import type { PlayerSaver } from '../players/player-saver.ts';
import type { StatePublisher } from '../state-publisher.ts';
import type { Neighbours } from './neighbours.ts';
import type { Outgoing } from './region-outbox.ts';

/** Entities stand frozen for this long at least, or for three times what a commit has lately taken, up to the most. */
const LEAST_PATIENCE_MS = 200;
const MOST_PATIENCE_MS = 2000;
/** How often an entity that does not fit the other region's build is checked again. */
const RECHECK_MS = 2000;
/** Each of a client's messages repeats its unacked inputs, so a few are enough. */
const KEPT_INPUT_MESSAGES = 4;

/** The entities that are frozen for one region. */
interface PendingHandoff {
  readonly outgoing: Outgoing;
  readonly entities: readonly EntityId[];
  /** Each tells a player's gateway which region to turn to. */
  readonly redirects: readonly ((region: number) => void)[];
  /** Messages that do not wait for the store, but must not overtake the handoff. */
  readonly messages: RegionMessage[];
  readonly inputs: Map<EntityId, Uint8Array[]>;
}

type HandoffZone = Pick<ZoneContext, 'nowMs' | 'directory' | 'peers' | 'patches' | 'counters'>;

interface HandoffParts extends HostedRegion {
  readonly region: Region;
  readonly neighbours: Neighbours;
  readonly attachments: Pick<Attachments, 'handOver'>;
  readonly saver: Pick<PlayerSaver, 'forget'>;
  readonly publisher: Pick<StatePublisher, 'noteDeparture'>;
  welcome(session: Session): void;
}

/**
 * Hands entities off. They are frozen after a tick, and leave once its commit is in the store, which is usually before
 * the next. If the store is slow to answer, nobody else has heard of the handoff yet, so the region takes them back and
 * steps its players through the ticks that they have missed.
 */
export class HandoffSender {
  /** Whether the last call of `freezeStrays` found entities outside the region. */
  hasStrays = false;
  /** Whether it found some that could have left but for a commit in flight. */
  awaitsFreeCommit = false;
  readonly #zone: HandoffZone;
  readonly #parts: HandoffParts;
  #strays: Strays | undefined;
  /** These were all frozen after the same tick. */
  readonly #frozen: PendingHandoff[] = [];
  readonly #byEntity = new Map<EntityId, PendingHandoff>();
  readonly #refusedUntilMs = new WeakMap<EntityHandle, number>();
  #takeBackMs = Infinity;

  constructor(zone: HandoffZone, parts: HandoffParts) {
    this.#zone = zone;
    this.#parts = parts;
  }

  get isFrozen(): boolean {
    return this.#frozen.length > 0;
  }

  /** Call after a tick. Nothing is frozen without `commitMs`, which is given if this tick's commit can start at once. */
  freezeStrays(commitMs: number | undefined): void {
    const { state, region, neighbours, attachments, saver } = this.#parts;
    const { tick } = state;
    const mayFreeze = commitMs !== undefined && this.#frozen.length === 0;
    this.hasStrays = this.awaitsFreeCommit = false;
    if (state.ownCount === 0) return;
    for (const [to, leaving] of (this.#strays ??= new Strays(state)).find(this.#fits)) {
      const isReceptive = leaving.length > 0 && neighbours.isReceptive(to);
      this.hasStrays = true;
      this.awaitsFreeCommit ||= isReceptive && !mayFreeze;
      if (!isReceptive || !mayFreeze) continue;
      const entities = leaving.map(({ id }) => id);
      const sessions = entities.flatMap((id) => state.sessions.byEntity.get(id) ?? []);
      const redirects = sessions.map((session) => attachments.handOver(session));
      for (const session of sessions) saver.forget(session);
      const message = { entity: 0, hops: 0, tick, handoff: { contents: region.handOff(to, leaving), isStale: false } };
      const accounts = sessions.map(({ account }) => account);
      const outgoing = neighbours.outbox.add(to, message, tick, accounts);
      const handoff: PendingHandoff = { outgoing, entities, redirects, messages: [], inputs: new Map() };
      this.#frozen.push(handoff);
      for (const id of entities) this.#byEntity.set(id, handoff);
      state.wantsCommit = true;
      this.#takeBackMs = this.#zone.nowMs + Math.min(MOST_PATIENCE_MS, Math.max(LEAST_PATIENCE_MS, 3 * commitMs));
    }
  }

  sendMessage(region: number, message: RegionMessage): void {
    const handoff = message.tick ? undefined : this.#byEntity.get(message.entity);
    if (handoff) handoff.messages.push(message);
    else this.#parts.neighbours.send(region, message);
  }

  /** Takes the inputs of a player who is not in the region. */
  passInputs(entity: EntityId, bytes: Uint8Array, start: number, end: number): void {
    const { state, neighbours } = this.#parts;
    const inputs = this.#byEntity.get(entity)?.inputs;
    const to = state.departures.regionOf(entity);
    const copy = (): Uint8Array => new Uint8Array(bytes.subarray(start, end));
    if (inputs) inputs.set(entity, [...(inputs.get(entity) ?? []), copy()].slice(-KEPT_INPUT_MESSAGES));
    else if (to !== undefined) neighbours.forwardInputs(to, entity, bytes, start, end);
    else this.#zone.counters.drop('input-without-session');
  }

  /** Call once the outbox has let go of what waited for that tick. Returns whether any entities have left. */
  release(storedTick: number): boolean {
    const { neighbours, publisher } = this.#parts;
    if (this.#frozen.length === 0 || this.#frozen[0].outgoing.tick > storedTick) return false;
    for (const { outgoing, entities, redirects, messages, inputs } of this.#take()) {
      const { region } = outgoing;
      for (const held of messages) neighbours.send(region, held);
      for (const [entity, list] of inputs) for (const bytes of list) neighbours.forwardInputs(region, entity, bytes);
      for (const redirect of redirects) redirect(region);
      publisher.noteDeparture(entities, region);
      this.#zone.counters.add('handoffs', entities.length);
    }
    return true;
  }

  /** Call just before a tick, so that the messages which come back with them have run before the next commit. */
  takeBackIfLate(): void {
    const parts = this.#parts;
    const { state, region, neighbours } = parts;
    if (this.#frozen.length === 0 || this.#zone.nowMs < this.#takeBackMs) return;
    for (const { outgoing, entities, redirects, messages, inputs } of this.#take()) {
      const ids = new Set(entities);
      const isTheirs = (entry: Outgoing): boolean => entry === outgoing || ids.has(entry.message.entity);
      const taken = neighbours.outbox.takeBack(outgoing.region, isTheirs, state.tick + 1);
      for (const held of [...taken.map((entry) => entry.message), ...messages]) {
        if (held.handoff) for (const session of region.adopt(held.handoff)) parts.welcome(session);
        else parts.arrive({ type: 'region-message', message: held });
      }
      for (const [entity, list] of inputs)
        for (const bytes of list) region.receiveInputs(entity, bytes, 0, bytes.length, -1);
      for (const redirect of redirects) redirect(state.region);
      this.#zone.counters.add('handoffs_taken_back', entities.length);
    }
  }

  /** During a deploy, an entity that does not fit the other region's build plays on here. */
  readonly #fits = (entity: EntityHandle, to: number): boolean => {
    const { state } = this.#parts;
    const { nowMs, patches, peers, directory } = this.#zone;
    const hash = peers.storageHashOf(directory.get(to)?.zone ?? '') ?? state.version.storageHash;
    if (hash === state.version.storageHash) return true;
    if (nowMs < (this.#refusedUntilMs.get(entity) ?? -Infinity)) return false;
    const fits = patches.holds(hash, () => state.plainOf(entity));
    if (!fits) this.#refusedUntilMs.set(entity, nowMs + RECHECK_MS);
    return fits;
  };

  #take(): PendingHandoff[] {
    this.#byEntity.clear();
    return this.#frozen.splice(0);
  }
}
