import { askInMemory, zipInMemory, type StorePort, type StoreReply, type StoreRequest } from '@fraynet/store';
import { Jobs, type Job } from '../storage/jobs.ts';

/** Each is an error for the caller. The request is never carried out, carried out at once, or kept for `landLate`. */
export type Fault = 'refused' | 'unconfirmed' | 'late';

/** A zone's store in memory, which answers at once. */
export class MemoryStore {
  /** By `bucket/key`. */
  readonly entries = new Map<string, Required<StoreReply>>();
  /** Each as `op bucket/key`. */
  readonly requests: string[] = [];
  /** Called before each request for a key. */
  before: ((request: string) => void) | undefined;
  readonly #faults = new Map<string, Fault>();
  readonly #late: StoreRequest[] = [];
  #revision = 0;

  readonly port: StorePort = (request, done) => {
    const name = 'key' in request ? `${request.op} ${request.bucket}/${request.key}` : request.op;
    const fault = this.#faults.get(name);
    this.#faults.delete(name);
    if ('key' in request) {
      this.requests.push(name);
      this.before?.(name);
    }
    if (fault === 'late') this.#late.push(request);
    if (fault === 'unconfirmed') this.#carryOut(request);
    done(fault ? new Error('the store timed out') : this.#carryOut(request));
  };

  failOnce(request: string, fault: Fault): void {
    this.#faults.set(request, fault);
  }

  landLate(): void {
    for (const request of this.#late.splice(0)) this.#carryOut(request);
  }

  set(place: string, value: Uint8Array): number {
    this.entries.set(place, { value, revision: ++this.#revision });
    return this.#revision;
  }

  #carryOut(request: StoreRequest): StoreReply | Error {
    // It does not compress, so that a test chooses the size of what is stored.
    if (!('key' in request)) return zipInMemory(request, 0);
    const place = `${request.bucket}/${request.key}`;
    return askInMemory(request, this.entries.get(place), (value) =>
      value ? this.set(place, value.slice()) : Number(this.entries.delete(place)),
    );
  }
}

/** Runs a job on such a store to its end. */
export function finish<Result>(job: Job<Result>): Result {
  const results: Result[] = [];
  const jobs = new Jobs();
  jobs.start(
    (function* (): Job {
      results.push(yield* job);
    })(),
  );
  while (jobs.hasWork) jobs.run();
  if (results.length === 0) throw new Error('the job is still waiting');
  return results[0];
}
