import { nkeys } from 'nats';
import { expect, test } from 'vitest';
import { natsAuthenticator, parseNatsUrls } from './connect-bus.ts';

const seedOf = (keys): string => Buffer.from(keys.getSeed()).toString();

test('reads the forms of a URL, and does not repeat a bad one', () => {
  expect(parseNatsUrls(['localhost', 'tls://secret@[::1]:5/'])).toEqual({
    servers: ['localhost:4222', '[::1]:5'],
    token: 'secret',
    tls: {},
  });
  for (const url of ['http://ann:hunter2@localhost', 'nats://ann:1/hunter2@localhost', 'ann:hunter2@']) {
    expect(() => parseNatsUrls([url])).toThrow(/^NATS URL number 1 is not like (?!.*hunter2)/);
  }
});

test('says what is wrong with credentials', () => {
  expect(() => natsAuthenticator(seedOf(nkeys.createAccount()))).toThrow("no user's nkey seed");
  expect(() => natsAuthenticator(`SU${'A'.repeat(56)}`)).toThrow('seed is damaged');
});
