import { expect, test } from 'vitest';
import { parseNatsUrls } from './connect-bus.ts';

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
