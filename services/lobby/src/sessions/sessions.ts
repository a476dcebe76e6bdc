import type { ChannelJoin, ChannelListener, GatewayLink } from '@fraynet/bus';
import { MAX_PENDING_REQUESTS, MAX_REQUEST_BYTES, RECORDING_MARK, type ChatLine, type Profile } from '@fraynet/rooms';
import { CLIENT_MESSAGE, readAs } from '@fraynet/rooms/shapes';
import type { Counters, Log } from '@fraynet/telemetry';
import { TokenBucket, type DisconnectReason } from '@fraynet/transport';
import { Refused, type Draft, type SubmitEdit } from '../edits/draft.ts';
import { arrive, depart, isAttached, runRequest, type Request } from '../edits/players.ts';
import { slotOf } from '../state/rows.ts';
import type { Hooks } from './hooks.ts';
import type { Notifier } from './notifier.ts';
import { PresenceFinder } from './presence.ts';
import type { RoomRecorder } from './room-recorder.ts';
import { Session } from './session.ts';
import type { UnreliableValues } from './unreliable-values.ts';

/** A client keeps to `MAX_PENDING_REQUESTS`, but it gives up on those that take too long, and may then send more. */
const MAX_INBOX = 2 * MAX_PENDING_REQUESTS;
/** Of one player's requests, this many may wait for the log at once. */
const MAX_SUBMITTED = 16;
/** A line to the whole lobby is sent to everyone, so all the players of one lobby share this rate. */
const LOBBY_CHAT_RATE = { perMs: 0.01, burst: 20 };
/** Control characters, the marks that reorder the text around them, and halves of surrogate pairs. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu;
const WRONG_ACTION = new Refused('invalid', 'an argument has the wrong type, or is too long');

interface SessionsNeeds extends Pick<Draft, 'tables' | 'layout'> {
  readonly lobbyId: string;
  readonly clock: { readonly nowMs: number };
  readonly submit: SubmitEdit;
  readonly hooks: Pick<Hooks, 'profile' | 'moderate'>;
  readonly notifier: Pick<Notifier, 'welcome' | 'forget'>;
  readonly unreliable: Pick<UnreliableValues, 'take'>;
  readonly recorder: Pick<RoomRecorder, 'take'> | undefined;
  readonly counters: Counters;
  readonly log: Log;
}

/** Takes what this lobby's clients send, none of which is trusted. It greets each, and makes edits of its requests. */
export class Sessions implements ChannelListener<Session> {
  readonly #needs: SessionsNeeds;
  readonly #presence: PresenceFinder;
  readonly #lobbyChat = new TokenBucket(LOBBY_CHAT_RATE, -Infinity);
  /** The sessions whose inboxes are not empty. */
  readonly #busy = new Set<Session>();

  constructor(needs: SessionsNeeds) {
    this.#needs = needs;
    this.#presence = new PresenceFinder(needs.tables, needs.layout);
  }

  update(): void {
    for (const session of this.#busy) this.#serve(session);
  }

  onJoin(link: GatewayLink<Session>, connection: number, join: ChannelJoin): void {
    const { lobbyId: lobby, layout, clock } = this.#needs;
    link.sessions.set(connection, new Session(link, join, { connection, lobby }, layout.chat, clock.nowMs));
  }

  onData(session: Session, bytes: Uint8Array): void {
    if (bytes[0] === RECORDING_MARK) {
      this.#record(session, bytes.subarray(1));
      return;
    }
    const message = bytes.length > MAX_REQUEST_BYTES ? undefined : readAs(CLIENT_MESSAGE, bytes);
    if (!message) this.#needs.counters.drop('request-malformed');
    else if (message.type === 'hello') this.#greet(session, message.hash, message.cursor);
    // The client sends it again after the welcome. One that follows a hello is kept, or a later one could overtake it.
    else if (session.phase === 'new') this.#needs.counters.drop('request-early');
    else if (session.hasOverflowed || session.inbox.length >= MAX_INBOX) session.hasOverflowed = true;
    else if (session.inbox.push({ ...message, size: bytes.length }) === 1) this.#serve(session);
  }

  onUnreliable(session: Session, bytes: Uint8Array): void {
    const { unreliable, counters } = this.#needs;
    const dropReason = session.phase === 'open' ? unreliable.take(session, bytes) : undefined;
    if (dropReason) counters.drop(dropReason);
  }

  onEnd(session: Session, reason: DisconnectReason | undefined): void {
    const { account, attachment, link } = session;
    session.phase = 'ended';
    link.sessions.delete(attachment.connection);
    this.#busy.delete(session);
    this.#needs.notifier.forget(session);
    if (reason === undefined || reason === 'superseded') return;
    this.#needs.submit((draft) => {
      const player = draft.tables.players.get(account);
      // The log may still name an older connection, if the player left before this lobby had taken it over.
      if (player?.session === attachment.session && player.generation <= attachment.generation) depart(draft, account);
    });
  }

  /** Ends a session but keeps its player, whose client then says hello again. */
  sendAway(session: Session): void {
    if (session.phase === 'ended') return;
    session.push({ close: { reason: 0, detail: '' } });
    this.#needs.counters.add('sessions_sent_away');
    this.onEnd(session, undefined);
  }

  #greet(session: Session, hash: string, cursor: number): void {
    const { layout, tables, hooks, notifier, submit } = this.#needs;
    const { account, data, attachment } = session;
    if (session.phase !== 'new') return;
    if (hash !== layout.hash) {
      session.send({ mismatch: `the client's lobby is ${hash}, and the server's ${layout.hash}; update the client` });
      return;
    }
    session.phase = 'greeting';
    const enter = (profile: Profile): void =>
      submit(
        (draft) => {
          if (session.phase !== 'greeting') return;
          // A cursor that is ahead of the log is from before the store was deleted.
          session.cursor = cursor > draft.serial ? 0 : cursor;
          arrive(draft, account, attachment, profile);
        },
        () => {
          if (session.phase === 'greeting') notifier.welcome(session);
        },
      );
    const known = tables.players.committed.get(account);
    if (known?.session === attachment.session) enter(known.profile);
    else hooks.profile(account, data, enter);
  }

  /** Runs the messages in the session's inbox, in order, for as long as its limits allow. */
  #serve(session: Session): void {
    const { nowMs } = this.#needs.clock;
    while (session.phase === 'open' && !session.isModerating && session.submitted < MAX_SUBMITTED) {
      const message = session.nextMessage(nowMs);
      if (!message) break;
      if (message.type === 'online')
        session.send({ online: { id: message.id, players: this.#presence.find(message.query, nowMs) } });
      else this.#screen(session, { ...message, action: message.action ?? WRONG_ACTION });
    }
    if (session.inbox.length > 0) this.#busy.add(session);
    else this.#busy.delete(session);
    // A client that floods is sent away only once its inbox is empty, since its next session has a full allowance.
    if (session.inbox.length === 0 && session.hasOverflowed) this.sendAway(session);
  }

  /** Submits a request. A line of chat must first pass its limits and the moderation hook. */
  #screen(session: Session, request: Request): void {
    const { account, told } = session;
    const { action } = request;
    // A line that is sent again after a change of lobby must not use up the allowance for those behind it.
    const hasRun = request.sequence <= (told.player?.done ?? -1);
    if (action instanceof Refused || action.do !== 'say' || hasRun) {
      this.#submit(session, request);
      return;
    }
    const scope = action.group === null ? 'lobby' : action.group === told.party?.id ? 'party' : 'room';
    const line: ChatLine = { scope, account, text: action.text.replace(UNPRINTABLE, ' ').trim() };
    const refusal = this.#limitChat(session, line);
    if (refusal) {
      this.#submit(session, { ...request, action: refusal });
      return;
    }
    session.isModerating = true;
    this.#needs.hooks.moderate(line, (text) => {
      const moderated = text === null ? new Refused('moderated', 'the line was not let through') : { ...action, text };
      session.isModerating = false;
      this.#submit(session, { ...request, action: moderated });
    });
  }

  #limitChat({ chatAllowance }: Session, { scope, text }: ChatLine): Refused | undefined {
    const { layout, clock } = this.#needs;
    const { maxLength, perSecond } = layout.chat;
    if (text === '') return new Refused('invalid', 'the line is empty');
    if (Array.from(text).length > maxLength)
      return new Refused('too-long', `a line has at most ${maxLength} characters`);
    if (!chatAllowance.take(1, clock.nowMs))
      return new Refused('rate-limited', `a player may say ${perSecond} a second`);
    if (scope === 'lobby' && !this.#lobbyChat.take(1, clock.nowMs))
      return new Refused('busy', "the lobby's chat is too busy");
    return undefined;
  }

  #submit(session: Session, request: Request): void {
    const { submit, counters, log } = this.#needs;
    const { account, attachment } = session;
    const run = (draft: Draft): void => {
      if (!isAttached(draft.tables.players.get(account), attachment)) return;
      draft.attempt(
        () => runRequest(draft, account, request),
        (err) => {
          log.error({ account, err }, 'a request has failed, and was undone');
          runRequest(draft, account, { ...request, action: new Refused('invalid', 'the lobby has failed on it') });
        },
      );
    };
    counters.add('requests');
    session.submitted++;
    submit(run, () => session.submitted--);
  }

  /** Only the host of a room with rollback may upload its recording. */
  #record({ account, told: { room } }: Session, chunk: Uint8Array): void {
    const { layout, recorder, counters } = this.#needs;
    const rollback = room && layout.modes.get(room.mode)?.rollback;
    if (recorder && rollback && slotOf(room, account) === room.host) recorder.take({ ...room, rollback }, chunk);
    else counters.drop('recording-unwanted');
  }
}
