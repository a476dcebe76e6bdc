/** How far behind the newest packet an older one is still told apart. */
export const SEEN_WINDOW_PACKETS = 256;
const WORD_MASK = SEEN_WINDOW_PACKETS / 32 - 1;

/** One bit for each of the latest packet numbers, which wrap at 2^32. */
export class SeenWindow {
  newest = 0;
  isEmpty = true;
  readonly #bits = new Int32Array(SEEN_WINDOW_PACKETS / 32);

  has(packet: number): boolean {
    const age = (this.newest - packet) | 0;
    return age >= 0 && age < SEEN_WINDOW_PACKETS && (this.#bits[(packet >> 5) & WORD_MASK] & (1 << packet)) !== 0;
  }

  add(packet: number): void {
    const ahead = this.isEmpty ? SEEN_WINDOW_PACKETS : (packet - this.newest) | 0;
    if (ahead <= -SEEN_WINDOW_PACKETS) return;
    if (ahead >= SEEN_WINDOW_PACKETS) this.#bits.fill(0);
    else for (let i = 1; i < ahead; i++) this.#bits[((packet - i) >> 5) & WORD_MASK] &= ~(1 << (packet - i));
    if (ahead > 0) this.newest = packet | 0;
    this.#bits[(packet >> 5) & WORD_MASK] |= 1 << packet;
    this.isEmpty = false;
  }
}
