import { quoted, RulesDocument, RulesError, textOf, type Entry } from './rules-document.ts';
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

/** Keeps every total finite. */
const MAX_NUMBER = 1e9;
const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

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

/** `none` is what that word stands for, where it is allowed. */
function readNumber(entry: Entry, most: number, none?: number): number {
  const text = textOf(entry);
  if (none !== undefined && text?.toLowerCase() === 'none') return none;
  const number = NUMBER.test(text ?? '') ? Number(text) : NaN;
  if (number >= 0 && number <= most) return number;
  const wanted = `a number from 0 to ${most}${none === undefined ? '' : ' or none'}`;
  if (text === '') throw new RulesError(entry, `has no value; give it ${wanted}`);
  throw new RulesError(entry, `must be ${wanted}, not ${text === undefined ? 'a list or mapping' : quoted(text)}`);
}
