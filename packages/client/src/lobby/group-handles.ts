// A party and a room, as a game holds them. Each shows the lobby's last view of it, and turns calls into requests.
import {
  LOBBY_CHANNEL,
  RECORDING_MARK,
  type Action,
  type GroupLayout,
  type GroupView,
  type Member,
  type ModeLayout,
  type RoomView,
} from '@fraynet/rooms';
import { Random } from '@fraynet/schema';
import { FIRST_PEER_CHANNEL, type ChannelMessage } from '@fraynet/transport';
import type { Match } from '../rollback/match.ts';
import type { PeerPorts } from '../rollback/participant.ts';
import { Peer } from '../rollback/peer.ts';
import { Callbacks } from '../session/callbacks.ts';
import { ValueHandle, type ValueSender } from './value-handle.ts';

/** A dropped peer asks to come back no more often than this, so that a bad link does not keep the others voting. */
const REJOIN_MS = 3000;

/** What a party or a room needs of the lobby's client. */
export interface GroupClient extends ValueSender {
  readonly account: string;
  readonly isConnected: boolean;
  readonly clusterMs: number;
  readonly onError: (error: unknown) => void;
}

export class GroupHandle<View extends GroupView = GroupView> {
  readonly id: string;
  readonly values: Readonly<Record<string, ValueHandle>>;
  protected view: View;
  protected readonly client: GroupClient;
  readonly #callbacks: Callbacks;
  #clockMs = 0;
  #isAccepting = false;

  constructor(view: View, layout: GroupLayout, client: GroupClient) {
    const { id: group, openedMs } = view;
    const callbacks = (this.#callbacks = new Callbacks(client.onError));
    this.id = group;
    this.view = view;
    this.client = client;
    this.values = Object.fromEntries(
      Array.from(layout.values, ([name, value]) => [
        name,
        new ValueHandle(value, { group, name, openedMs, callbacks }, client),
      ]),
    );
  }

  get members(): readonly Member[] {
    return this.view.members;
  }

  get slot(): number {
    return this.members.find(({ account }) => account === this.client.account)?.slot ?? -1;
  }

  get hostSlot(): number {
    return this.view.host;
  }

  get isHost(): boolean {
    return this.slot === this.hostSlot;
  }

  get clockMs(): number {
    return (this.#clockMs = Math.max(this.#clockMs, this.client.clusterMs - this.view.openedMs));
  }

  randomAt(atMs: number): () => number {
    const random = new Random(
      (Math.floor(atMs) % 2 ** 21) * 2 ** 32 + ((this.view.seed + Math.floor(atMs / 2 ** 21)) >>> 0),
    );
    return () => random.next();
  }

  say(text: string): Promise<void> {
    return this.client.request({ do: 'say', group: this.id, text });
  }

  leave(): Promise<void> {
    this.flush(true);
    return this.client.request({ do: 'leave', group: this.id });
  }

  take(view: View): void {
    this.view = view;
  }

  /** Call after each update from the lobby, and a few times a tick. */
  poll(): void {
    this.flush(false);
    if (this.view.isHostOffered && this.isHost && !this.#isAccepting) {
      this.#isAccepting = true;
      this.attempt({ do: 'acceptHost', group: this.id }, () => (this.#isAccepting = false));
    }
    this.notify();
  }

  /** Call when the player has left. Unsent values are still sent, and refused, so that their promises settle. */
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

  /** Makes a request that the game has not asked for. If it fails, a later `poll` finds that it is still needed. */
  protected attempt(action: Action, onSettled?: () => void): void {
    this.client.write(action, onSettled).catch(() => undefined);
  }
}

export class PartyHandle extends GroupHandle {
  sitOut(sitsOut: boolean): Promise<void> {
    return this.client.request({ do: 'sitOut', group: this.id, sitsOut });
  }

  remove(account: string): Promise<void> {
    return this.client.request({ do: 'remove', account });
  }
}

/** A room, and this player's peer in its match. */
export class RoomHandle extends GroupHandle<RoomView> {
  readonly mode: string;
  settings: unknown;
  readonly #layout: ModeLayout;
  #peer: Peer | undefined;
  #round = 0;
  #isClosed = false;
  #rejoinedMs = -Infinity;
  /** While no lobby is connected only the newest report is kept, since an older one may accuse a peer that is back. */
  #report: unknown;

  constructor(view: RoomView, layout: ModeLayout, client: GroupClient) {
    super(view, layout, client);
    this.mode = view.mode;
    this.#layout = layout;
    this.take(view);
  }

  get isStarted(): boolean {
    return this.view.isStarted;
  }

  get match(): Match | undefined {
    return this.#peer;
  }

  configure(settings: unknown): Promise<void> {
    return this.client.request({ do: 'configure', group: this.id, settings: this.#layout.settings.write(settings) });
  }

  start(): Promise<void> {
    return this.client.request({ do: 'start', group: this.id });
  }

  end(): Promise<void> {
    return this.client.request({ do: 'end', group: this.id });
  }

  override take(view: RoomView): void {
    const { match, round, host, isStarted, isRecorded } = view;
    const { rollback, settings } = this.#layout;
    const { nowMs, onError } = this.client;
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

  takeFromPeer({ channel, bytes }: ChannelMessage, isReliable: boolean): void {
    if (isReliable) this.#peer?.receiveState(bytes, this.client.nowMs);
    else this.#peer?.receive(channel - FIRST_PEER_CHANNEL, bytes, this.client.nowMs);
  }

  override poll(): void {
    const { nowMs } = this.client;
    super.poll();
    this.#peer?.poll(nowMs);
    this.#sendReport();
    if (!this.#peer?.isDropped || !this.client.isConnected || nowMs - this.#rejoinedMs < REJOIN_MS) return;
    this.#rejoinedMs = nowMs;
    this.attempt({ do: 'rejoin', group: this.id });
  }

  override close(): void {
    super.close();
    this.#abandon();
    this.#isClosed = true;
  }

  #abandon(): void {
    this.#peer?.abandon();
    this.#report = undefined;
  }

  #sendReport(): void {
    const report = this.#report;
    if (report === undefined || !this.client.isConnected) return;
    this.#report = undefined;
    this.attempt({ do: 'report', group: this.id, round: this.#round, report });
  }

  /** The ports send nothing once the player has left the room, even if the game goes on updating the match. */
  #portsFor(round: number): PeerPorts {
    const isCurrent = (): boolean => !this.#isClosed && round === this.#round;
    const send = (channel: number, bytes: Uint8Array, isReliable: boolean): void => {
      if (isCurrent()) this.client.send({ channel, bytes }, isReliable);
    };
    const report = (json: unknown): void => {
      if (!isCurrent()) return;
      this.#report = json;
      this.#sendReport();
    };
    return {
      send: (bytes) => send(FIRST_PEER_CHANNEL, bytes, false),
      sendState: (seat, bytes) => send(FIRST_PEER_CHANNEL + seat, bytes, true),
      record: (bytes) => send(LOBBY_CHANNEL, Uint8Array.from([RECORDING_MARK, ...bytes]), true),
      report,
      onError: this.client.onError,
    };
  }
}
