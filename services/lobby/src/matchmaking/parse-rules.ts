// Reads the matchmaking file. Its sections, for regions and for modes, are layered over the built-in rules.
import { didYouMean, findName } from '@fraynet/text';
import { isAlias, isMap, isNode, isScalar, LineCounter, parseDocument, type Document } from 'yaml';
import { BUILT_IN_RULES, OTHERS, ruleOf, type Rule, type Rules, type RuleSet } from './rules.ts';

/** The game's modes and its own criteria. */
export interface KnownNames {
  readonly modes: readonly string[];
  readonly criteria: readonly string[];
}

type Field = keyof Rule;
type Layer = ReadonlyMap<string, Partial<Rule>>;

/** The top of the file, or a region. */
interface Section {
  readonly layer: Layer;
  readonly modes: ReadonlyMap<string, Layer>;
}

/** A key with its value, and its place for an error. */
interface Entry {
  readonly path: string;
  readonly line: number;
  readonly node: unknown;
}

const MAX_KEYS = 256;
const MAX_QUOTED_LENGTH = 64;
/** No number in the file may be higher, which keeps every total finite. */
const MAX_NUMBER = 1e9;
const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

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

/** Throws a RulesError at the first mistake. */
export function parseRules(text: string, known: KnownNames): Rules {
  const document = new RulesDocument(text);
  const criteria = [...BUILT_IN_RULES.keys(), ...known.criteria];

  const layerOf = (keys: ReadonlyMap<string, Entry>): Layer =>
    new Map(
      [...keys]
        .filter(([name]) => criteria.includes(name))
        .map(([name, entry]) => [name, readRule(document, name, entry)]),
    );
  const under = (entry: Entry | undefined, names?: readonly string[]): [string, Entry][] =>
    entry === undefined ? [] : [...document.children(entry, names)];
  const sectionOf = (keys: ReadonlyMap<string, Entry>): Section => ({
    layer: layerOf(keys),
    modes: new Map(
      under(keys.get('modes'), known.modes).map(([mode, entry]) => [mode, layerOf(document.children(entry, criteria))]),
    ),
  });

  const topKeys = document.children(document.root, [...criteria, 'modes', 'regions']);
  const top = sectionOf(topKeys);
  const rules = new Map([[OTHERS, byMode([top])]]);
  for (const [region, entry] of under(topKeys.get('regions'))) {
    rules.set(region, byMode([top, sectionOf(document.children(entry, [...criteria, 'modes']))]));
  }
  return rules;
}

/** Later sections override earlier ones, and within each, a mode overrides the rest. */
function byMode(sections: readonly Section[]): Map<string, RuleSet> {
  const modes = [OTHERS, ...sections.flatMap((section) => [...section.modes.keys()])];
  return new Map(
    modes.map((mode) => {
      const set = new Map(BUILT_IN_RULES);
      for (const section of sections) {
        for (const [name, change] of [...section.layer, ...(section.modes.get(mode) ?? [])]) {
          set.set(name, { ...ruleOf(set, name), ...change });
        }
      }
      return [mode, set];
    }),
  );
}

function fieldsOf(criterion: string): Field[] {
  if (criterion === 'waiting') return ['weight', 'half'];
  if (criterion === 'country' || !BUILT_IN_RULES.has(criterion)) return ['weight', 'minimum', 'widen', 'cap'];
  return ['weight', 'half', 'limit', 'widen', 'cap'];
}

function readRule(document: RulesDocument, criterion: string, entry: Entry): Partial<Rule> {
  if (textOf(entry) !== undefined) return { weight: readNumber(entry, MAX_NUMBER) };
  const fields = fieldsOf(criterion);
  const isFit = fields.includes('minimum');
  const keys = document.children(entry, fields);
  const rule: Partial<Record<Field, number>> = {};
  for (const field of fields) {
    const value = keys.get(field);
    if (value === undefined) continue;
    const isShare = field !== 'weight' && (isFit || criterion === 'disconnect-rate');
    const mayBeNone = field === 'limit' || field === 'minimum' || field === 'cap';
    const none = isFit ? 0 : Infinity;
    const number = readNumber(value, isShare ? 1 : MAX_NUMBER, mayBeNone ? none : undefined);
    if (field === 'half' && number === 0) throw new RulesError(value, 'must be above 0');
    const start = rule.limit ?? rule.minimum;
    if (field === 'cap' && start !== undefined && (isFit ? number > start : number < start)) {
      const side = isFit ? 'at most the minimum' : 'at least the limit';
      throw new RulesError(value, `is where widening stops, so it must be ${side}, not ${number}`);
    }
    rule[field] = number;
  }
  return rule;
}

/** Where the word none is allowed, `none` is the number that it stands for. */
function readNumber(entry: Entry, most: number, none?: number): number {
  const text = textOf(entry);
  if (none !== undefined && text?.toLowerCase() === 'none') return none;
  const number = NUMBER.test(text ?? '') ? Number(text) : NaN;
  if (number >= 0 && number <= most) return number;
  const wanted = `a number from 0 to ${most}${none === undefined ? '' : ' or none'}`;
  if (text === '') throw new RulesError(entry, `has no value; give it ${wanted}`);
  throw new RulesError(entry, `must be ${wanted}, not ${text === undefined ? 'a list or mapping' : quoted(text)}`);
}

/** A YAML or JSON document that knows the line of each key, for its errors. */
class RulesDocument {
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
function textOf({ node }: Pick<Entry, 'node'>): string | undefined {
  if (node === null) return '';
  if (!isScalar(node)) return undefined;
  return typeof node.value === 'string' ? node.value.trim() : '';
}

function quoted(text: string): string {
  return JSON.stringify(text.slice(0, MAX_QUOTED_LENGTH));
}

function nameOf(written: string, names: readonly string[], entry: Entry): string {
  const name = findName(written, names);
  if (name !== undefined) return name;
  const known = `the keys here are: ${names.join(', ') || 'none'}`;
  throw new RulesError(entry, `is unknown; ${didYouMean(written.slice(0, MAX_QUOTED_LENGTH), names, known)}`);
}
