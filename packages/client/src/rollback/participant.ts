// A peer's part in a match, from its admission until it is dropped: what it sends, reports, supplies and records.
import type { Report } from '@fraynet/rooms';
import {
  decodeSnapshot,
  encodeRoomChunk,
  encodeRows,
  encodeSnapshot,
  takeReport,
  WINDOW_MS,
  type DatagramCodec,
  type Frame,
  type MatchRecord,
  type RecordedRow,
  type RollbackLayout,
} from '@fraynet/rooms/rollback';
import type { EventPorts } from '../prediction/predicted-events.ts';
import { DesyncFinder, NO_CHECKSUMS } from './desync-finder.ts';
import { InputHistory, type LocalInput } from './input-history.ts';
import type { MatchStats } from './match.ts';
import { ChaseClock, lateSeats } from './pacing.ts';
import { Simulation } from './simulation.ts';

/** Datagrams go out just under 30 times a second. A send that is late may shorten the next gap by half. */
const SEND_MS = 34;
const REPORT_MS = 250;
/** A report or a state that the record does not show by then is sent again. */
const RESEND_MS = 1000;
/** A joiner that has waited this long for the state complains of the host. */
const STARVED_MS = 3000;
/** After a pause of this length the others' datagrams may still be queued, so nobody is accused for as long again. */
const PAUSE_MS = WINDOW_MS / 4;
/** A recording has a keyframe this often, which bounds what it loses after a missing chunk. */
const KEYFRAME_SECONDS = 10;

export interface PeerPorts {
  /** Sends a datagram to every other seat, unreliably: at most 900 bytes, 30 times a second. */
  send(bytes: Uint8Array): void;
  /** Sends a report to the referee's `takeReport`, at most 4 times a second. */
  report(json: Report): void;
  /** Sends the host's state to that seat's `receiveState`. */
  sendState(seat: number, bytes: Uint8Array): void;
  /** Sends a chunk of the host's recording to the lobby. */
  record(bytes: Uint8Array): void;
  /** A listener threw, or a step did on a tick that is confirmed. */
  onError(error: unknown): void;
}

/** What a peer lends to each of its participants. */
export interface PeerContext {
  readonly layout: RollbackLayout;
  readonly seat: number;
  readonly isRecorded: boolean;
  readonly codec: DatagramCodec;
  readonly input: LocalInput;
  readonly stats: MatchStats;
  readonly ports: PeerPorts;
  readonly events: EventPorts;
  /** Queues a call to `onError`. */
  readonly onFailure: (error: unknown) => void;
}

/**
 * A peer that is dropped and comes back is a new participant. A late joiner exchanges inputs at once, before it has the
 * state and so a simulation, so that nobody waits for it.
 */
export class Participant {
  readonly history: InputHistory;
  simulation: Simulation | undefined;
  finder: DesyncFinder | undefined;
  isStalled = false;
  readonly #peer: PeerContext;
  readonly #clock: ChaseClock;
  #match: MatchRecord;
  #hostSeat: number | undefined;
  #uploader: Uploader | undefined;
  /** A state whose tick we have yet to confirm. */
  #offered: Frame | undefined;
  #waitingSinceMs: number;
  #flushedMs: number;
  #accuseFromMs = -Infinity;
  #sendMs = -Infinity;
  #reported = { text: '', atMs: -Infinity, checkMs: -Infinity };
  /** When the host last sent its state to each seat. */
  readonly #suppliedMs = new Map<number, number>();

  constructor(peer: PeerContext, match: MatchRecord, nowMs: number) {
    this.#peer = peer;
    this.#match = match;
    this.history = new InputHistory(peer.layout, peer.codec, match, peer.seat, nowMs);
    this.#clock = new ChaseClock(peer.layout, this.history.tick, nowMs);
    this.#waitingSinceMs = this.#flushedMs = nowMs;
  }

  follow(match: MatchRecord, hostSeat: number | undefined, nowMs: number): void {
    const { layout, seat, isRecorded, ports } = this.#peer;
    if (hostSeat !== this.#hostSeat || match.supplier !== this.#match.supplier) this.#waitingSinceMs = nowMs;
    this.#match = match;
    this.#hostSeat = hostSeat;
    this.history.follow(match, nowMs);
    // Those who saw the finish had confirmed it, so we have its inputs, even if their acknowledgements never come.
    if (match.end?.reason === 'finished') this.history.confirm(match.end.tick);
    if (hostSeat !== seat || !isRecorded) this.#uploader = undefined;
    else this.#uploader ??= new Uploader(layout, match.seed, (bytes) => ports.record(bytes));
  }

  /** Throws `MalformedError`. */
  receive(seat: number, bytes: Uint8Array, nowMs: number): void {
    const { history } = this;
    const datagram = this.#peer.codec.read(bytes);
    const member = history.progressOf(seat);
    if (datagram.seed !== this.#match.seed || datagram.since !== member?.since || member === history.own) {
      this.#peer.stats.stale++;
      return;
    }
    history.take(member, datagram);
    this.#clock.hear(seat, Math.min(datagram.tick, history.limitTick), member.ackTick, nowMs);
    this.finder?.take(seat, datagram);
  }

  /** Throws `MalformedError`. */
  receiveState(bytes: Uint8Array): void {
    const { seed, frame } = decodeSnapshot(this.#peer.layout, bytes);
    if (seed === this.#match.seed) this.offer(frame);
    else this.#peer.stats.stale++;
  }

  offer(frame: Frame): void {
    if (!this.simulation) this.#offered = frame;
  }

  /** Takes our input for each tick that is due. */
  advance(nowMs: number): void {
    const { history } = this;
    const clock = this.#clock;
    clock.advance(nowMs);
    history.settle(nowMs);
    const dueTick = Math.floor(clock.position);
    while (history.tick < Math.min(dueTick, history.limitTick)) history.push(this.#peer.input.take());
    const isStalled = dueTick > history.tick;
    if (isStalled && !this.isStalled) this.#peer.stats.stalls++;
    this.isStalled = isStalled;
    // The clock is held back, so that the stalled ticks are not run in a rush afterwards.
    if (isStalled) clock.position = history.tick + 1;
  }

  /** Returns whether the predicted state may have changed. */
  simulate(): boolean {
    const isNew = this.#adopt();
    return (this.simulation?.advance(this.history) ?? false) || isNew;
  }

  /** Sends whatever is due. */
  flush(nowMs: number): void {
    if (nowMs - this.#flushedMs > PAUSE_MS) this.#accuseFromMs = nowMs + PAUSE_MS;
    this.#flushedMs = nowMs;
    this.history.follow(this.#match, nowMs);
    if (nowMs >= this.#sendMs) this.#send(nowMs);
    if (nowMs - this.#reported.atMs >= REPORT_MS) this.#report(nowMs);
    if (this.#hostSeat === this.#peer.seat) this.#supply(nowMs);
  }

  stop(): void {
    this.simulate();
    this.simulation?.stop();
    this.#uploader?.flush();
  }

  #adopt(): boolean {
    const { layout, stats, events, onFailure } = this.#peer;
    const { confirmedTick, own } = this.history;
    const first = this.#offered;
    if (!first || first.tick > confirmedTick) return false;
    this.#offered = undefined;
    // Our inputs begin after the cut that admitted us, two ticks before our first.
    if (first.tick < Math.max(own.firstTick - 2, confirmedTick - layout.historyTicks)) return false;
    const finder = (this.finder = new DesyncFinder(layout, first));
    const onConfirmed = (frame: Frame, before: Frame): void => {
      finder.add(frame);
      this.#uploader?.add(frame, before);
      if (frame.failure) onFailure(frame.failure.error);
    };
    this.simulation = new Simulation(layout, first, { ...events, onConfirmed }, stats);
    return true;
  }

  #send(nowMs: number): void {
    const { codec, ports, seat } = this.#peer;
    const { history, finder } = this;
    const { own, epoch, tick, completeTick } = history;
    this.#sendMs = Math.max(this.#sendMs + SEND_MS, nowMs + SEND_MS / 2);
    const acks: number[] = [];
    for (const member of history.members) acks[member.seat] = member.haveTick;
    const head = { seed: this.#match.seed, since: own.since, epoch, tick, completeTick, acks };
    const checks = { newest: finder?.newest ?? NO_CHECKSUMS, probe: finder?.probe ?? NO_CHECKSUMS };
    ports.send(codec.write({ ...head, ...checks, runs: history.nextRuns() }, history.inputs, seat));
  }

  #report(nowMs: number): void {
    const { layout, ports, seat } = this.#peer;
    const { history } = this;
    const match = this.#match;
    const confirmed = this.simulation?.confirmed;
    const report: Report = {
      seed: match.seed,
      since: history.own.since,
      epoch: history.epoch,
      hasState: confirmed !== undefined,
      late: nowMs < this.#accuseFromMs ? [] : lateSeats(layout, history, match, nowMs),
      vote: history.vote?.tick ?? null,
      starvedBy: !confirmed && nowMs - this.#waitingSinceMs > STARVED_MS ? match.supplier : null,
      finish: confirmed?.finishTick ? { tick: confirmed.finishTick, checksum: confirmed.checksum } : null,
      desync: this.finder?.verdict(nowMs) ?? null,
    };
    const text = JSON.stringify(report);
    // A change is sent even if the record agrees with it, as it may withdraw an accusation that is on its way there.
    if (text === this.#reported.text) {
      if (nowMs < this.#reported.checkMs) return;
      this.#reported.checkMs = nowMs + RESEND_MS;
      if (takeReport(match, seat, report) === match) return;
    }
    this.#reported = { text, atMs: nowMs, checkMs: nowMs + RESEND_MS };
    ports.report(report);
  }

  #supply(nowMs: number): void {
    const frame = this.simulation?.confirmed;
    // Those who were admitted at the last cut have no inputs from before it, so an earlier state is of no use to them.
    if (!frame || frame.tick < this.#match.cutTick) return;
    for (const { seat, hasState, isLeaving } of this.#match.members) {
      if (hasState || isLeaving || seat === this.#peer.seat) continue;
      if (nowMs - (this.#suppliedMs.get(seat) ?? -Infinity) < RESEND_MS) continue;
      this.#suppliedMs.set(seat, nowMs);
      this.#peer.ports.sendState(seat, encodeSnapshot(this.#peer.layout, { seed: this.#match.seed, frame }));
    }
  }
}

/** A host's recording: a chunk for each second of confirmed ticks, the first with a keyframe. */
class Uploader {
  readonly #layout: RollbackLayout;
  readonly #seed: number;
  readonly #record: (bytes: Uint8Array) => void;
  #rows: RecordedRow[] = [];
  #afterTick = 0;
  #keyframe: Uint8Array = new Uint8Array(0);
  #chunks = 0;

  constructor(layout: RollbackLayout, seed: number, record: (bytes: Uint8Array) => void) {
    this.#layout = layout;
    this.#seed = seed;
    this.#record = record;
  }

  add(frame: Frame, before: Frame): void {
    if (before.finishTick !== 0) return;
    if (this.#rows.length === 0) {
      this.#afterTick = before.tick;
      if (this.#chunks++ % KEYFRAME_SECONDS === 0)
        this.#keyframe = encodeSnapshot(this.#layout, { seed: this.#seed, frame: before });
    }
    this.#rows.push({ row: frame.row.slice(), checksum: frame.checksum });
    if (this.#rows.length >= this.#layout.tickHz || frame.finishTick !== 0) this.flush();
  }

  flush(): void {
    if (this.#rows.length === 0) return;
    const rows = encodeRows(this.#layout, this.#rows);
    const chunk = encodeRoomChunk({ seed: this.#seed, afterTick: this.#afterTick, keyframe: this.#keyframe, rows });
    this.#rows = [];
    this.#keyframe = new Uint8Array(0);
    this.#record(chunk);
  }
}
