// Shared values, and the feed: the chat and the changes of event values, which every member gets in order.
import type { FeedItem, Value, ValueLayout, Write } from '@fraynet/rooms';
import { slotOf, valueKey, type Group } from '../state/rows.ts';
import { Refused, type Draft } from './draft.ts';
import { ownGroup, type InGroup } from './groups.ts';

/** Keeps one value's writes in order, even if the lobbies' clocks differ a little. */
const LEAST_STEP_MS = 0.001;
/** Past this, chat and events are refused until older ones have expired. */
const MAX_FEED_ITEMS = 200_000;

/** A request that names a shared value. */
interface OnValue extends InGroup {
  readonly name: string;
}

export function valueLayoutOf(draft: Draft, group: Group, name: string): ValueLayout {
  const layout = (group.kind === 'party' ? draft.layout.party : draft.mode(group.mode)).values.get(name);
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

export function set(
  draft: Draft,
  account: string,
  { group: id, name, value: given }: OnValue & { value: unknown },
): void {
  const group = ownGroup(draft, account, id);
  const layout = valueLayoutOf(draft, group, name);
  const before = draft.tables.values.get(valueKey(group.id, name));
  if (!mayWrite(layout, group, before, account))
    throw new Refused('not-allowed', `only its ${layout.access === 'host' ? 'host' : 'holder'} may write ${name}`);
  const value = layout.json.check(given);
  const atMs = timeAfter(before?.write, draft.clocks.clockMs());
  if (layout.delivery === 'event') addToFeed(draft, { group: id, by: account, atMs, name, value });
  change(draft, group, name, { write: { value, by: account, atMs } });
}

/** Stores an unreliable write that the members have been sent already, for those who lost it or join later. */
export function storeUnreliableWrite(draft: Draft, id: string, name: string, write: Write): void {
  const group = draft.tables.groups.get(id);
  const stored = draft.tables.values.get(valueKey(id, name))?.write;
  if (group && write.atMs > (stored?.atMs ?? -Infinity)) change(draft, group, name, { write });
}

/** Takes or releases the right to write an atomic value. */
export function hold(draft: Draft, account: string, { do: verb, group: id, name }: OnValue & { do: string }): void {
  const group = ownGroup(draft, account, id);
  const wants = verb === 'hold';
  if (valueLayoutOf(draft, group, name).access !== 'atomic') throw new Refused('invalid', `${name} is not atomic`);
  const holder = draft.tables.values.get(valueKey(group.id, name))?.holder ?? null;
  if (wants && holder !== null && holder !== account)
    throw new Refused('held', `${JSON.stringify(holder)} holds ${name}`);
  if (wants || holder === account) change(draft, group, name, { holder: wants ? account : null });
}

export function say(draft: Draft, account: string, { group, text }: { group: string | null; text: string }): void {
  if (group !== null) ownGroup(draft, account, group);
  addToFeed(draft, { group, by: account, atMs: draft.clocks.clockMs(), name: null, value: text });
}

function addToFeed(draft: Draft, item: Omit<FeedItem, 'serial'>): void {
  const { feed } = draft.tables;
  if (feed.committed.size >= MAX_FEED_ITEMS)
    throw new Refused('busy', 'the lobby holds too much chat and too many events');
  const serial = draft.nextSerial();
  feed.set(String(serial), { serial, ...item });
}

function change(draft: Draft, group: Group, name: string, part: Partial<Value>): void {
  const key = valueKey(group.id, name);
  const before = draft.tables.values.get(key);
  draft.tables.values.set(key, { group: group.id, name, write: null, holder: null, ...before, ...part });
  if (!before) draft.put({ ...group, valueNames: [...group.valueNames, name] });
}
