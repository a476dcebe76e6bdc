import type { Value, ValueLayout, Write } from '@fraynet/rooms';
import { slotOf, valueKey, type Group } from '../state/rows.ts';
import { Refused, type Draft } from './draft.ts';

/** Keeps one value's writes in order, even if the lobbies' clocks differ a little. */
const LEAST_STEP_MS = 0.001;
/** Past this, chat and events are refused until older ones have expired. */
const MAX_FEED_ITEMS = 200_000;

export function valueLayoutOf(draft: Draft, group: Group, name: string): ValueLayout {
  const layout = draft.layoutOf(group).values.get(name);
  if (layout) return layout;
  throw new Refused('invalid', `the ${group.kind} has no value named ${JSON.stringify(name)}`);
}

export function mayWrite({ access }: ValueLayout, group: Group, value: Value | undefined, account: string): boolean {
  const slot = slotOf(group, account);
  return access === 'atomic' ? value?.holder === account : access === 'host' ? slot === group.host : slot >= 0;
}

export function timeAfter(last: Write | null | undefined, clockMs: number): number {
  return Math.max(clockMs, (last?.atMs ?? -Infinity) + LEAST_STEP_MS);
}

export function setValue(draft: Draft, group: Group, account: string, name: string, given: unknown): void {
  const layout = valueLayoutOf(draft, group, name);
  const before = draft.tables.values.get(valueKey(group.id, name));
  if (!mayWrite(layout, group, before, account))
    throw new Refused('not-allowed', `only its ${layout.access === 'host' ? 'host' : 'holder'} may write ${name}`);
  const value = layout.json.check(given);
  const atMs = timeAfter(before?.write, draft.clocks.clockMs());
  if (layout.delivery === 'event') post(draft, group.id, account, name, value, atMs);
  change(draft, group, name, { write: { value, by: account, atMs } });
}

/** Stores an unreliable write that has been passed round already, for those who come later or have lost it. */
export function keepLooseWrite(draft: Draft, id: string, name: string, write: Write): void {
  const group = draft.tables.groups.get(id);
  const stored = draft.tables.values.get(valueKey(id, name))?.write;
  if (group && write.atMs > (stored?.atMs ?? -Infinity)) change(draft, group, name, { write });
}

export function hold(draft: Draft, group: Group, account: string, name: string, wants: boolean): void {
  if (valueLayoutOf(draft, group, name).access !== 'atomic') throw new Refused('invalid', `${name} is not atomic`);
  const holder = draft.tables.values.get(valueKey(group.id, name))?.holder ?? null;
  if (wants && holder !== null && holder !== account)
    throw new Refused('held', `${JSON.stringify(holder)} holds ${name}`);
  if (wants || holder === account) change(draft, group, name, { holder: wants ? account : null });
}

/** Adds a line of chat, or a change of an event value, to the feed. */
export function post(
  draft: Draft,
  group: string | null,
  by: string,
  name: string | null,
  value: unknown,
  atMs: number,
): void {
  const { feed } = draft.tables;
  if (feed.committed.size >= MAX_FEED_ITEMS)
    throw new Refused('busy', 'the lobby holds too much chat and too many events');
  const serial = draft.nextSerial();
  feed.set(String(serial), { serial, group, by, atMs, name, value });
}

function change(draft: Draft, group: Group, name: string, part: Partial<Value>): void {
  const key = valueKey(group.id, name);
  const before = draft.tables.values.get(key);
  draft.tables.values.set(key, { group: group.id, name, write: null, holder: null, ...before, ...part });
  if (!before) draft.put({ ...group, valueNames: [...group.valueNames, name] });
}
