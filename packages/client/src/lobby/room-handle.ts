import { RECORDING_MARK, type ModeLayout, type RoomView } from '@fraynet/rooms';
import { FIRST_SEAT_END, LOBBY_END, type LobbyParcel } from '@fraynet/transport';
import { Peer, type Match, type PeerPorts } from '../rollback/index.ts';
import { GroupHandle } from './group-handle.ts';
import type { LobbyLine } from './lobby-line.ts';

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
