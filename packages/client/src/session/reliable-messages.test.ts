import {
  eventBody,
  MAX_MESSAGES_AHEAD,
  MAX_PENDING_COMMANDS,
  readRestart,
  readSequence,
  refusalBody,
  replyBody,
  withSequence,
} from '@fraynet/replication';
import { BitReader, MalformedError } from '@fraynet/schema';
import { expect, test, vi } from 'vitest';
import { layout, syncOf } from '../testing/test-session.ts';
import { ReliableMessages } from './reliable-messages.ts';

const buy = layout.commands.named('buy');
const said = layout.events.named('said');
const reply = (command: number, value: number) => replyBody(command, buy, buy.result.store(value));
const event = (number: number) => eventBody(said, 100, said.payload.store({ number }));

/** A client that has had its first sync, over a connection that only records. */
function talk() {
  const heard: string[] = [];
  const sent: unknown[] = [];
  const connection = {
    backlogBytes: 0,
    sendReliable(bytes: Uint8Array, { unordered }) {
      const input = new BitReader().reset(bytes);
      const sequence = readSequence(input);
      if (sequence === undefined) sent.push(readRestart(input));
      else sent.push(unordered ? `${sequence} unordered` : `${sequence} follows by ${input.varuint()}`);
    },
  };
  const ports = {
    connection: () => connection,
    onSync: vi.fn(),
    onMismatch: vi.fn(),
    onEvent: (_event, { number }) => heard.push(`event ${number}`),
    onSettled: (settle) => settle(),
    onDuplicate: () => heard.push('duplicate'),
  };
  const client = new ReliableMessages(layout, ports);
  const receive = (bytes: Uint8Array) => client.receive(new BitReader().reset(bytes), 100, 0);
  const command = (name: string, data: object = { number: 1 }) =>
    client.command(layout.commands.named(name), data, ({ value, error }) =>
      heard.push(`${name} ${error?.reason ?? value}`),
    );
  receive(syncOf());
  return { client, connection, ports, heard, sent, receive, command };
}

test('an ordered command names the last ordered one, for as long as that is unanswered', () => {
  const { sent, receive, command } = talk();
  for (const name of ['buy', 'peek', 'buy']) command(name);
  receive(withSequence(0, reply(2, 9)));
  command('buy');
  expect(sent).toEqual(['0 follows by 0', '1 unordered', '2 follows by 2', '3 follows by 0']);
});

test('a message that a new connection repeats is heard once, and only an unbroken run is acked', () => {
  const { client, heard, receive, command } = talk();
  command('buy');
  const messages = [event(5), reply(0, 9), event(6)].map((body, sequence) => withSequence(sequence, body));
  for (const index of [1, 1, 2]) receive(messages[index]);
  expect(client.received).toBe(0);
  messages.forEach(receive);
  expect([heard, client.received]).toEqual([['buy 9', 'event 6', 'event 5'], 3]);
});

test.each(['failed', 'rate-limited', 'malformed', 'unavailable', 'outcome-unknown'])(
  'a command that is refused as %s has that outcome, and a second reply is only counted',
  (status) => {
    const { heard, receive, command } = talk();
    command('buy');
    receive(withSequence(0, refusalBody(0, status)));
    receive(withSequence(1, reply(0, 9)));
    expect(heard).toEqual([`buy ${status}`, 'duplicate']);
  },
);

test('a sync has the unanswered commands that the region lacks sent again, once, and settles none', () => {
  const { client, heard, sent, receive, command } = talk();
  for (const name of ['buy', 'buy', 'peek', 'peek', 'buy']) command(name);
  receive(withSequence(0, refusalBody(3, 'failed')));
  sent.length = 0;
  receive(syncOf({ commands: 1 }));
  expect(client.flush()).toBe(false);
  expect(sent).toEqual(['1 follows by 1', '2 unordered', '4 follows by 3']);
  receive(withSequence(1, reply(0, 9)));
  expect(heard).toEqual(['peek failed', 'buy 9']);
});

test('large commands are sent again only once the link has room', () => {
  const { client, connection, sent, receive, command } = talk();
  for (let i = 0; i < 3; i++) command('upload', { blob: new Uint8Array(200_000) });
  connection.backlogBytes = 1;
  receive(syncOf());
  expect([client.flush(), sent.length]).toEqual([true, 3]);
  connection.backlogBytes = 0;
  expect([client.flush(), sent.length]).toEqual([false, 6]);
});

test('a new era gives up the pending commands, and both sides count on from numbers that were never used', () => {
  const { client, heard, sent, receive, command } = talk();
  command('buy');
  command('peek');
  receive(withSequence(0, event(1)));
  sent.length = 0;
  receive(syncOf({ era: 500, awaitsRestart: true }));
  const firstMessage = 1 + MAX_MESSAGES_AHEAD;
  expect(sent).toEqual([{ era: 500, firstCommand: 2, firstMessage }]);

  command('buy');
  receive(withSequence(1, event(2)));
  receive(syncOf({ era: 500, commands: 2 }));
  receive(withSequence(firstMessage, reply(2, 9)));
  expect(sent.slice(1)).toEqual(['2 follows by 0', '2 follows by 0']);
  expect(heard).toEqual(['event 1', 'buy outcome-unknown', 'peek outcome-unknown', 'buy 9']);
  expect(client.received).toBe(firstMessage + 1);
});

test('a restart that was lost is repeated as it was, and the commands since are kept until yet another era', () => {
  const { heard, sent, receive, command } = talk();
  receive(syncOf({ era: 500, awaitsRestart: true }));
  command('buy');
  receive(syncOf({ era: 500, awaitsRestart: true }));
  expect([sent[2], heard]).toEqual([sent[0], []]);
  receive(syncOf({ era: 600, awaitsRestart: true }));
  expect(sent[3]).toEqual({ era: 600, firstCommand: 1, firstMessage: 2 * MAX_MESSAGES_AHEAD });
  expect(heard).toEqual(['buy outcome-unknown']);
});

test('a command is refused while one 256 before it is unanswered, or 1 MiB is, and uses up no sequence', () => {
  const { sent, receive, command } = talk();
  for (let i = 0; i < MAX_PENDING_COMMANDS; i++) command('peek');
  receive(withSequence(0, refusalBody(1, 'failed')));
  expect(() => command('peek')).toThrow('too-many-pending');
  receive(withSequence(1, refusalBody(0, 'failed')));
  command('peek');
  expect(sent.at(-1)).toBe('256 unordered');

  const large = talk();
  const upload = () => large.command('upload', { blob: new Uint8Array(200_000) });
  for (let i = 0; i < 5; i++) upload();
  expect(upload).toThrow('too-many-pending');
  large.client.abandon();
  expect(upload).not.toThrow();
});

test('a message before the first sync, or too far ahead, is malformed', () => {
  const { client, receive } = talk();
  const early = new BitReader().reset(withSequence(0, event(1)));
  expect(() => client.receive(early, undefined, 0)).toThrow(MalformedError);
  expect(() => receive(withSequence(MAX_MESSAGES_AHEAD + 1, event(1)))).toThrow(MalformedError);
});

test('a sync from another wire version is a mismatch', () => {
  const { ports, receive } = talk();
  receive(Uint8Array.of(1, 99));
  expect([ports.onSync.mock.calls.length, ports.onMismatch.mock.calls]).toEqual([1, [[expect.stringContaining('99')]]]);
});
