/** Chris Doty-Humphrey's sfc32 generator. Its whole state is four words, so it can be saved with a world. */
export class Random {
  readonly state = new Int32Array(4);

  constructor(seed: number) {
    this.state.set([0, seed, seed / 2 ** 32, 1]);
    // The first outputs of nearby seeds are alike.
    for (let i = 0; i < 16; i++) this.next();
  }

  /** From 0 up to, but not including, 1. */
  next(): number {
    const { state } = this;
    const b = state[1];
    const c = state[2];
    const word = (state[0] + b + state[3]++) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + word;
    return (word >>> 0) / 2 ** 32;
  }
}
