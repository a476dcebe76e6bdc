import { LOBBIES_SUBJECT, type BusCodec } from '@fraynet/bus';
import { writeJson, type LobbyUpdate } from '@fraynet/rooms';
import { readAs, UNRELIABLE_WRITE, WRITE } from '@fraynet/rooms/shapes';
import { MalformedError } from '@fraynet/schema';
import { MAX_CHANNEL_FRAME_BYTES } from '@fraynet/transport';
import { z } from 'zod';
import { Refused, type Draft, type SubmitEdit } from '../edits/draft.ts';
import { mayWrite, storeUnreliableWrite, timeAfter, valueLayoutOf } from '../edits/values.ts';
import { valueKey } from '../state/rows.ts';
import type { Notifier } from './notifier.ts';
import type { Session } from './session.ts';

/** How often the newest write of each value goes in the log. */
const STORE_MS = 500;

/** What one lobby tells the others. */
const WRITES = z.array(z.object({ group: z.string(), name: z.string(), write: WRITE }));
type Written = z.infer<typeof WRITES>[number];

/** Passes unreliable values to a group's members at once, through whichever lobbies serve them, and stores them later. */
export class UnreliableValues {
  readonly #draft: Draft;
  readonly #notifier: Pick<Notifier, 'membersOf'>;
  /** The newest writes that have yet to be sent, and those that have yet to be stored, by `valueKey`. */
  readonly #unsent = new Map<string, Written>();
  readonly #unstored = new Map<string, Written>();
  #storedMs = -Infinity;
  #submitted = 0;

  constructor(draft: Draft, notifier: Pick<Notifier, 'membersOf'>) {
    this.#draft = draft;
    this.#notifier = notifier;
  }

  /** Takes a client's write. Returns why it was dropped, if it was. */
  take({ account, writeCounts }: Session, bytes: Uint8Array): string | undefined {
    const { tables, clocks } = this.#draft;
    const given = readAs(UNRELIABLE_WRITE, bytes);
    if (!given) return 'value-malformed';
    const { name, count } = given;
    const key = valueKey(given.group, name);
    const group = tables.groups.committed.get(given.group);
    const stored = tables.values.committed.get(key);
    if (count <= (writeCounts.get(name) ?? -1)) return 'value-stale';
    if (!group) return 'value-refused';
    try {
      const layout = valueLayoutOf(this.#draft, group, name);
      if (layout.delivery !== 'unreliable' || !mayWrite(layout, group, stored, account)) return 'value-refused';
      const atMs = timeAfter(this.#unstored.get(key)?.write ?? stored?.write, clocks.clockMs());
      const written = { group: group.id, name, write: { value: layout.json.check(given.value), by: account, atMs } };
      writeCounts.set(name, count);
      this.#unsent.set(key, written);
      this.#unstored.set(key, written);
      return undefined;
    } catch (error) {
      if (error instanceof Refused || error instanceof MalformedError) return 'value-malformed';
      throw error;
    }
  }

  /** Takes another lobby's writes. Returns false if they are malformed. */
  receive(bytes: Uint8Array): boolean {
    const writes = readAs(WRITES, bytes);
    if (writes) this.#sendToMembers(writes);
    return writes !== undefined;
  }

  send(bus: Pick<BusCodec, 'publish'>): void {
    const writes = [...this.#unsent.values()];
    this.#unsent.clear();
    this.#sendToMembers(writes);
    if (writes.length > 0) bus.publish(LOBBIES_SUBJECT, { unreliableValues: { writes: writeJson(writes) } });
  }

  store(submit: SubmitEdit, nowMs: number): void {
    if (nowMs - this.#storedMs < STORE_MS || this.#submitted > 0) return;
    this.#storedMs = nowMs;
    this.#submitted = this.#unstored.size;
    for (const { group, name, write } of this.#unstored.values())
      submit(
        (draft) => storeUnreliableWrite(draft, group, name, write),
        () => this.#submitted--,
      );
    this.#unstored.clear();
  }

  #sendToMembers(writes: readonly Written[]): void {
    for (const written of writes) {
      const bytes = writeJson({ values: [written] } satisfies LobbyUpdate);
      // A write that is too long for a datagram reaches the members when it is stored.
      if (bytes.length > MAX_CHANNEL_FRAME_BYTES) continue;
      for (const { link, attachment } of this.#notifier.membersOf(written.group))
        link.unreliable.push({ connection: attachment.connection, bytes });
    }
  }
}
