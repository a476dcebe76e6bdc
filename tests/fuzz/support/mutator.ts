import { SeededRandom } from '@fraynet/transport/testing';

const EDGE_BYTES = [0, 1, 2, 0x7f, 0x80, 0xfe, 0xff];
const EDGE_NUMBERS = [0, 1, -1, 0.5, 255, 2 ** 16, 2 ** 31 - 1, 2 ** 32 - 1, 2 ** 53 - 1, 1e300, Infinity, NaN];
const EDGE_TEXTS = ['', '0', 'null', '[]', '{}', '__proto__', 'a.b *', '\0', 'é'.repeat(3000)];

type Holder = Record<string, unknown>;

interface Place {
  readonly holder: Holder;
  readonly key: string;
}

/** Damages valid data a little, so that it gets past the first checks of whatever reads it. */
export class Mutator extends SeededRandom {
  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  /** Returns a copy. */
  mutateBytes(original: Uint8Array): Uint8Array {
    let bytes: Uint8Array = new Uint8Array(original);
    do bytes = this.#editBytes(bytes);
    while (this.next() < 0.3);
    return bytes;
  }

  /** Changes one field at any depth, in place. Each name is as likely as any other, however long the lists are. */
  mutateField(message: object): void {
    const places = new Map<string, Place[]>();
    const visit = (holder: Holder, path: string): void => {
      for (const [key, value] of Object.entries(holder)) {
        const name = `${path}.${Array.isArray(holder) ? '' : key}`;
        if (!places.has(name)) places.set(name, []);
        places.get(name)!.push({ holder, key });
        if (isHolder(value)) visit(value, name);
      }
    };
    visit(message as Holder, '');
    if (places.size === 0) return;
    const { holder, key } = this.pick(this.pick([...places.values()]));
    holder[key] = this.#mutateValue(holder[key]);
  }

  #mutateValue(value: unknown): unknown {
    if (typeof value === 'boolean') return !value;
    if (typeof value === 'number') return this.next() < 0.3 ? value + this.pick([-1, 1, 0.5]) : this.pick(EDGE_NUMBERS);
    if (typeof value === 'string') return this.#mutateText(value);
    if (value instanceof Uint8Array) return this.mutateBytes(value);
    if (Array.isArray(value)) return this.pick([value.slice(1), [...value, ...value], value.toReversed(), []]);
    return {};
  }

  /** Text that holds JSON mostly stays JSON. */
  #mutateText(text: string): string {
    if (/^[[{]".*[\]}]$/.test(text) && this.next() < 0.8) {
      try {
        const parsed = JSON.parse(text) as object;
        this.mutateField(parsed);
        return JSON.stringify(parsed);
      } catch {
        return text.slice(1);
      }
    }
    if (this.next() < 0.5) return this.pick(EDGE_TEXTS);
    return new TextDecoder().decode(this.mutateBytes(new TextEncoder().encode(text)));
  }

  #editBytes(bytes: Uint8Array): Uint8Array {
    // Headers decide the most, so the start is hit more often.
    const at = this.below(this.next() < 0.3 ? Math.min(bytes.length, 24) : bytes.length);
    const word = at & ~3;
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const splice = (removed: number, added: Uint8Array): Uint8Array =>
      new Uint8Array(Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + removed)]));
    const edit = this.below(10);
    if (edit < 2) bytes[at] ^= 1 << this.below(8);
    else if (edit === 2) bytes[at] = this.pick(EDGE_BYTES);
    else if (edit === 3) bytes.fill(0xff, at, at + 1 + this.below(9));
    else if (edit === 4 && word + 4 <= bytes.length) view.setInt32(word, this.pick(EDGE_NUMBERS), true);
    else if (edit === 5 && word + 8 <= bytes.length) view.setFloat64(word, this.pick(EDGE_NUMBERS), true);
    else if (edit === 6) return bytes.slice(0, at);
    else if (edit === 7) return splice(1 + this.below(8), this.bytes(this.below(9)));
    else if (edit === 8) return splice(0, bytes.subarray(this.below(at), at));
    else bytes[at] = this.below(256);
    return bytes;
  }
}

function isHolder(value: unknown): value is Holder {
  return typeof value === 'object' && value !== null && !(value instanceof Uint8Array);
}
