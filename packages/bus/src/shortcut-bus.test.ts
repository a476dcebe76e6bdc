import { expect, test, vi } from 'vitest';
import { EmbeddedBus } from './embedded-bus.ts';
import { ShortcutBus } from './shortcut-bus.ts';
import { PRESENCE_SUBJECT, processSubject } from './subjects.ts';

test('only what is addressed to a service in the process keeps off the bus, and each message comes once', async () => {
  const shared = new EmbeddedBus();
  const bus = new ShortcutBus(shared);
  const [here, there] = [processSubject('aoi-1'), processSubject('aoi-2')];
  const heard: number[] = [];
  const unsubscribes = [here, PRESENCE_SUBJECT].map((subject) => bus.subscribe(subject, ([byte]) => heard.push(byte)));
  shared.publish(here, Uint8Array.of(9));
  const publish = vi.spyOn(shared, 'publish');
  [here, there, PRESENCE_SUBJECT].forEach((subject, i) => bus.publish(subject, Uint8Array.of(i)));
  await bus.flush();
  expect(heard.sort()).toEqual([0, 2, 9]);
  unsubscribes[0]();
  bus.publish(here, Uint8Array.of(3));
  expect(publish.mock.calls.map(([subject]) => subject)).toEqual([there, PRESENCE_SUBJECT, here]);
});
