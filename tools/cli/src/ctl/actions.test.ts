import { expect, test, vi } from 'vitest';
import { parseAction } from './actions.ts';

async function carryOut(words: string[], response = {}) {
  const call = vi.fn(async () => response);
  return { ...(await parseAction(words)({ call })), call: call.mock.calls[0] };
}

test('kick and ban become the right calls', async () => {
  expect(await carryOut(['kick', 'ann', 'no spam'], { wasInWorld: true })).toMatchObject({
    call: ['Kick', { account: 'ann', detail: 'no spam', banSeconds: 0 }],
    text: '"ann" was kicked.\n',
  });
  expect(await carryOut(['ban', 'ann', '60'], { wasInWorld: false })).toMatchObject({
    call: ['Kick', { account: 'ann', detail: '', banSeconds: 60 }],
    text: '"ann" was not in the world, and is banned for 60 s.\n',
  });
  expect((await carryOut(['ban', 'ann', '0'])).call).toEqual(['Unban', { account: 'ann' }]);
  await expect(carryOut(['ban', 'ann', '1h'])).rejects.toThrow('SECONDS is "1h"');
});

test("a player's own text cannot steer the operator's terminal", async () => {
  const facts = [
    { name: 'name', text: '\u001b[2J' },
    { name: 'rttMs', number: 12.3456 },
  ];
  const { text, json } = await carryOut(['player', 'ann'], { views: [{ processId: 'zone-1', role: 'zone', facts }] });
  expect(text).toContain('rttMs=12.35');
  expect(text).not.toContain('\u001b');
  expect(json.views[0].facts).toEqual({ name: '\u001b[2J', rttMs: 12.3456 });
});
