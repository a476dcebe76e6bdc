import { DEFAULT_POLICY, writeNotice, type Link, type Policy } from '@fraynet/transport';

/** Keeps a client told of the policy and of its host's health. What a full backlog refuses is tried again. */
export class Notices {
  readonly #link: Link;
  /** What the client believes. Undefined if another connection may have told it anything. */
  #policy: Policy | undefined;
  #hostLevel: number | undefined;
  #serial = 0;

  constructor(link: Link, isResume: boolean) {
    this.#link = link;
    this.#policy = isResume ? undefined : DEFAULT_POLICY;
    this.#hostLevel = isResume ? undefined : 0;
  }

  send(policy: Policy, level: number): void {
    const link = this.#link;
    if (policy !== this.#policy && link.queue(writeNotice({ kind: 'policy', policy }), false)) this.#policy = policy;
    if (level !== this.#hostLevel && link.queue(writeNotice({ kind: 'host', serial: this.#serial++, level }), true))
      this.#hostLevel = level;
  }
}
