import {
  DatagramCodec,
  Frame,
  memberAt,
  rollbackLayoutOf,
  type MatchEnd,
  type MatchRecord,
  type Rollback,
  type RollbackEventName,
  type RollbackInput,
  type RollbackState,
} from '@fraynet/rooms/rollback';
import { MalformedError } from '@fraynet/schema';
import { Callbacks } from '../session/callbacks.ts';
import { LocalInput } from './input-history.ts';
import type { Match, MatchListener, MatchStats, MatchStatus } from './match.ts';
import { Participant, type PeerContext, type PeerPorts } from './participant.ts';

/** If the game has not called `update` for this long, `poll` runs the ticks. */
const IDLE_MS = 100;
const END_STATUS = { finished: 'finished', desync: 'desynced', abandoned: 'abandoned' } as const;

interface PeerOptions {
  readonly seat: number;
  readonly settings: object;
  readonly match: MatchRecord;
  readonly isRecorded: boolean;
}

/**
 * One seat of one rollback match, with no I/O. The game is given it as a `Match`.
 *
 * Every peer simulates the whole match, and guesses the inputs that have yet to arrive. When a guess proves wrong, it
 * runs the ticks again from there. The lobby's referee only says who plays, in a match record. While the record admits
 * this seat, the peer has a `Participant`, which holds the inputs (`InputHistory`) and the states (`Simulation`).
 *
 * The order of calls:
 * 1. The constructor and then `setMatch` take the record, and `setMatch` takes each later version of it.
 * 2. `receive` takes each datagram from another peer, and `receiveState` the host's state, for a late joiner.
 * 3. The game calls `update` on each frame, and the room calls `poll` a few times a tick. Both send whatever is due
 *    through the ports, and then run the game's listeners.
 * 4. The match is over when a record has an `end`, or after `abandon`.
 */
export class Peer<R extends Rollback = Rollback> implements Match<R> {
  readonly seat: number;
  readonly stats: MatchStats = { rollbacks: 0, replayedTicks: 0, stalls: 0, malformed: 0, stale: 0 };
  readonly #context: PeerContext;
  readonly #callbacks: Callbacks;
  #record: MatchRecord;
  #participant: Participant | undefined;
  /** What to show while there is no simulation. */
  #last: Frame;
  #state: unknown;
  #updatedMs = -Infinity;

  /** Throws what the game's `start` throws. */
  constructor(rollback: R, { seat, settings, match, isRecorded }: PeerOptions, ports: PeerPorts, nowMs: number) {
    const layout = rollbackLayoutOf(rollback);
    const codec = new DatagramCodec(layout);
    const callbacks = (this.#callbacks = new Callbacks((error) => ports.onError(error)));
    const events: PeerContext['events'] = {
      onEvent: ({ name }, data, tick) => void callbacks.announceEvent(`event ${name}`, data, tick, false),
      onCancel: ({ name }, data, tick) => void callbacks.announceEvent(`cancel ${name}`, data, tick, true),
    };
    const input = new LocalInput(layout, codec.inputs);
    const onFailure = (error: unknown): void =>
      callbacks.later(() => {
        throw error;
      });
    this.#context = { layout, seat, isRecorded, codec, input, stats: this.stats, ports, events, onFailure };
    this.seat = seat;
    this.#record = match;
    this.#last = new Frame(layout).start(settings, match.seed);
    this.#follow(undefined, nowMs);
    if (match.epoch === 0) this.#participant?.offer(this.#last);
    this.#simulate();
  }

  /** Whether the others play on without this seat. After `addSeat` it comes back as a late joiner. */
  get isDropped(): boolean {
    return this.status === 'dropped';
  }

  get status(): MatchStatus {
    const { end, waiting } = this.#record;
    const participant = this.#participant;
    if (end) return this.#isOutvoted(end) ? 'desynced' : END_STATUS[end.reason];
    if (this.#confirmed.finishTick !== 0) return 'finished';
    if (!participant) return waiting.includes(this.seat) ? 'joining' : 'dropped';
    if (!participant.simulation) return 'joining';
    return participant.isStalled ? 'stalled' : 'playing';
  }

  get state(): RollbackState<R> {
    return (this.#state ??= this.#predicted.loadState()) as RollbackState<R>;
  }

  get tick(): number {
    return this.#predicted.finishTick || this.#predicted.tick;
  }

  get confirmedTick(): number {
    return this.#confirmed.finishTick || this.#confirmed.tick;
  }

  get checksum(): number {
    return this.#confirmed.checksum;
  }

  get #predicted(): Frame {
    return this.#participant?.simulation?.predicted ?? this.#last;
  }

  get #confirmed(): Frame {
    return this.#participant?.simulation?.confirmed ?? this.#last;
  }

  onEvent<Name extends RollbackEventName<R>>(name: Name, listener: MatchListener<R, Name>): () => void {
    return this.#callbacks.listen(`event ${this.#context.layout.event(name).name}`, listener);
  }

  onCancel<Name extends RollbackEventName<R>>(name: Name, listener: MatchListener<R, Name>): () => void {
    return this.#callbacks.listen(`cancel ${this.#context.layout.event(name).name}`, listener);
  }

  onDesync(listener: (tick: number, seat: number) => void): () => void {
    return this.#callbacks.listen('desync', listener);
  }

  /** Call whenever the record or the host changes. Versions may be skipped, but must come in order. */
  setMatch(match: MatchRecord, hostSeat: number, nowMs: number): void {
    if (match.seed !== this.#record.seed) throw new Error('the record is of another match, which needs a new Peer');
    if (this.#record.end || match.epoch < this.#record.epoch) return;
    this.#record = match;
    this.#follow(hostSeat, nowMs);
    this.#callbacks.run();
  }

  /** Ends it for this peer alone, as no more news of it will come. The listeners hear of that in the next `update`. */
  abandon(): void {
    if (this.#record.end) return;
    this.#leave();
    const { finishTick: tick, checksum } = this.#last;
    this.#record = { ...this.#record, end: tick ? { reason: 'finished', tick, checksum } : { reason: 'abandoned' } };
  }

  receive(seat: number, bytes: Uint8Array, nowMs: number): void {
    this.#read(() => this.#participant?.receive(seat, bytes, nowMs));
  }

  receiveState(bytes: Uint8Array, nowMs: number): void {
    this.#read(() => this.#participant?.receiveState(bytes));
    this.poll(nowMs);
  }

  update(nowMs: number, input: RollbackInput<R>): void {
    this.#context.input.set(input);
    this.#updatedMs = nowMs;
    this.#callbacks.releaseEvents();
    this.#run(nowMs, true);
  }

  /** Call a few times a tick. It keeps the seat in the match while the game is not calling `update`. */
  poll(nowMs: number): void {
    this.#run(nowMs, nowMs - this.#updatedMs > IDLE_MS);
  }

  #run(nowMs: number, mayStep: boolean): void {
    if (mayStep) {
      this.#participant?.advance(nowMs);
      this.#simulate();
    }
    this.#participant?.flush(nowMs);
    this.#callbacks.run();
  }

  #simulate(): void {
    if (this.#participant?.simulate()) this.#state = undefined;
  }

  #follow(hostSeat: number | undefined, nowMs: number): void {
    const match = this.#record;
    const member = memberAt(match, this.seat);
    if (member?.since !== this.#participant?.history.own.since) this.#leave();
    if (member) (this.#participant ??= new Participant(this.#context, match, nowMs)).follow(match, hostSeat, nowMs);
    if (match.end) this.#end(match.end);
  }

  #leave(): void {
    this.#participant?.stop();
    this.#last = this.#confirmed;
    this.#participant = this.#state = undefined;
  }

  #end(end: MatchEnd): void {
    const finder = this.#participant?.finder;
    this.#leave();
    if (end.reason === 'abandoned' || (end.reason === 'finished' && !this.#isOutvoted(end))) return;
    const finishers = this.#record.members.flatMap(({ seat, finish }) => (finish ? seat : []));
    const others = (end.reason === 'desync' ? end.seats : finishers).filter((seat) => seat !== this.seat);
    const seat = others.find((other) => finder?.differsFrom(other)) ?? others.at(-1) ?? this.seat;
    this.#callbacks.announceEvent('desync', end.tick, seat, true);
  }

  /** Whether most peers finished with another state than ours, too soon for the datagrams' checksums to show it. */
  #isOutvoted(end: MatchEnd): boolean {
    const { tick, finishTick, checksum } = this.#last;
    return end.reason === 'finished' && (tick >= end.tick || finishTick !== 0) && checksum !== end.checksum;
  }

  #read(read: () => void): void {
    try {
      read();
    } catch (error) {
      if (!(error instanceof MalformedError)) throw error;
      this.stats.malformed++;
    }
  }
}
