// Data that must not reach a player is a run of one byte. Packed at any bit, it is still a run, of that byte rotated.
export const SECRET_BYTES = 12;
const SHORTEST_RUN = SECRET_BYTES - 1;

/** No two are rotations of each other. */
const OWNERS = [0x13, 0x15, 0x17, 0x19, 0x1b, 0x1d, 0x25, 0x27];
export const HIDDEN = 0x2b;
export const SERVER_ONLY = 0x2d;
export const GUILD_ONLY = 0x2f;

/** The visibility group of every second trader. */
export const GUILD = 1;
/** A bare page has only positions. So a thief is this high up for just as long as it hides, or only the guild sees it. */
export const HIDDEN_HEIGHT_M = 2;
export const GUILD_HEIGHT_M = 1;

export function isInGuild(trader: number): boolean {
  return trader % 2 === 0;
}

export function isHidden(kind: string, heightM: number, isForGuild: boolean): boolean {
  return kind === 'thief' && (heightM === HIDDEN_HEIGHT_M || (heightM === GUILD_HEIGHT_M && !isForGuild));
}

export function markOf(trader: number): number {
  return OWNERS[trader];
}

export function secretOf(mark: number): Uint8Array {
  return new Uint8Array(SECRET_BYTES).fill(mark);
}

const MARKS = new Map(
  [...OWNERS, HIDDEN, SERVER_ONLY, GUILD_ONLY].flatMap((mark) =>
    Array.from({ length: 8 }, (_, bits) => [((mark << bits) | (mark >> (8 - bits))) & 0xff, mark] as const),
  ),
);

/** Calls `found` with the mark of each secret in a decrypted datagram. */
export function findSecrets(bytes: Uint8Array, found: (mark: number) => void): void {
  for (let at = 1, run = 1; at < bytes.length; at++) {
    run = bytes[at] === bytes[at - 1] ? run + 1 : 1;
    const mark = run === SHORTEST_RUN ? MARKS.get(bytes[at]) : undefined;
    if (mark !== undefined) found(mark);
  }
}
