import {
  RECORDING_MARK,
  type GroupLayout,
  type GroupView,
  type Member,
  type ModeLayout,
  type RoomView,
} from '@fraynet/rooms';
import { Random } from '@fraynet/schema';
import { FIRST_SEAT_END, LOBBY_END, type LobbyParcel } from '@fraynet/transport';
import { Callbacks } from '../callbacks.ts';
import { Peer, type Match, type PeerPorts } from '../rollback/index.ts';
import type { LobbyLine } from './requests.ts';
import { ValueHandle } from './value-handle.ts';

/** A party or a room, as a game sees it. */
export class GroupHandle<View extends GroupView = GroupView> {
  readonly id: string;
  readonly values: Readonly<Record<string, ValueHandle>>;
  protected view: View;
  protected readonly line: LobbyLine;
  readonly #callbacks: Callbacks;
  #clockMs = 0;
  #isAccepting = false;

  constructor(view: View, layout: GroupLayout, line: LobbyLine) {
    const { id: group, openedMs } = view;
    const callbacks = (this.#callbacks = new Callbacks(line.onError));
    this.id = group;
    this.view = view;
    this.line = line;
    this.values = Object.fromEntries(
      Array.from(layout.values, ([name, value]) => [
        name,
        new ValueHandle(value, { group, name, openedMs, callbacks }, line),
      ]),
    );
  }

  get members(): readonly Member[] {
    return this.view.members;
  }

  get slot(): number {
    return this.members.find(({ account }) => account === this.line.account)?.slot ?? -1;
  }

  get hostSlot(): number {
    return this.view.host;
  }

  get isHost(): boolean {
    return this.slot === this.hostSlot;
  }

  get clockMs(): number {
    return (this.#clockMs = Math.max(this.#clockMs, this.line.clusterMs - this.view.openedMs));
  }

  randomAt(atMs: number): () => number {
    const random = new Random(
      (Math.floor(atMs) % 2 ** 21) * 2 ** 32 + ((this.view.seed + Math.floor(atMs / 2 ** 21)) >>> 0),
    );
    return () => random.next();
  }

  say(text: string): Promise<void> {
    return this.line.request({ do: 'say', group: this.id, text });
  }

  leave(): Promise<void> {
    this.flush(true);
    return this.line.request({ do: 'leave', group: this.id });
  }

  take(view: View): void {
    this.view = view;
  }

  /** Call after each update, and a few times a tick. */
  poll(): void {
    this.flush(false);
    if (this.view.isHostOffered && this.isHost && !this.#isAccepting) {
      this.#isAccepting = true;
      this.line.attempt({ do: 'acceptHost', group: this.id }, () => (this.#isAccepting = false));
    }
    this.notify();
  }

  /** The player is no longer in it. What it had yet to send is sent, to be refused, so that its promises settle. */
  close(): void {
    this.flush(true);
  }

  /** Runs the listeners of the changes that have come. */
  notify(): void {
    this.#callbacks.run();
  }

  flushReliable(): void {
    for (const value of Object.values(this.values)) value.flushReliable();
  }

  flush(isForced: boolean): void {
    for (const value of Object.values(this.values)) value.flush(isForced);
  }
}

export class PartyHandle extends GroupHandle {
  sitOut(sitsOut: boolean): Promise<void> {
    return this.line.request({ do: 'sitOut', group: this.id, sitsOut });
  }

  remove(account: string): Promise<void> {
    return this.line.request({ do: 'remove', account });
  }
}

/** So that a peer whose link stays bad does not keep the others busy with its coming and going. */
const REJOIN_MS = 3000;

/** A room, and this player's peer in its match. */
export class RoomHandle extends GroupHandle<RoomView> {
  readonly mode: string;
  settings: unknown;
  readonly #layout: ModeLayout;
  #peer: Peer | undefined;
  #round = 0;
  #rejoinedMs = -Infinity;
  /** The newest report waits here for a lobby, since an older one may accuse a peer that has come back. */
  #report: unknown;

  constructor(view: RoomView, layout: ModeLayout, line: LobbyLine) {
    super(view, layout, line);
    this.mode = view.mode;
    this.#layout = layout;
    this.take(view);
  }

  get isStarted(): boolean {
    return this.view.isStarted;
  }

  get match(): Match | undefined {
    return this.#peer?.match;
  }

  configure(settings: unknown): Promise<void> {
    return this.line.request({ do: 'configure', group: this.id, settings: this.#layout.settings.write(settings) });
  }

  start(): Promise<void> {
    return this.line.request({ do: 'start', group: this.id });
  }

  end(): Promise<void> {
    return this.line.request({ do: 'end', group: this.id });
  }

  override take(view: RoomView): void {
    const { match, round, host, isStarted, isRecorded } = view;
    const { rollback, settings } = this.#layout;
    const { nowMs, onError } = this.line;
    super.take(view);
    this.settings = settings.read(view.settings);
    if (!match || round !== this.#round || this.#peer?.seat !== this.slot) {
      this.#abandon();
      this.#peer = undefined;
    }
    this.#round = round;
    if (!match || !rollback) return;
    try {
      const options = { seat: this.slot, settings: this.settings as object, match, isRecorded };
      if (isStarted) this.#peer ??= new Peer(rollback, options, this.#portsFor(round), nowMs);
      this.#peer?.setMatch(match, host, nowMs);
    } catch (error) {
      onError(error);
    }
  }

  takeFromPeer({ end, bytes }: LobbyParcel, isReliable: boolean): void {
    if (isReliable) this.#peer?.receiveState(bytes, this.line.nowMs);
    else this.#peer?.receive(end - FIRST_SEAT_END, bytes, this.line.nowMs);
  }

  override poll(): void {
    const { nowMs } = this.line;
    super.poll();
    this.#peer?.poll(nowMs);
    this.#sendReport();
    if (!this.#peer?.isDropped || !this.line.isConnected || nowMs - this.#rejoinedMs < REJOIN_MS) return;
    this.#rejoinedMs = nowMs;
    this.line.attempt({ do: 'rejoin', group: this.id });
  }

  override close(): void {
    super.close();
    this.#abandon();
  }

  #abandon(): void {
    this.#peer?.abandon();
    this.#report = undefined;
  }

  /** If the request fails, the peer sees that the record lacks its report, and makes another. */
  #sendReport(): void {
    const report = this.#report;
    if (report === undefined || !this.line.isConnected) return;
    this.#report = undefined;
    this.line.attempt({ do: 'report', group: this.id, round: this.#round, report });
  }

  /** They fall silent once the player has left the room, even if the game goes on updating the match. */
  #portsFor(round: number): PeerPorts {
    const { line } = this;
    const send = (end: number, bytes: Uint8Array, isReliable: boolean): void => {
      if (line.room === this && round === this.#round) line.send({ end, bytes }, isReliable);
    };
    const report = (json: unknown): void => {
      if (line.room !== this || round !== this.#round) return;
      this.#report = json;
      this.#sendReport();
    };
    return {
      send: (bytes) => send(FIRST_SEAT_END, bytes, false),
      sendState: (seat, bytes) => send(FIRST_SEAT_END + seat, bytes, true),
      record: (bytes) => send(LOBBY_END, Uint8Array.from([RECORDING_MARK, ...bytes]), true),
      report,
      onError: line.onError,
    };
  }
}
