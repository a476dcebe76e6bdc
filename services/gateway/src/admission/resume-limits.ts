// A client can hoard spare tokens. These two limits keep it from using them to fill a gateway, or to load the store.
import type { Identity } from '@fraynet/transport';
import { LRUCache } from 'lru-cache';

/** A client resumes after a second of silence at the soonest, so only a link that fails all the time comes near this. */
const RESUME_INTERVAL_MS = 2000;
const RESUME_BURST = 10;
/** Past this, the session that resumed longest ago is forgotten, which gives it a full allowance. */
const MAX_SESSIONS = 65_536;
/** A client may have abandoned one attempt at this gateway, and be making another. */
const MAX_RESUMES_UNDER_WAY = 2;

/** Limits how often each session may begin a resume at this gateway, however many spare tokens its client has kept. */
export class ResumeRate {
  /** By session: when its allowance will be full again. */
  readonly #fullAtMs = new LRUCache<string, number>({ max: MAX_SESSIONS });

  /** Returns false if the session must wait. A login costs nothing. */
  take({ session, generation }: Identity, nowMs: number): boolean {
    if (generation === 0) return true;
    const fullAtMs = Math.max(this.#fullAtMs.get(session) ?? nowMs, nowMs) + RESUME_INTERVAL_MS;
    if (fullAtMs - nowMs > RESUME_BURST * RESUME_INTERVAL_MS) return false;
    this.#fullAtMs.set(session, fullAtMs);
    return true;
  }

  /** Undoes a `take` whose attempt failed through no fault of the client. */
  refund({ session, generation }: Identity): void {
    const fullAtMs = generation === 0 ? undefined : this.#fullAtMs.get(session);
    if (fullAtMs !== undefined) this.#fullAtMs.set(session, fullAtMs - RESUME_INTERVAL_MS);
  }
}

/**
 * The handshakes, or the connections, that hold a place by a spare token and have yet to reach their session. They are
 * counted by account, since a client can keep the spares of many sessions. The newest stay, since a client that has
 * changed its address or lost an answer goes on only with its last attempt.
 */
export class ResumesUnderWay<Attempt> {
  readonly #byAccount = new Map<string, readonly Attempt[]>();

  /** Returns the attempt that has to give way to this one, which the caller must end. A login is not counted. */
  add({ account, generation }: Identity, attempt: Attempt): Attempt | undefined {
    if (generation === 0) return undefined;
    const attempts = [...(this.#byAccount.get(account) ?? []), attempt];
    const oldest = attempts.length > MAX_RESUMES_UNDER_WAY ? attempts.shift() : undefined;
    this.#byAccount.set(account, attempts);
    return oldest;
  }

  delete({ account }: Identity, attempt: Attempt): void {
    const others = this.#byAccount.get(account)?.filter((other) => other !== attempt) ?? [];
    if (others.length > 0) this.#byAccount.set(account, others);
    else this.#byAccount.delete(account);
  }
}
