// The stream of numpy's RandomState (a Mersenne Twister), so that a seed means the same here as in a scenario.

const WORDS = 624;
const OFFSET = 397;

export class Random {
  #state = new Uint32Array(WORDS);
  #at = 0;
  /** @type {number | null} */
  #spareNormal = null;

  /** @param {number} seed a whole number below 2³² */
  constructor(seed) {
    const state = this.#state;
    state[0] = seed;
    for (let i = 1; i < WORDS; i++) state[i] = Math.imul(1812433253, state[i - 1] ^ (state[i - 1] >>> 30)) + i;
  }

  /** From `low` up to, but never reaching, `high`. */
  uniform(low = 0, high = 1) {
    const fraction = ((this.#word() >>> 5) * 2 ** 26 + (this.#word() >>> 6)) / 2 ** 53;
    return low + (high - low) * fraction;
  }

  /**
   * A whole number from 0 to `count` - 1.
   * @param {number} count
   */
  below(count) {
    if (count === 1) return 0;
    const mask = -1 >>> Math.clz32(count - 1);
    for (;;) {
      const drawn = (this.#word() & mask) >>> 0;
      if (drawn < count) return drawn;
    }
  }

  /** Mean 0 and standard deviation 1, by Marsaglia's polar method, which makes two at a time. */
  normal() {
    const spare = this.#spareNormal;
    this.#spareNormal = null;
    if (spare !== null) return spare;
    for (;;) {
      const [x, y] = [this.uniform(-1, 1), this.uniform(-1, 1)];
      const squared = x * x + y * y;
      if (squared >= 1 || squared === 0) continue;
      const stretch = Math.sqrt((-2 * Math.log(squared)) / squared);
      this.#spareNormal = stretch * x;
      return stretch * y;
    }
  }

  /**
   * The numbers from 0 to `count` - 1, shuffled.
   * @param {number} count
   */
  permutation(count) {
    const order = Array.from({ length: count }, (_, i) => i);
    for (let i = count - 1; i > 0; i--) {
      const other = this.below(i + 1);
      [order[i], order[other]] = [order[other], order[i]];
    }
    return order;
  }

  #word() {
    const state = this.#state;
    const at = this.#at;
    this.#at = (at + 1) % WORDS;
    const joined = (state[at] & 0x80000000) | (state[this.#at] & 0x7fffffff);
    state[at] = state[(at + OFFSET) % WORDS] ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0);
    let word = state[at];
    word ^= word >>> 11;
    word ^= (word << 7) & 0x9d2c5680;
    word ^= (word << 15) & 0xefc60000;
    return (word ^ (word >>> 18)) >>> 0;
  }
}
