// Matches a name that a person has typed, such as a key of a configuration file, against the names that exist.
import { closestMatch } from 'leven';

/** The form of a name in which http-port, http_port and httpPort are the same. */
export function plainKey(key: string): string {
  return key.toLowerCase().replace(/[-_\s]/g, '');
}

/** The name that `typed` spells, whatever its case, dashes and underscores. */
export function findName<Name extends string>(typed: string, names: readonly Name[]): Name | undefined {
  return names.find((name) => name === typed) ?? names.find((name) => plainKey(name) === plainKey(typed));
}

/** The name that `typed` is most likely a slip for: one that is a few edits away, or that begins the same. */
export function closest(typed: string, names: readonly string[]): string | undefined {
  return (
    closestMatch(typed, names, { maxDistance: Math.max(2, Math.floor(typed.length / 3)) }) ??
    names.find((name) => name.startsWith(typed) || typed.startsWith(name))
  );
}

/** The advice that ends an error about an unknown name: a suggestion if there is one, and else `otherwise`. */
export function didYouMean(typed: string, names: readonly string[], otherwise: string): string {
  const plainNames = names.map(plainKey);
  const guess = plainKey(typed) === '' ? undefined : closest(plainKey(typed), plainNames);
  return guess === undefined ? otherwise : `did you mean ${names[plainNames.indexOf(guess)]}?`;
}
