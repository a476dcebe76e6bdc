const REFUSALS = ['invalid', 'unauthenticated', 'not-found', 'busy', 'unavailable', 'damaged'] as const;

export type Refusal = (typeof REFUSALS)[number];

/** A refusal whose message is meant for the caller. Any other error is logged, and the caller is told nothing of it. */
export class ApiError extends Error {
  readonly kind: Refusal;

  constructor(kind: Refusal, message: string) {
    super(message);
    this.kind = kind;
  }

  /** One that another process has passed on. Undefined if this version has no such kind. */
  static of(kind: string, message: string): ApiError | undefined {
    const known = REFUSALS.find((refusal) => refusal === kind);
    return known && new ApiError(known, message);
  }
}
