import type { Report } from '@fraynet/rooms';
import * as referee from '@fraynet/rooms/rollback';
import type { MatchRecord, RollbackInput } from '@fraynet/rooms/rollback';
import { FaultyWire, SeededRandom } from '@fraynet/transport/testing';
import type { PeerPorts } from '../participant.ts';
import { Peer } from '../peer.ts';
import { chaseGame, type ChaseGame } from './chase-game.ts';

const FRAME_MS = 1000 / 60;

export interface Link {
  readonly rttMs: number;
  readonly loss?: number;
  readonly game?: ChaseGame;
}

/** One direction between a player and its gateway. */
class Path {
  isCut = false;
  readonly #link: Link;
  readonly #random: SeededRandom;
  readonly #wire: FaultyWire<() => void>;
  readonly #queue: { dueMs: number; arrive: () => void }[] = [];

  constructor(link: Link, random: SeededRandom) {
    this.#link = link;
    this.#random = random;
    this.#wire = new FaultyWire(random);
    this.#wire.faults = { delayMs: 0.45 * link.rttMs, jitterMs: 0.1 * link.rttMs, loss: link.loss };
  }

  unreliable(nowMs: number, arrive: () => void): void {
    if (!this.isCut) this.#wire.put(arrive, nowMs);
  }

  /** Each loss costs a round trip, and holds up what is behind. */
  reliable(nowMs: number, arrive: () => void): void {
    const { rttMs, loss = 0 } = this.#link;
    let dueMs = nowMs + rttMs / 2;
    while (this.#random.next() < loss) dueMs += rttMs + 30;
    this.#queue.push({ dueMs, arrive });
  }

  deliver(nowMs: number): void {
    for (const arrive of this.#wire.take(nowMs)) arrive();
    while (!this.isCut && this.#queue.length > 0 && this.#queue[0].dueMs <= nowMs) this.#queue.shift()?.arrive();
  }
}

export class Player {
  readonly peer: Peer<ChaseGame>;
  readonly up: Path;
  readonly down: Path;
  /** Whether it asks to come back when it is dropped. */
  rejoins = false;
  /** Whether the game calls `update`, and not only `poll`. */
  isDrawing = true;
  input: RollbackInput<ChaseGame> | undefined;
  readonly jumps: string[] = [];
  grabs = 0;
  cancels = 0;
  drops = 0;
  readonly desyncs: [number, number][] = [];
  move = 0;

  constructor(peer: Peer<ChaseGame>, link: Link, random: SeededRandom) {
    this.peer = peer;
    this.up = new Path(link, random);
    this.down = new Path(link, random);
    peer.onEvent('jumped', ({ seat, jumps }, tick) => this.jumps.push(`${tick} ${seat} ${jumps}`));
    peer.onEvent('grabbed', () => this.grabs++);
    peer.onCancel('grabbed', () => this.cancels++);
    peer.onDesync((tick, seat) => this.desyncs.push([tick, seat]));
  }

  cut(isCut = true): void {
    this.up.isCut = this.down.isCut = isCut;
  }
}

/** Peers, a lobby with its referee, and lossy links, in virtual time. */
export class TestRoom {
  nowMs = 0;
  match: MatchRecord;
  hostSeat = 0;
  readonly players = new Map<number, Player>();
  readonly random: SeededRandom;
  readonly chunks: Uint8Array[] = [];
  readonly errors: unknown[] = [];
  /** The states of these hosts are lost. */
  readonly mute = new Set<number>();
  readonly sent = { datagrams: 0, bytes: 0, mostBytes: 0, reports: 0, last: new Uint8Array(0) as Uint8Array };
  noteBytes = 0;
  /** Gets the reports in place of the referee. */
  divertReport: ((seat: number, report: Report) => void) | undefined;
  readonly settings: { lastTick: number };
  /** By tick, what the first peer to show it confirmed had. */
  readonly #checksums = new Map<number, number>();
  hasDiverged = false;

  constructor(links: readonly Link[], lastTick: number, seed = 1) {
    this.random = new SeededRandom(seed);
    this.settings = { lastTick };
    this.match = referee.startMatch([...links.keys()], seed);
    links.forEach((link, seat) => this.#connect(seat, link));
  }

  at(seat: number): Player {
    const player = this.players.get(seat);
    if (!player) throw new Error(`nobody has seat ${seat}`);
    return player;
  }

  join(seat: number, link: Link): Player {
    this.#commit(referee.addSeat(this.match, seat));
    return this.#connect(seat, link);
  }

  leave(seat: number): void {
    this.players.delete(seat);
    this.#commit(referee.removeSeat(this.match, seat));
  }

  run(durationMs: number): void {
    for (const endMs = this.nowMs + durationMs; this.nowMs < endMs;) {
      this.nowMs += FRAME_MS;
      for (const player of this.players.values()) player.up.deliver(this.nowMs);
      for (const player of this.players.values()) this.#frame(player);
    }
  }

  /** Until the record is over, and all have heard. */
  finish(): void {
    while (!this.match.end && this.nowMs < 600_000) this.run(500);
    this.run(2000);
  }

  #frame(player: Player): void {
    const { peer } = player;
    const { random } = this;
    player.down.deliver(this.nowMs);
    if (random.next() < 0.04) player.move = random.below(3) - 1;
    const input = { move: player.move, jump: random.next() < 0.01, note: random.bytes(this.noteBytes) };
    if (player.isDrawing) peer.update(this.nowMs, player.input ?? input);
    else peer.poll(this.nowMs);
    if (!this.#checksums.has(peer.confirmedTick)) this.#checksums.set(peer.confirmedTick, peer.checksum);
    this.hasDiverged ||= this.#checksums.get(peer.confirmedTick) !== peer.checksum;
  }

  #connect(seat: number, link: Link): Player {
    const ports: PeerPorts = {
      send: (bytes) => {
        const { sent } = this;
        sent.datagrams++;
        sent.bytes += bytes.length;
        sent.mostBytes = Math.max(sent.mostBytes, bytes.length);
        sent.last = bytes;
        player.up.unreliable(this.nowMs, () => {
          for (const other of this.players.values())
            if (other !== player) other.down.unreliable(this.nowMs, () => other.peer.receive(seat, bytes, this.nowMs));
        });
      },
      report: (json) => {
        this.sent.reports++;
        const text = JSON.stringify(json);
        if (this.divertReport) this.divertReport(seat, json);
        else player.up.reliable(this.nowMs, () => this.#commit(referee.takeReport(this.match, seat, JSON.parse(text))));
      },
      sendState: (to, bytes) =>
        player.up.reliable(this.nowMs, () => {
          const other = this.mute.has(seat) ? undefined : this.players.get(to);
          other?.down.reliable(this.nowMs, () => other.peer.receiveState(bytes, this.nowMs));
        }),
      record: (bytes) => player.up.reliable(this.nowMs, () => this.chunks.push(bytes)),
      onError: (error) => this.errors.push(error),
    };
    const options = { seat, settings: this.settings, match: this.match, isRecorded: true };
    const player = new Player(new Peer(link.game ?? chaseGame(), options, ports, this.nowMs), link, this.random);
    player.peer.setMatch(this.match, this.hostSeat, this.nowMs);
    this.players.set(seat, player);
    return player;
  }

  #commit(next: MatchRecord): void {
    if (next === this.match) return;
    const playing = referee.playingSeats(next);
    if (next.lacksState || !playing.includes(this.hostSeat))
      this.hostSeat = playing.find((seat) => seat > this.hostSeat) ?? playing.at(0) ?? this.hostSeat;
    const { hostSeat } = this;
    const match = (this.match = JSON.parse(JSON.stringify(referee.clearLack(next))) as MatchRecord);
    for (const player of this.players.values())
      player.down.reliable(this.nowMs, () => {
        // A version may be skipped once there is a newer one.
        if (match === this.match || this.random.next() < 0.7) this.#show(player, match, hostSeat);
      });
  }

  #show(player: Player, match: MatchRecord, hostSeat: number): void {
    const { peer } = player;
    const wasDropped = peer.isDropped;
    peer.setMatch(match, hostSeat, this.nowMs);
    if (!peer.isDropped) return;
    if (!wasDropped) player.drops++;
    if (player.rejoins) player.up.reliable(this.nowMs, () => this.#commit(referee.addSeat(this.match, peer.seat)));
  }
}
