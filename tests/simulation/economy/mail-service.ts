import type { Payload, Random } from '@fraynet/schema';
import type { Scheduler } from '@fraynet/testing';
import type { Entity, TaskOutcome } from '@fraynet/world';
import { accountOf, type EconomyGame } from './game.ts';

const FAILURE_SHARE = 0.4;
const USUAL_MS = 600;
/** These outlast a handoff, a logout or a takeover. */
const SLOW_SHARE = 0.15;
const SLOW_MS = 4000;

/** The outside service that the game's tasks call, in virtual time. No crash makes it forget a call. */
export class MailService {
  /** By account and then by the mail's number: when its task ran. */
  readonly #runs = new Map<string, Map<number, number>>();
  readonly #scheduler: Scheduler;
  readonly #random: Random;
  readonly #report: (what: string) => void;

  constructor(scheduler: Scheduler, random: Random, report: (what: string) => void) {
    this.#scheduler = scheduler;
    this.#random = random;
    this.#report = report;
  }

  get runCount(): number {
    return [...this.#runs.values()].reduce((sum, runs) => sum + runs.size, 0);
  }

  run(name: string, data: unknown, done: (outcome: TaskOutcome<unknown>) => void): void {
    if (name !== 'mail') {
      this.#report('a handler that threw left a task behind');
      return;
    }
    const { trader, number } = data as Payload<EconomyGame, 'tasks', 'mail'>;
    const account = accountOf(trader);
    const runs = this.#runs.get(account) ?? new Map<number, number>();
    if (runs.has(number)) this.#report(`task ${number} of ${account} ran twice, or before its cause was stored`);
    this.#runs.set(account, runs.set(number, this.#scheduler.nowMs));
    const random = this.#random;
    const fails = random.next() < FAILURE_SHARE;
    const delayMs = random.next() * (random.next() < SLOW_SHARE ? SLOW_MS : USUAL_MS);
    this.#scheduler.after(delayMs, () =>
      done(fails ? { ok: false, error: 'no such address' } : { ok: true, value: number }),
    );
  }

  /** A power cut may have taken the causes of the tasks that ran since then. */
  forgetSince(sinceMs: number): void {
    for (const runs of this.#runs.values()) for (const [number, atMs] of runs) if (atMs >= sinceMs) runs.delete(number);
  }

  /** Says which of a trader's tasks have run though, in the history that survived, it never started them. */
  runsWithoutCause(account: string, { tally }: Entity<EconomyGame>): string[] {
    const numbers = [...(this.#runs.get(account)?.keys() ?? [])].filter((number) => number > tally.tasks.begun);
    return numbers.map((number) => `task ${number} of ${account} ran, and its cause was never stored`);
  }
}
