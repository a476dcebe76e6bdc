// A service's end of the control plane: it says that it is there, and answers questions.
import { hostname } from 'node:os';
import type { Bus } from '@fraynet/bus';
import { ApiError } from '@fraynet/rpc';
import { errorMessage, type Log } from '@fraynet/telemetry';
import { LRUCache } from 'lru-cache';
import type { Service } from '../service.ts';
import {
  answerSubject,
  decodeControl,
  encodeControl,
  HELLO_SUBJECT,
  QUESTION_SUBJECT,
  QuestionKind,
  toFacts,
  type Answer,
  type Question,
} from './messages.ts';
import { PlayerCopies } from './player-copies.ts';

export const HELLO_MS = 1000;

/** Questions that are remembered, so that a repeat is not acted on. Past this, the oldest is forgotten. */
const MAX_REMEMBERED = 256;

/** An error's text ends up in a header of gRPC, which has little room. */
const MAX_ERROR_LENGTH = 600;

/** A service, and the process around it. */
export interface HostedService {
  readonly id: string;
  readonly role: string;
  readonly service: Service;
  readonly log: Log;
  /** Aborts when the process begins to drain. */
  readonly draining: AbortSignal;
  /** Makes the process drain and exit. */
  beginDrain(): void;
  reloadSettings(): Promise<void>;
}

/** Returns the function that stops it. */
export function startAgent(hosted: HostedService, bus: Bus): () => void {
  const { id: sender, role, service } = hosted;
  const answers = new LRUCache<string, Promise<Partial<Answer>>>({ max: MAX_REMEMBERED });
  const copies = new PlayerCopies(service, hosted.log);

  const unsubscribe = bus.subscribe(QUESTION_SUBJECT, (bytes) => {
    const envelope = decodeControl(bytes);
    const question = envelope?.question;
    if (!question) {
      service.counters.drop('control-malformed');
    } else if (['', role, sender].includes(question.audience)) {
      const key = `${envelope.sender} ${question.number}`;
      const answering = answers.get(key) ?? answerOf(hosted, copies, question);
      answers.set(key, answering);
      void answering.then((answer) => bus.publish(answerSubject(envelope.sender), encodeControl({ sender, answer })));
    }
  });

  const hello = (isLeaving: boolean): void =>
    bus.publish(HELLO_SUBJECT, encodeControl({ sender, hello: { role, isLeaving } }));
  const timer = setInterval(hello, HELLO_MS, false).unref();
  hello(false);
  return () => {
    clearInterval(timer);
    unsubscribe();
    hello(true);
  };
}

async function answerOf(hosted: HostedService, copies: PlayerCopies, question: Question): Promise<Partial<Answer>> {
  const { number } = question;
  try {
    return { number, ...(await act(hosted, copies, question)) };
  } catch (err) {
    const refusal = err instanceof ApiError ? err.kind : '';
    if (refusal !== 'invalid' && refusal !== 'not-found')
      hosted.log.warn({ err }, 'could not do what the control plane asked');
    return { number, refusal, error: errorMessage(err).slice(0, MAX_ERROR_LENGTH) || 'it failed' };
  }
}

function viewOf({ id, role, service }: HostedService, account: string): Partial<Answer> {
  const facts = service.playerFacts?.(account);
  return { player: facts && { processId: id, role, facts: toFacts(facts) } };
}

async function act(hosted: HostedService, copies: PlayerCopies, question: Question): Promise<Partial<Answer>> {
  const { kind, account, detail, seconds } = question;
  const { id, role, service, log } = hosted;
  switch (kind) {
    case QuestionKind.KIND_STATUS: {
      const draining = hosted.draining.aborted;
      const [facts, gauges] = [toFacts(service.facts?.() ?? {}), toFacts(service.gauges())];
      const ready = service.ready && !draining;
      return { process: { id, role, host: hostname(), pid: process.pid, ready, draining, facts, gauges } };
    }
    case QuestionKind.KIND_PLAYER:
      return viewOf(hosted, account);
    case QuestionKind.KIND_FOLLOW:
      if (!service.follow) throw new Error('it cannot follow a player');
      service.follow(account, seconds);
      return viewOf(hosted, account);
    case QuestionKind.KIND_KICK: {
      if (!service.kick) throw new Error('it cannot kick');
      const kicked = await service.kick(account, detail, seconds);
      if (kicked) log.info({ account, detail, banSeconds: seconds }, 'an operator kicked a player');
      return { kicked };
    }
    case QuestionKind.KIND_BAN:
      if (!service.ban) throw new Error('it cannot ban');
      await service.ban(account, seconds);
      log.info(
        { account, banSeconds: seconds },
        seconds > 0 ? 'an operator banned an account' : 'an operator lifted a ban',
      );
      return {};
    case QuestionKind.KIND_EXPORT:
      return copies.export(question);
    case QuestionKind.KIND_DOWNLOAD:
      return copies.download(question);
    case QuestionKind.KIND_UPLOAD:
      copies.upload(question);
      return {};
    case QuestionKind.KIND_IMPORT:
      await copies.import(question);
      return {};
    case QuestionKind.KIND_DRAIN:
      log.info({}, 'an operator asked for a drain');
      // The drain waits a turn, so that the answer is published first.
      setImmediate(() => hosted.beginDrain());
      return {};
    case QuestionKind.KIND_RELOAD:
      await hosted.reloadSettings();
      return {};
    default:
      throw new Error('it does not know this request, and may be of an older version');
  }
}
