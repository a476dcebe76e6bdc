// If one of these fails, so does a studio's world that was killed and then upgraded. Never edit a sample.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { defineServer, handlersOf } from '@fraynet/world';
import { describe, expect, it } from 'vitest';
import server, { CART_TIMER_SECONDS } from './killed/game.ts';
import { clusterOn, storedIn, valuesOf } from './support/stored-cluster.ts';

const DIR = join(import.meta.dirname, 'killed');
/** Longer than a session waits for its gateway, so those that were restored have ended and are saved. */
const ABSENCE_MS = 20_000;

const holding = (gold, runs = {}) => ({ purse: { gold }, runs: { timers: 0, tasks: 0, transfers: 0, ...runs } });
const cartAt = (x, gold, runs = {}) => ({ x, ...holding(gold, { timers: 1, ...runs }) });
/** What a sample leaves as it was. The first cart begins in Ann's region, and the second in Bob's. */
const UNTOUCHED = { ann: holding(100), bob: holding(100), cart: cartAt(-20, 30), otherCart: cartAt(20, 70) };
const GIVEN = { ann: holding(70, { transfers: 1 }), bob: holding(130) };
const REFUNDED = { ann: holding(100, { transfers: 1 }) };

/**
 * How each sample may end; the README beside them says what happened in it. A gift that Bob has not yet answered may
 * go either way, since it is refused if his session ends first.
 */
const OUTCOMES = {
  'checkpoint-newer-than-record': [{ ann: holding(120) }],
  'record-newer-than-checkpoint': [{ ann: holding(85) }],
  'record-has-run-timer-and-task': [{ ann: holding(85, { timers: 1, tasks: 1 }) }],
  'left-after-checkpoint': [{ ann: holding(120) }],
  'left-and-joined-after-checkpoint': [{ ann: holding(105) }],
  'joined-after-checkpoint': [{ cy: holding(100), dee: holding(85) }],
  'leaver-in-checkpoint': [{ ann: holding(120) }],
  'transfer-offer-only-in-checkpoint': [GIVEN, REFUNDED],
  'transfer-1-offer-saved-online': [GIVEN, REFUNDED],
  'transfer-1-offer-saved-offline': [GIVEN, REFUNDED],
  'transfer-receipt-only-in-checkpoint': [GIVEN],
  'transfer-2-receipt-saved-online': [GIVEN],
  'transfer-2-receipt-saved-offline': [GIVEN],
  'transfer-3-sender-done-online': [GIVEN],
  'transfer-3-sender-done-offline': [GIVEN],
  'transfer-4-receipt-forgotten-online': [GIVEN],
  'transfer-4-receipt-forgotten-offline': [GIVEN],
  'transfer-refusal-saved-online': [REFUNDED],
  'transfer-refusal-saved-offline': [REFUNDED],
  'handoff-in-both-checkpoints': [{ ann: holding(120), cart: cartAt(30, 50) }],
  'handoff-frozen-at-sender': [{ cart: cartAt(30, 30) }],
  'handoff-frozen-and-at-receiver': [{ ann: holding(120), cart: cartAt(30, 50) }],
  'task-pending': [{ ann: holding(100, { tasks: 1 }), cart: cartAt(-20, 30, { tasks: 1 }) }],
  'released-offer-saved': [GIVEN, REFUNDED],
  'released-receipt-saved': [GIVEN],
};

/** Runs, and lets the promises of tasks and commands settle as it goes. */
async function play(cluster, durationMs) {
  for (let left = durationMs; left > 0; left -= 100) {
    cluster.run(100);
    await new Promise(setImmediate);
  }
}

function logIn(cluster, accounts) {
  return Object.fromEntries(accounts.map((account) => [account, cluster.join({ account, input: () => ({}) }).client]));
}

/** What each player is told that it has, and what the regions have of the carts. */
function holdingsOf(cluster, clients) {
  const players = Object.entries(clients).map(([account, { self }]) => [
    account,
    holding(self.purse.gold, { timers: self.runs.timers, tasks: self.runs.tasks, transfers: self.runs.transfers }),
  ]);
  const carts = valuesOf(cluster, 'cart').sort((a, b) => a.body.position.z - b.body.position.z);
  expect([carts.length, valuesOf(cluster, 'player').length]).toEqual([2, players.length]);
  const [cart, otherCart] = carts.map(({ body, purse, runs }) => ({ x: body.position.x, purse, runs }));
  return { ...Object.fromEntries(players), cart, otherCart };
}

it('every sample of a killed world has its outcomes listed', () => {
  const names = readdirSync(DIR).flatMap((file) => /^(.*)\.json$/.exec(file)?.[1] ?? []);
  expect(names.sort()).toEqual(Object.keys(OUTCOMES).sort());
});

describe.each(Object.entries(OUTCOMES))('the stored world %s', (name, changes) => {
  const outcomes = changes.map((change) => ({ ...UNTOUCHED, ...change }));
  const accounts = ['ann', 'bob', 'cy', 'dee'].filter((account) => account in outcomes[0]);

  it.each([
    { when: 'at once, on one zone', zones: 1, absenceMs: 0, order: accounts },
    { when: 'at once and in the other order, on two zones', zones: 2, absenceMs: 0, order: accounts.toReversed() },
    { when: 'after their sessions have ended', zones: 2, absenceMs: ABSENCE_MS, order: accounts },
  ])('has everything exactly once when its players log in $when', async ({ zones, absenceMs, order }) => {
    const cluster = clusterOn(server, join(DIR, `${name}.json`), zones);
    await play(cluster, absenceMs);
    let clients = logIn(cluster, order);
    await play(cluster, Math.max(3000, 1000 * CART_TIMER_SECONDS - absenceMs));
    const opened = holdingsOf(cluster, clients);
    expect(opened).toEqual(outcomes.find(({ ann }) => ann.purse.gold === opened.ann.purse.gold) ?? outcomes[0]);

    // What is left of an old gift must not be taken for a new one, nor run again at the next login.
    const gift = clients.ann.commands.give({ to: clients.bob.self.id, gold: 5 });
    await play(cluster, 1000);
    expect(await Promise.race([gift, 'unanswered'])).toBe(true);
    for (const client of Object.values(clients)) client.close();
    await play(cluster, 1000);
    clients = logIn(cluster, order);
    await play(cluster, 1000);
    const { ann, bob } = opened;
    expect(holdingsOf(cluster, clients)).toEqual({
      ...opened,
      ann: holding(ann.purse.gold - 5, { ...ann.runs, transfers: ann.runs.transfers + 1 }),
      bob: holding(bob.purse.gold + 5, bob.runs),
    });
    expect(cluster.logLines.filter(({ level }) => level === 'error')).toEqual([]);
  });
});

it('a region goes on at once from a record that is newer than its checkpoint, and its player has no tick twice', async () => {
  const file = join(DIR, 'record-newer-than-checkpoint.json');
  const savedTick = JSON.parse(storedIn(file).get('players/ann').toString()).tick;
  const annsTicks = [];
  const noteTick = ({ players, tick }) => {
    for (const { account } of players) if (account === 'ann') annsTicks.push(tick);
  };
  await play(clusterOn(defineServer(server.game, { ...handlersOf(server), systems: [noteTick] }), file), 100);
  expect(annsTicks[0]).toBe(savedTick + 1);
});
