/** How far behind the newest packet an older one is still told apart. */
export const SEEN_WINDOW_PACKETS = 256;
const WORD_MASK = SEEN_WINDOW_PACKETS / 32 - 1;

/** One bit for each of the latest packet numbers, which wrap at 2^32. */
export class SeenWindow {
  newest = 0;
  isEmpty = true;
  /** How many of the newest packets came in order. They are only counted, so a clean link never touches `#bits`. */
  #streak = 0;
  readonly #bits = new Int32Array(SEEN_WINDOW_PACKETS / 32);

  has(packet: number): boolean {
    const age = (this.newest - packet) | 0;
    if (age < 0 || age >= SEEN_WINDOW_PACKETS) return false;
    return age < this.#streak || (this.#bits[wordOf(packet)] & (1 << packet)) !== 0;
  }

  add(packet: number): void {
    const ahead = this.isEmpty ? SEEN_WINDOW_PACKETS : (packet - this.newest) | 0;
    if (ahead === 1) this.#streak = Math.min(this.#streak + 1, SEEN_WINDOW_PACKETS);
    else if (ahead > -SEEN_WINDOW_PACKETS) this.#addOutOfOrder(packet, ahead);
    if (ahead > 0) this.newest = packet | 0;
  }

  #addOutOfOrder(packet: number, ahead: number): void {
    const bits = this.#bits;
    for (let age = 0; age < this.#streak; age++) bits[wordOf(this.newest - age)] |= 1 << (this.newest - age);
    this.#streak = 0;
    if (ahead >= SEEN_WINDOW_PACKETS) bits.fill(0);
    else for (let i = 1; i < ahead; i++) bits[wordOf(packet - i)] &= ~(1 << (packet - i));
    bits[wordOf(packet)] |= 1 << packet;
    this.isEmpty = false;
  }
}

function wordOf(packet: number): number {
  return (packet >> 5) & WORD_MASK;
}
