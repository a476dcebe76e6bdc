import { LOBBIES_SUBJECT } from '@fraynet/bus';
import { writeJson, type LobbyUpdate } from '@fraynet/rooms';
import { readAs, UNRELIABLE_WRITE, WRITE } from '@fraynet/rooms/shapes';
import { MalformedError } from '@fraynet/schema';
import { MAX_CHANNEL_FRAME_BYTES } from '@fraynet/transport';
import { z } from 'zod';
import { Refused } from '../edits/draft.ts';
import { storeUnreliableWrite, mayWrite, timeAfter, valueLayoutOf } from '../edits/values.ts';
import type { LobbyParts } from '../lobby-parts.ts';
import { valueKey } from '../state/rows.ts';
import type { Notifier } from './notifier.ts';
import type { Session } from './session.ts';

/** How often the newest of each goes in the log. */
const KEEP_MS = 500;

const WRITES = z.array(z.object({ group: z.string(), name: z.string(), write: WRITE }));
type Written = z.infer<typeof WRITES>[number];

/** Passes unreliable values to a group's members at once, through whichever lobbies serve them. */
export class LooseValues {
  readonly #parts: LobbyParts;
  readonly #notifier: Notifier;
  /** By `valueKey`: those that have yet to be sent, and those that have yet to be kept. */
  readonly #unsent = new Map<string, Written>();
  readonly #unkept = new Map<string, Written>();
  #keptMs = -Infinity;
  #keeping = 0;

  constructor(parts: LobbyParts, notifier: Notifier) {
    this.#parts = parts;
    this.#notifier = notifier;
  }

  take(session: Session, bytes: Uint8Array): void {
    const refusal = this.#take(session, bytes);
    if (refusal) this.#parts.counters.drop(refusal);
  }

  receive(bytes: Uint8Array): void {
    const writes = readAs(WRITES, bytes);
    if (writes) this.#spread(writes);
    else this.#parts.counters.drop('bus-malformed');
  }

  flush(nowMs: number): void {
    const { bus, edit } = this.#parts;
    const writes = [...this.#unsent.values()];
    this.#unsent.clear();
    this.#spread(writes);
    if (writes.length > 0) bus.publish(LOBBIES_SUBJECT, { unreliableValues: { writes: writeJson(writes) } });
    if (nowMs - this.#keptMs < KEEP_MS || this.#keeping > 0) return;
    this.#keptMs = nowMs;
    this.#keeping = this.#unkept.size;
    for (const { group, name, write } of this.#unkept.values())
      edit(
        (draft) => storeUnreliableWrite(draft, group, name, write),
        () => this.#keeping--,
      );
    this.#unkept.clear();
  }

  #take(session: Session, bytes: Uint8Array): string | undefined {
    const { tables, draft } = this.#parts;
    const given = readAs(UNRELIABLE_WRITE, bytes);
    if (!given) return 'value-malformed';
    const key = valueKey(given.group, given.name);
    const group = tables.groups.committed.get(given.group);
    const stored = tables.values.committed.get(key);
    if (given.count <= (session.looseCounts.get(given.name) ?? -1)) return 'value-stale';
    try {
      const layout = group && valueLayoutOf(draft, group, given.name);
      if (layout?.delivery !== 'unreliable' || !group || !mayWrite(layout, group, stored, session.account))
        return 'value-refused';
      const atMs = timeAfter(this.#unkept.get(key)?.write ?? stored?.write, draft.clocks.clockMs());
      const written = {
        group: group.id,
        name: given.name,
        write: { value: layout.json.check(given.value), by: session.account, atMs },
      };
      session.looseCounts.set(given.name, given.count);
      this.#unsent.set(key, written);
      this.#unkept.set(key, written);
      return undefined;
    } catch (error) {
      if (error instanceof Refused || error instanceof MalformedError) return 'value-malformed';
      throw error;
    }
  }

  /** One that is too long for a parcel arrives when it is kept. */
  #spread(writes: readonly Written[]): void {
    for (const written of writes) {
      const bytes = writeJson({ values: [written] } satisfies LobbyUpdate);
      for (const { link, attachment } of bytes.length <= MAX_CHANNEL_FRAME_BYTES
        ? this.#notifier.membersOf(written.group)
        : [])
        link.unreliable.push({ connection: attachment.connection, bytes });
    }
  }
}
