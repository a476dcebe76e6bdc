import { MAX_CHAT_LENGTH, type ChatLine } from '@fraynet/rooms';
import { shown } from '@fraynet/schema';
import { TokenBucket } from '@fraynet/transport';
import { Refused } from '../edits/draft.ts';
import type { LobbyParts } from '../lobby-parts.ts';
import type { Session } from './session.ts';

/** Everyone is sent each line to the whole lobby, so one lobby's players share this many. */
const LOBBY_RATE = { perMs: 0.01, burst: 20 };
/** Control characters, the marks that reorder the text around them, and halves of surrogate pairs. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu;

/** Holds chat to its limits, and shows it to the game's moderation hook. */
export class ChatScreen {
  readonly #parts: LobbyParts;
  readonly #wholeLobby = new TokenBucket(LOBBY_RATE, -Infinity);

  constructor(parts: LobbyParts) {
    this.#parts = parts;
  }

  /** `done` gets the text to show, at once or in a later update. */
  screen(session: Session, given: ChatLine, nowMs: number, done: (text: string | Refused) => void): void {
    const { server, hooks } = this.#parts;
    const line = { ...given, text: given.text.replace(UNPRINTABLE, ' ').trim() };
    const refusal = this.#limit(session, line, nowMs);
    if (refusal || !server.moderate) {
      done(refusal ?? line.text);
      return;
    }
    hooks.call(
      'moderate',
      session.account,
      () => server.moderate?.(line),
      nowMs,
      (outcome) => {
        const text = 'value' in outcome ? outcome.value : undefined;
        const isText = typeof text === 'string' && lengthOf(text) <= MAX_CHAT_LENGTH;
        const wrong = `it must give null or text of up to ${MAX_CHAT_LENGTH} characters, not ${shown(text)}`;
        if (!isText && text !== null) this.#parts.reportHook('moderate', 'error' in outcome ? outcome.error : wrong);
        done(isText ? text : new Refused('moderated', 'the line was not let through'));
      },
    );
  }

  #limit(session: Session, { scope, text }: ChatLine, nowMs: number): Refused | undefined {
    const { maxLength, perSecond } = this.#parts.server.layout.chat;
    if (text === '') return new Refused('invalid', 'the line is empty');
    if (lengthOf(text) > maxLength) return new Refused('too-long', `a line has at most ${maxLength} characters`);
    if (!session.chat.take(1, nowMs)) return new Refused('rate-limited', `a player may say ${perSecond} a second`);
    if (scope === 'lobby' && !this.#wholeLobby.take(1, nowMs))
      return new Refused('busy', "the lobby's chat is too busy");
    return undefined;
  }
}

/** In code points. */
function lengthOf(text: string): number {
  return Array.from(text).length;
}
