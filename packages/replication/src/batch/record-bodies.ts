import { BitWriter, type EntityId } from '@fraynet/schema';
import { ANCHOR, Head, HEAD_BITS } from './format.ts';
import type { KindCodec } from './kind-codec.ts';

/*
 * A record's body is all that follows its position. It is the same for every viewer, so it is encoded once and kept as
 *
 *   | its length in bits, above the record's head | its bits, 24 in each word |
 */
export const BODY_WORD_BITS = 24;
const BODY_WORD_BYTES = BODY_WORD_BITS / 8;

/** The bodies of one send. Each is known by its place in `words`. */
export class RecordBodies {
  /** It is replaced when it grows. */
  words = new Int32Array(1024);
  #end = 0;
  readonly #out = new BitWriter();

  clear(): void {
    this.#end = 0;
  }

  /** Encodes those of the components in `wanted` that the tier has. Unless `id` is 0, the record is bound. */
  add(codec: KindCodec, id: EntityId, wanted: number, lanes: Int32Array, base: number): number {
    const out = this.#out.reset();
    const mask = wanted & ((1 << codec.count) - 1);
    const briefHead = mask === 0 ? Head.position : mask === ANCHOR ? Head.anchor : Head.pair;
    const head = id === 0 && (mask <= ANCHOR || mask === codec.pairMask) ? briefHead : Head.other;
    if (head === Head.other) {
      out.bits(mask, codec.count);
      out.flag(id !== 0);
      if (id !== 0) out.varuint(id);
    }
    codec.write(out, mask, lanes, base);

    const { bitLength } = out;
    const byteLength = out.finish();
    const view = out.viewFor(byteLength);
    const body = this.#end;
    if (body + byteLength + 2 > this.words.length) {
      const { words } = this;
      (this.words = new Int32Array(2 * (body + byteLength + 2))).set(words);
    }
    this.words[this.#end++] = (bitLength << HEAD_BITS) | head;
    // Even an empty body has a word, so that a hot loop need not ask.
    for (let at = 0; at === 0 || at < byteLength; at += BODY_WORD_BYTES)
      this.words[this.#end++] = view.getInt32(at, true) & ((1 << Math.min(bitLength - 8 * at, BODY_WORD_BITS)) - 1);
    return body;
  }
}
