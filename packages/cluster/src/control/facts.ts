import type { Facts } from '../service.ts';
import type { Fact } from './messages.ts';

export function toFacts(facts: Facts): Fact[] {
  return Object.entries(facts).map(([name, value]) => {
    if (typeof value === 'string') return { name, text: value };
    return typeof value === 'number' ? { name, number: value } : { name, flag: value };
  });
}

export function fromFacts(facts: readonly Fact[]): Facts {
  return Object.fromEntries(facts.map(({ name, text, number, flag }) => [name, text ?? number ?? flag ?? '']));
}
