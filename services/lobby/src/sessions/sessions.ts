import type { ChannelJoin, ChannelListener, GatewayLink } from '@fraynet/bus';
import {
  MAX_PENDING_REQUESTS,
  MAX_REQUEST_BYTES,
  RECORDING_MARK,
  type ClientMessage,
  type Profile,
} from '@fraynet/rooms';
import { CLIENT_MESSAGE, readAs } from '@fraynet/rooms/shapes';
import type { DisconnectReason } from '@fraynet/transport';
import { Refused } from '../edits/draft.ts';
import { arrive, depart, isAttached, runRequest, type Request } from '../edits/players.ts';
import type { LobbyParts } from '../lobby-parts.ts';
import { readProfile } from '../matchmaking/read-profile.ts';
import { slotOf } from '../state/rows.ts';
import { ChatScreen } from './chat-screen.ts';
import type { HookOutcome } from './hooks.ts';
import { LooseValues } from './loose-values.ts';
import { Notifier } from './notifier.ts';
import { PresenceFinder } from './presence.ts';
import { costOf } from './request-cost.ts';
import { Session } from './session.ts';

/** A client keeps to `MAX_PENDING_REQUESTS`, but gives up on those that take too long. */
const MAX_INBOX = 2 * MAX_PENDING_REQUESTS;
/** Of one player's requests, this many may wait for the log at once. */
const MAX_SUBMITTED = 16;
const WRONG_ACTION = new Refused('invalid', 'an argument has the wrong type, or is too long');

/** The connections that this lobby serves: greets each, and turns its requests into edits, in order. */
export class Sessions implements ChannelListener<Session> {
  readonly notifier: Notifier;
  readonly loose: LooseValues;
  readonly #parts: LobbyParts;
  readonly #chat: ChatScreen;
  readonly #presence: PresenceFinder;
  /** Those whose inboxes are not empty. */
  readonly #busy = new Set<Session>();

  constructor(parts: LobbyParts) {
    this.#parts = parts;
    this.#chat = new ChatScreen(parts);
    this.#presence = new PresenceFinder(parts.tables, parts.server.layout);
    this.notifier = new Notifier(parts, (session) => this.#sendAway(session));
    this.loose = new LooseValues(parts, this.notifier);
  }

  update(): void {
    for (const session of this.#busy) this.#serve(session);
  }

  onJoin(link: GatewayLink<Session>, connection: number, guest: ChannelJoin): void {
    const { id, server, clock } = this.#parts;
    link.sessions.set(connection, new Session(id, link, connection, guest, server.layout, clock.nowMs));
  }

  onData(session: Session, bytes: Uint8Array): void {
    if (bytes[0] === RECORDING_MARK) {
      this.#record(session, bytes.subarray(1));
      return;
    }
    const message = bytes.length > MAX_REQUEST_BYTES ? undefined : readAs(CLIENT_MESSAGE, bytes);
    if (!message) this.#parts.counters.drop('request-malformed');
    else if (message.type === 'hello') this.#greet(session, message);
    // It is sent again after the welcome. One that follows a hello is kept, or a later one could run in its place.
    else if (session.phase === 'new') this.#parts.counters.drop('request-early');
    else if (session.hasOverflowed || session.inbox.length >= MAX_INBOX) session.hasOverflowed = true;
    else if (session.inbox.push({ ...message, size: bytes.length }) === 1) this.#serve(session);
  }

  onUnreliable(session: Session, bytes: Uint8Array): void {
    if (session.phase === 'open') this.loose.take(session, bytes);
  }

  onEnd(session: Session, reason: DisconnectReason | undefined): void {
    const { account, attachment, link } = session;
    session.phase = 'ended';
    link.sessions.delete(attachment.connection);
    this.#busy.delete(session);
    if (this.notifier.open.get(account) === session) this.notifier.open.delete(account);
    if (reason === undefined || reason === 'superseded') return;
    this.#parts.edit((draft) => {
      const player = draft.tables.players.get(account);
      // It may have left before this lobby had taken it over from another.
      if (player?.session === attachment.session && player.generation <= attachment.generation) depart(draft, account);
    });
  }

  /** Its client then says hello again. */
  #sendAway(session: Session): void {
    if (session.phase === 'ended') return;
    session.push({ close: { reason: 0, detail: '' } });
    this.#parts.counters.add('sessions_sent_away');
    this.onEnd(session, undefined);
  }

  #greet(session: Session, { hash, cursor }: Extract<ClientMessage, { type: 'hello' }>): void {
    const { server, hooks, clock, tables, edit } = this.#parts;
    const { account, data, attachment } = session;
    if (session.phase !== 'new') return;
    if (hash !== server.layout.hash) {
      session.send({
        mismatch: `the client's lobby is ${hash}, and the server's ${server.layout.hash}; update the client`,
      });
      return;
    }
    session.phase = 'greeting';
    const enter = (profile: Profile): void =>
      edit(
        (draft) => {
          if (session.phase !== 'greeting') return;
          // One that is ahead of the log is from before the store was deleted.
          session.cursor = cursor > draft.serial ? 0 : cursor;
          arrive(draft, account, attachment, profile);
        },
        () => {
          if (session.phase === 'greeting') this.notifier.welcome(session);
        },
      );
    const known = tables.players.committed.get(account);
    if (known?.session === attachment.session) enter(known.profile);
    else
      hooks.call(
        'profile',
        account,
        () => server.profile?.({ account, data }) ?? {},
        clock.nowMs,
        (outcome) => enter(this.#profileOf(outcome)),
      );
  }

  /** A studio's database that is down must not keep players from playing, so they are matched with no profile. */
  #profileOf(outcome: HookOutcome): Profile {
    try {
      if ('value' in outcome) return readProfile(outcome.value);
      this.#parts.reportHook('profile', outcome.error);
    } catch (error) {
      this.#parts.reportHook('profile', error);
    }
    return {};
  }

  #serve(session: Session): void {
    const { nowMs } = this.#parts.clock;
    const { inbox } = session;
    while (session.phase === 'open' && inbox.length > 0 && !session.isModerating && session.submitted < MAX_SUBMITTED) {
      const [message] = inbox;
      if (!session.requests.take(costOf(session, message), nowMs)) break;
      inbox.shift();
      if (message.type === 'online')
        session.send({ online: { id: message.id, players: this.#presence.find(message.query, nowMs) } });
      else this.#prepare(session, { ...message, action: message.action ?? WRONG_ACTION });
    }
    if (inbox.length > 0) this.#busy.add(session);
    else this.#busy.delete(session);
    // Only now, since its next session starts with a full allowance.
    if (inbox.length === 0 && session.hasOverflowed) this.#sendAway(session);
  }

  #prepare(session: Session, request: Request): void {
    const { action } = request;
    // A line that is sent again after a change of lobby must not use up the allowance for those behind it.
    const hasRun = request.sequence <= (session.told.player?.done ?? -1);
    if (action instanceof Refused || action.do !== 'say' || hasRun) {
      this.#submit(session, request);
      return;
    }
    const { account, told } = session;
    const scope = action.group === null ? 'lobby' : action.group === told.party?.id ? 'party' : 'room';
    session.isModerating = true;
    this.#chat.screen(session, { scope, account, text: action.text }, this.#parts.clock.nowMs, (text) => {
      session.isModerating = false;
      this.#submit(session, { ...request, action: text instanceof Refused ? text : { ...action, text } });
    });
  }

  #submit(session: Session, request: Request): void {
    session.submitted++;
    this.#parts.counters.add('requests');
    this.#parts.edit(
      (draft) => {
        const { account, attachment } = session;
        if (!isAttached(draft.tables.players.get(account), attachment)) return;
        draft.attempt(
          () => runRequest(draft, account, request),
          (err) => {
            this.#parts.log.error({ account, err }, 'a request has failed, and was undone');
            runRequest(draft, account, { ...request, action: new Refused('invalid', 'the lobby has failed on it') });
          },
        );
      },
      () => session.submitted--,
    );
  }

  #record({ account, told: { room } }: Session, chunk: Uint8Array): void {
    const { server, recorder, counters } = this.#parts;
    const mode = room && server.layout.modes.get(room.mode);
    if (!recorder || !room || !mode?.rollback || slotOf(room, account) !== room.host)
      counters.drop('recording-unwanted');
    else
      recorder.take(
        { id: room.id, mode: room.mode, settings: room.settings as object, rollback: mode.rollback },
        chunk,
      );
  }
}
