import { addressWords, parseAddress, Slab, Slot } from '@fraynet/transport';
import { expect, test } from 'vitest';
import { CONNECTION_WORDS, NO_SLOT } from './connection-slot.ts';
import { ConnectionTable } from './connection-table.ts';
import type { Connection } from './connection.ts';

function join(table: ConnectionTable, slab: Slab): Connection {
  const id = table.nextId();
  const link = new Slot(slab);
  link.take();
  const connection = { id, link, clientId: BigInt(id), addressWords: addressWords(parseAddress(`192.0.2.1:${id}`)) };
  table.add(connection as Connection);
  return connection as Connection;
}

test('ids rise, and each leads to its slot, while many come and go around those that stay', () => {
  const [table, slab] = [new ConnectionTable(1), new Slab(CONNECTION_WORDS)];
  const staying: Connection[] = [];
  for (let turn = 0, lastId = 0; turn < 1000; turn++) {
    const connection = join(table, slab);
    expect(connection.id).toBeGreaterThan(lastId);
    lastId = connection.id;
    if (turn % 10 === 0) staying.push(connection);
    else table.delete(connection);
    table.releaseClosed();
    expect(table.slotOf(lastId) === NO_SLOT).toBe(turn % 10 !== 0);
  }
  expect(staying.map(({ id }) => table.slotOf(id))).toEqual(staying.map(({ link }) => link.index));
  expect(slab.size).toBe(staying.length + 1);
});

test('the slot of a deleted connection goes to no other until it is released', () => {
  const [table, slab] = [new ConnectionTable(1), new Slab(CONNECTION_WORDS)];
  table.delete(join(table, slab));
  expect(join(table, slab).link.index).toBe(1);
  table.releaseClosed();
  expect(join(table, slab).link.index).toBe(0);
});
