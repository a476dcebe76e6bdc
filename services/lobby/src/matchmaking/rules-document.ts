import { closest, plainKey } from '@fraynet/telemetry';
import { isAlias, isMap, isNode, isScalar, LineCounter, parseDocument, type Document } from 'yaml';

const MAX_KEYS = 256;
const MAX_QUOTED_LENGTH = 64;

export class RulesError extends Error {
  override readonly name = 'RulesError';
  readonly line: number;
  /** The path from the top, such as `regions.eu.rating.limit`. */
  readonly key: string;

  constructor({ line, path }: Pick<Entry, 'line' | 'path'>, problem: string) {
    super(`line ${line}: ${path === '' ? 'the file' : path} ${problem}`);
    this.line = line;
    this.key = path;
  }
}

/** A key with its value, and its place for an error. */
export interface Entry {
  readonly path: string;
  readonly line: number;
  readonly node: unknown;
}

/** YAML or JSON whose keys know their lines. */
export class RulesDocument {
  readonly root: Entry;
  readonly #lines = new LineCounter();
  readonly #document: Document;

  constructor(text: string) {
    // Every value stays text, so that quotes do not matter and the region `no` is no boolean.
    this.#document = parseDocument(text, {
      schema: 'failsafe',
      customTags: ['null'],
      uniqueKeys: false,
      prettyErrors: false,
      lineCounter: this.#lines,
    });
    this.root = { path: '', line: 1, node: this.#document.contents };
    const error = this.#document.errors.at(0);
    if (error === undefined) return;
    const { line } = this.#lines.linePos(Math.min(error.pos[0], text.trimEnd().length));
    const path = /^[\s"'{]*([\w-]{1,64})["']?\s*:/.exec(text.split('\n')[line - 1])?.[1] ?? '';
    throw new RulesError({ line, path }, `is not valid YAML or JSON: ${error.message}`);
  }

  /** The keys under `parent`, spelled as in `names`. With no names, any key will do and is put in lower case. */
  children(parent: Entry, names?: readonly string[]): Map<string, Entry> {
    const children = new Map<string, Entry>();
    if (textOf(parent) === '') return children;
    if (!isMap(parent.node)) throw new RulesError(parent, 'must hold keys with values, as in "key: value"');
    if (parent.node.items.length > MAX_KEYS) throw new RulesError(parent, `has over ${MAX_KEYS} keys`);
    for (const { key, value } of parent.node.items) {
      const line = isNode(key) && key.range ? this.#lines.linePos(key.range[0]).line : parent.line;
      const written = textOf({ node: key }) ?? '';
      if (written === '') throw new RulesError({ ...parent, line }, 'has a key with no name');
      const path = (parent.path === '' ? '' : `${parent.path}.`) + written.slice(0, MAX_QUOTED_LENGTH);
      const entry = { path, line, node: isAlias(value) ? value.resolve(this.#document) : value };
      if (entry.node === undefined) throw new RulesError(entry, 'refers to an anchor that is not set above it');
      const name = names === undefined ? written.toLowerCase() : nameOf(written, names, entry);
      const first = children.get(name);
      if (first) throw new RulesError(entry, `is set twice, first on line ${first.line}`);
      children.set(name, entry);
    }
    return children;
  }
}

/** Empty for a key with no value, and undefined for a mapping or a list. */
export function textOf({ node }: Pick<Entry, 'node'>): string | undefined {
  if (node === null) return '';
  if (!isScalar(node)) return undefined;
  return typeof node.value === 'string' ? node.value.trim() : '';
}

export function quoted(text: string): string {
  return JSON.stringify(text.slice(0, MAX_QUOTED_LENGTH));
}

function nameOf(written: string, names: readonly string[], entry: Entry): string {
  const name = names.includes(written) ? written : names.find((known) => plainKey(known) === plainKey(written));
  if (name !== undefined) return name;
  const guess = closest(written.slice(0, MAX_QUOTED_LENGTH).toLowerCase(), names);
  const advice = guess === undefined ? `the keys here are: ${names.join(', ') || 'none'}` : `did you mean ${guess}?`;
  throw new RulesError(entry, `is unknown; ${advice}`);
}
