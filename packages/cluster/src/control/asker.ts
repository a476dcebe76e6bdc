import type { Bus } from '@fraynet/bus';
import { ApiError } from '@fraynet/rpc';
import { Membership, type Member } from '../membership.ts';
import { newProcessId } from '../service.ts';
import { HELLO_MS } from './agent.ts';
import {
  answerSubject,
  decodeControl,
  encodeControl,
  HELLO_SUBJECT,
  QUESTION_SUBJECT,
  type Answer,
  type Question,
} from './messages.ts';

/** Only the services in this table are waited for, and no more answers than it holds are taken. */
const SERVICES = { maxMembers: 1024, silentAfterMs: 4 * HELLO_MS };
const REPEAT_MS = 200;
/** How long a question waits for services that have had no time to say hello. */
const NEWCOMER_WAIT_MS = 3 * REPEAT_MS;
/** Past this, a call is refused as busy. */
const MAX_QUESTIONS = 64;

export interface Answers {
  /** By process id, in its order. */
  readonly answers: ReadonlyMap<string, Answer>;
  /** The ids of those that should have answered, but did not. */
  readonly silent: string[];
}

/** Puts questions to the services of the cluster, its own process's included, over a bus that loses messages. */
export class Asker {
  readonly #id = newProcessId('control');
  readonly #bus: Bus;
  readonly #services = new Membership<Member & { readonly role: string }>(SERVICES);
  readonly #open = new Map<number, (sender: string, answer: Answer) => void>();
  readonly #unsubscribes: (() => void)[];
  #lastNumber = 0;
  #hearingSinceMs = Infinity;
  #heardAtMs = -Infinity;

  constructor(bus: Bus) {
    this.#bus = bus;
    this.#unsubscribes = [HELLO_SUBJECT, answerSubject(this.#id)].map((subject) =>
      bus.subscribe(subject, this.#receive),
    );
  }

  /** Resolves when all of the audience have answered, when an answer `settles` the matter, or at the timeout. */
  async ask(
    fields: Pick<Question, 'kind'> & Partial<Question>,
    timeoutMs: number,
    settles: (answer: Answer) => boolean = () => false,
  ): Promise<Answers> {
    if (!this.#bus.connected) throw new ApiError('unavailable', 'this process is cut off from NATS');
    if (this.#open.size >= MAX_QUESTIONS) throw new ApiError('busy', `${MAX_QUESTIONS} calls are under way; try again`);
    const number = (this.#lastNumber = (this.#lastNumber + 1) >>> 0);
    const question = { audience: '', ...fields, number };
    const startMs = performance.now();
    const waitMs = this.#knowsEveryone(startMs) ? 0 : NEWCOMER_WAIT_MS;
    const answers = new Map<string, Answer>();
    const silent = (): string[] => this.#idsOf(question.audience).filter((id) => !answers.has(id));

    await new Promise<void>((resolve) => {
      const finish = (): void => {
        clearInterval(timer);
        this.#open.delete(number);
        resolve();
      };
      const isComplete = (): boolean => performance.now() - startMs >= waitMs && silent().length === 0;
      const send = (): void => this.#bus.publish(QUESTION_SUBJECT, encodeControl({ sender: this.#id, question }));
      const timer = setInterval(() => {
        if (isComplete() || performance.now() - startMs >= timeoutMs) finish();
        else send();
      }, REPEAT_MS);
      this.#open.set(number, (sender, answer) => {
        if (answers.size < SERVICES.maxMembers) answers.set(sender, answer);
        if (sender === question.audience || settles(answer) || isComplete()) finish();
      });
      send();
    });
    return { answers: new Map([...answers].sort(([a], [b]) => (a < b ? -1 : 1))), silent: silent().sort() };
  }

  stop(): void {
    for (const unsubscribe of this.#unsubscribes) unsubscribe();
  }

  #idsOf(audience: string): string[] {
    const live = this.#services.live(performance.now());
    return live.flatMap(({ id, role }) => (['', id, role].includes(audience) ? id : []));
  }

  /** This process's own services say hello too, so a gap in all hellos means that it was not hearing. */
  #knowsEveryone(nowMs: number): boolean {
    return nowMs - this.#heardAtMs < 2 * HELLO_MS && nowMs - this.#hearingSinceMs > 2 * HELLO_MS;
  }

  readonly #receive = (bytes: Uint8Array): void => {
    const envelope = decodeControl(bytes);
    if (envelope?.answer) this.#open.get(envelope.answer.number)?.(envelope.sender, envelope.answer);
    if (!envelope?.hello) return;
    const nowMs = performance.now();
    if (nowMs - this.#heardAtMs >= 2 * HELLO_MS) this.#hearingSinceMs = nowMs;
    this.#heardAtMs = nowMs;
    if (envelope.hello.isLeaving) this.#services.delete(envelope.sender);
    else this.#services.hear({ id: envelope.sender, heardMs: nowMs, role: envelope.hello.role });
  };
}
