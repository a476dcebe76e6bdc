import type { HandlerGuard } from '@fraynet/cluster';

const HOOK_MS = 2000;

export type HookOutcome = { readonly value: unknown } | { readonly error: unknown };

/** Calls a studio's hooks, which may answer at once or with a promise. A promise's answer waits for an update. */
export class Hooks {
  readonly #waiting = new Map<(outcome: HookOutcome) => void, { readonly byMs: number; outcome?: HookOutcome }>();
  readonly #guard: HandlerGuard;

  constructor(guard: HandlerGuard) {
    this.#guard = guard;
  }

  /** One that runs for too long, or is set aside for that, has the outcome of one that throws. */
  call(name: string, account: string, hook: () => unknown, nowMs: number, done: (outcome: HookOutcome) => void): void {
    let outcome: HookOutcome;
    try {
      outcome = { value: this.#guard.call(name, { account }, () => promisedIfThenable(hook())) };
    } catch (error) {
      outcome = { error };
    }
    if (!('value' in outcome && outcome.value instanceof Promise)) {
      done(outcome);
      return;
    }
    const call: { readonly byMs: number; outcome?: HookOutcome } = { byMs: nowMs + HOOK_MS };
    this.#waiting.set(done, call);
    outcome.value.then(
      (value) => (call.outcome = { value }),
      (error: unknown) => (call.outcome = { error }),
    );
  }

  update(nowMs: number): void {
    for (const [done, { byMs, outcome }] of this.#waiting) {
      if (!outcome && nowMs < byMs) continue;
      this.#waiting.delete(done);
      done(outcome ?? { error: new Error(`it did not answer within ${HOOK_MS / 1000} s`) });
    }
  }
}

/** A `then` is the game's code too, so this is done inside the guarded call. */
function promisedIfThenable(value: unknown): unknown {
  return typeof Reflect.get(Object(value) as object, 'then') === 'function' ? Promise.resolve(value) : value;
}
