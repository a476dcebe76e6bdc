import { HandlerGuard, NO_WATCHDOG, type Watchdog } from '@fraynet/cluster';
import { MAX_CHAT_LENGTH, type ChatLine, type LobbyHooks, type Profile } from '@fraynet/rooms';
import { shown } from '@fraynet/schema';
import type { Counters, Log } from '@fraynet/telemetry';
import { DEFAULT_POLICY } from '@fraynet/transport';
import { readProfile } from '../matchmaking/read-profile.ts';

/** How long a hook's promise has to settle. */
const TIMEOUT_MS = 2000;
/** The failures of one hook are logged no more often than this. */
const LOG_GAP_MS = 5000;

export interface HookPorts {
  readonly counters: Counters;
  readonly log: Log;
  /** Absent in virtual time. */
  readonly watchdog?: Watchdog;
}

/** Returns what a hook gave, or throws what it threw. */
type Outcome = () => unknown;

interface PendingCall {
  readonly dueMs: number;
  readonly finish: (outcome: Outcome) => void;
  outcome?: Outcome;
}

/** Calls a studio's hooks. Each `done` is called at once, or in a later `update` if the hook has returned a promise. */
export class Hooks {
  /** How long one call may run without returning. A call that is stopped for this counts as one that threw. */
  limitMs = DEFAULT_POLICY.handlerLimitMs;
  readonly guard: HandlerGuard;
  readonly #hooks: LobbyHooks;
  readonly #ports: HookPorts;
  readonly #clock: { readonly nowMs: number };
  readonly #pending = new Set<PendingCall>();
  /** When a failure of each hook was last logged. */
  readonly #loggedMs = new Map<string, number>();

  constructor(hooks: LobbyHooks, ports: HookPorts, clock: { readonly nowMs: number }) {
    const { counters, log, watchdog = NO_WATCHDOG } = ports;
    this.guard = new HandlerGuard({ watchdog, log, counters, limitMs: () => this.limitMs });
    this.#hooks = hooks;
    this.#ports = ports;
    this.#clock = clock;
  }

  /** If the hook fails the profile is empty, since a studio's database that is down must not keep players out. */
  profile(account: string, data: Uint8Array, done: (profile: Profile) => void): void {
    const hook = (): unknown => this.#hooks.profile?.({ account, data });
    this.#call('profile', account, hook, readProfile, (profile) => done(profile ?? {}));
  }

  /** `done` gets the text to show, or null if the hook refuses the line or fails. */
  moderate(line: ChatLine, done: (text: string | null) => void): void {
    if (this.#hooks.moderate)
      this.#call<string | null>('moderate', line.account, () => this.#hooks.moderate?.(line), readText, done);
    else done(line.text);
  }

  update(): void {
    for (const call of this.#pending) {
      if (!call.outcome && this.#clock.nowMs < call.dueMs) continue;
      this.#pending.delete(call);
      call.finish(call.outcome ?? failure(new Error(`it did not answer within ${TIMEOUT_MS / 1000} s`)));
    }
  }

  reportFailure(hook: string, error: unknown): void {
    const { nowMs } = this.#clock;
    this.#ports.counters.add('hook_errors');
    if (nowMs - (this.#loggedMs.get(hook) ?? -Infinity) < LOG_GAP_MS) return;
    this.#loggedMs.set(hook, nowMs);
    const problem =
      error instanceof Error ? (error.stack ?? error.message) : typeof error === 'string' ? error : shown(error);
    this.#ports.log.error({ hook, problem }, "a hook of the game's lobby failed");
  }

  /** `done` gets the hook's answer as `read` returns it, or null if either of them throws. */
  #call<Answer>(
    name: string,
    account: string,
    hook: () => unknown,
    read: (value: unknown) => Answer,
    done: (answer: Answer | null) => void,
  ): void {
    const finish = (outcome: Outcome): void => {
      let answer: Answer | null = null;
      try {
        answer = read(outcome());
      } catch (error) {
        this.reportFailure(name, error);
      }
      done(answer);
    };
    let value: unknown;
    try {
      value = this.guard.call(name, { account }, () => promisedIfThenable(hook()));
    } catch (error) {
      finish(failure(error));
      return;
    }
    if (!(value instanceof Promise)) {
      finish(() => value);
      return;
    }
    const call: PendingCall = { dueMs: this.#clock.nowMs + TIMEOUT_MS, finish };
    this.#pending.add(call);
    value.then(
      (answer: unknown) => (call.outcome = () => answer),
      (error: unknown) => (call.outcome = failure(error)),
    );
  }
}

function failure(error: unknown): Outcome {
  return () => {
    throw error;
  };
}

function readText(text: unknown): string | null {
  if (text === null || (typeof text === 'string' && Array.from(text).length <= MAX_CHAT_LENGTH)) return text;
  throw new Error(`it must give null or text of up to ${MAX_CHAT_LENGTH} characters, not ${shown(text)}`);
}

/** A `then` is the game's code too, so this is done inside the guarded call. */
function promisedIfThenable(value: unknown): unknown {
  return typeof Reflect.get(Object(value) as object, 'then') === 'function' ? Promise.resolve(value) : value;
}
