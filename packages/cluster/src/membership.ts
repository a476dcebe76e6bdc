/** A process that has announced itself with a beacon. A service adds what it needs to know of that process. */
export interface Member {
  readonly id: string;
  /** When its last beacon came. */
  readonly heardMs: number;
}

export interface MembershipLimits {
  readonly maxMembers: number;
  /** A member that has been silent for this long is taken for dead. */
  readonly silentAfterMs: number;
}

/**
 * The processes of one kind that a service has heard. No process joins or leaves by agreement: one is live while its
 * beacons keep coming. Times are on any clock of the owner's choice, which is usually an `AwakeClock`.
 *
 * A silent member is remembered until `forgetSilent` is called, which a full table does for itself. If it is then still
 * full, a newcomer is ignored.
 */
export class Membership<Entry extends Member = Member> {
  readonly #limits: MembershipLimits;
  readonly #isInUse: ((member: Entry) => boolean) | undefined;
  readonly #byId = new Map<string, Entry>();

  /** A member that `isInUse` keeps its place even while it is silent. */
  constructor(limits: MembershipLimits, isInUse?: (member: Entry) => boolean) {
    this.#limits = limits;
    this.#isInUse = isInUse;
  }

  /** Records a beacon, in place of the member's last. Returns false if there is no room for a newcomer. */
  hear(member: Entry): boolean {
    if (!this.#hasPlaceFor(member)) this.forgetSilent(member.heardMs);
    if (!this.#hasPlaceFor(member)) return false;
    this.#byId.set(member.id, member);
    return true;
  }

  /** Forgets a member that has said that it takes no more work. */
  delete(id: string): void {
    this.#byId.delete(id);
  }

  /** It may be silent. */
  get(id: string): Entry | undefined {
    return this.#byId.get(id);
  }

  /** The live and the silent, in the order that they were first heard. */
  all(): Iterable<Entry> {
    return this.#byId.values();
  }

  live(nowMs: number): Entry[] {
    return [...this.all()].filter((member) => this.isLive(member, nowMs));
  }

  isLive({ heardMs }: Entry, nowMs: number): boolean {
    return nowMs - heardMs < this.#limits.silentAfterMs;
  }

  /** Forgets the silent members that are not in use. */
  forgetSilent(nowMs: number): void {
    for (const member of this.all())
      if (!this.isLive(member, nowMs) && !this.#isInUse?.(member)) this.delete(member.id);
  }

  #hasPlaceFor({ id }: Member): boolean {
    return this.#byId.size < this.#limits.maxMembers || this.#byId.has(id);
  }
}
