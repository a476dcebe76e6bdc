export type Refusal = 'invalid' | 'unauthenticated' | 'not-found' | 'busy' | 'unavailable' | 'damaged';

/** A refusal whose message is meant for the caller. Any other error is logged, and the caller is told nothing of it. */
export class ApiError extends Error {
  readonly kind: Refusal;

  constructor(kind: Refusal, message: string) {
    super(message);
    this.kind = kind;
  }
}
