// Makes the samples in fixtures/killed. It reads the stored formats of commit 2c6618f, and runs only there.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { checkpointCodec, manifestCodec } from '@fraynet/proto';
import server from '../../fixtures/killed/game.ts';
import { VirtualCluster } from '../../virtual-cluster.ts';

const DIR = join(import.meta.dirname, '../../fixtures/killed');
const quiet = (promise) => void promise.catch(() => undefined);

/** Ann is in region 0 and Bob in region 1. Both have been saved and checkpointed with 100 gold. */
function begin() {
  const cluster = new VirtualCluster({ server, zones: 2 });
  const held = new Set();
  const ask = cluster.store.ask.bind(cluster.store);
  // A call that is held back is one that was still on its way at the kill.
  cluster.store.ask = (process, request, done) => {
    if (!held.has(`${request.op === 'get' ? 'read' : 'write'} ${request.bucket}/${request.key}`))
      ask(process, request, done);
  };
  const login = (account) => {
    const { client } = cluster.join({ account, input: () => ({}) });
    cluster.run(300);
    return client;
  };
  const [ann, bob] = ['ann', 'bob'].map(login);
  for (const client of [ann, bob]) quiet(client.commands.buy({ gold: 0 }));
  cluster.run(2500);
  const manifest = (region) => manifestCodec.decode(cluster.store.entries.get(`regions/${region}`).value);
  const checkpoint = (region) => checkpointCodec.decode(gunzipSync(manifest(region).checkpoint));
  const [cart] = [...cluster.regions[0].entities.byKind[cluster.regions[0].layout.kinds.named('cart').index]];
  const s = {
    cluster,
    ann,
    bob,
    login,
    manifest,
    checkpoint,
    cart: cart.id,
    hold: (...calls) => calls.forEach((call) => held.add(call)),
    letGo: (call) => held.delete(call),
    holdCheckpoints: () => (s.hold('write regions/0', 'write regions/1'), cluster.run(10)),
    record: (account) => cluster.savedPlayer(account),
    gold: (account) => s.record(account).components?.purse.gold,
    accounts: (region) => checkpoint(region).contents.sessions.map(({ account }) => account),
    ids: (region) =>
      checkpoint(region).contents.kinds.flatMap(({ f64s }) =>
        [...new Float64Array(new Uint8Array(f64s).buffer)].filter((_, i) => i % 3 === 0),
      ),
    until: (isDone) => cluster.runUntil(isDone),
    do: (promise) => (quiet(promise), cluster.run(200)),
    logout: (client, account) => (client.close(), s.until(() => s.record(account).ended === 'left')),
    give: (gold) => quiet(ann.commands.give({ to: bob.self.id, gold })),
    offers: () => s.record('ann').ledger.sent.length,
    receipts: () => s.record('bob').ledger.received.length,
  };
  assert.deepEqual([s.accounts(0), s.accounts(1), s.gold('ann'), s.gold('bob')], [['ann'], ['bob'], 100, 100]);
  return s;
}

/** Takes a gift as far as one of the four stages of ledger.ts, and no further. */
function giveUpTo(s, stage, gold = 30) {
  s.give(gold);
  s.until(() => s.offers() === 1);
  if (stage === 1) return s.hold('read players/ann');
  s.until(() => s.receipts() === 1);
  if (stage === 2) return s.hold('read players/bob');
  s.until(() => s.offers() === 0);
  if (stage === 3) return s.hold('read players/ann');
  s.cluster.run(1200);
  s.do(s.bob.commands.buy({ gold: 0 }));
}

function transferSample(stage, isOffline, gold = 30) {
  return (s) => {
    s.holdCheckpoints();
    giveUpTo(s, stage, gold);
    if (isOffline) s.logout(s.ann, 'ann');
    assert.deepEqual(
      [s.offers(), s.receipts()],
      [
        [1, 0],
        [1, 1],
        [0, 1],
        [0, 0],
      ][stage - 1],
    );
  };
}

function cross(s) {
  s.do(s.ann.commands.move({ entity: s.cart, x: 30 }));
  s.do(s.ann.commands.move({ entity: s.ann.self.id, x: 15 }));
}

function earnOverThere(s) {
  for (const entity of [s.cart, s.ann.self.id]) s.do(s.ann.commands.earn({ entity, gold: 20 }));
  s.cluster.run(1100);
}

function release(s) {
  for (const zone of s.cluster.zones) zone.drain();
  s.cluster.runUntil(() => s.cluster.zones.every(({ status }) => status === 'killed'), 40_000);
  assert(s.manifest(0).isReleased && s.manifest(1).isReleased);
}

const frozen = (s) => s.checkpoint(0).departures.filter(({ parcel }) => parcel.length > 0).length;
const holds = (s, region) => [s.cart, s.ann.self.id].map((id) => s.ids(region).includes(id));

const SAMPLES = {
  'checkpoint-newer-than-record'(s) {
    s.do(s.ann.commands.earn({ entity: s.ann.self.id, gold: 20 }));
    s.cluster.run(1100);
    assert.equal(s.gold('ann'), 100);
  },
  'record-newer-than-checkpoint'(s) {
    s.holdCheckpoints();
    s.do(s.ann.commands.buy({ gold: 15 }));
    assert.equal(s.gold('ann'), 85);
  },
  async 'record-has-run-timer-and-task'(s) {
    s.do(s.ann.commands.setTimer({ seconds: 1.6 }));
    s.do(s.ann.commands.startTask({ entity: s.ann.self.id }));
    s.until(() => s.checkpoint(0).tasks.length === 1);
    s.holdCheckpoints();
    assert.equal(s.checkpoint(0).contents.timerF64s.length, 2 * 32);
    await new Promise(setImmediate);
    s.until(() => s.ann.self.runs.timers === 1);
    s.do(s.ann.commands.buy({ gold: 15 }));
    assert.deepEqual(s.record('ann').components.runs, { timers: 1, tasks: 1, transfers: 0 });
  },
  'left-after-checkpoint'(s) {
    s.holdCheckpoints();
    s.do(s.ann.commands.earn({ entity: s.ann.self.id, gold: 20 }));
    s.logout(s.ann, 'ann');
    assert.deepEqual([s.gold('ann'), s.accounts(0)], [120, ['ann']]);
  },
  'left-and-joined-after-checkpoint'(s) {
    s.holdCheckpoints();
    s.do(s.ann.commands.earn({ entity: s.ann.self.id, gold: 20 }));
    s.logout(s.ann, 'ann');
    s.do(s.login('ann').commands.buy({ gold: 15 }));
    assert.deepEqual([s.gold('ann'), s.record('ann').stay, s.accounts(0)], [105, 2, ['ann']]);
  },
  'joined-after-checkpoint'(s) {
    s.holdCheckpoints();
    s.login('cy');
    s.do(s.login('dee').commands.buy({ gold: 15 }));
    assert.deepEqual([s.gold('cy'), s.record('cy').ended, s.gold('dee')], [undefined, null, 85]);
    assert.deepEqual([s.accounts(0), s.accounts(1)], [['ann'], ['bob']]);
  },
  'leaver-in-checkpoint'(s) {
    s.hold('write players/ann');
    s.do(s.ann.commands.earn({ entity: s.ann.self.id, gold: 20 }));
    s.ann.close();
    s.until(() => s.checkpoint(0).leavers.length === 1);
    assert.deepEqual([s.gold('ann'), s.record('ann').ended], [100, null]);
  },
  ...Object.fromEntries(
    ['offer-saved', 'receipt-saved', 'sender-done', 'receipt-forgotten'].flatMap((name, index) =>
      ['online', 'offline'].map((how) => [
        `transfer-${index + 1}-${name}-${how}`,
        transferSample(index + 1, how === 'offline'),
      ]),
    ),
  ),
  'transfer-refusal-saved-online': transferSample(2, false, 13),
  'transfer-refusal-saved-offline': transferSample(2, true, 13),
  'transfer-offer-only-in-checkpoint'(s) {
    s.hold('write players/ann');
    s.give(30);
    s.until(() => s.checkpoint(0).contents.sessions[0].ledger.includes('gift'));
    assert.equal(s.offers(), 0);
  },
  'transfer-receipt-only-in-checkpoint'(s) {
    s.hold('write players/bob');
    s.give(30);
    s.until(() => s.checkpoint(1).contents.sessions[0].ledger.includes('accepted'));
    assert.deepEqual([s.offers(), s.receipts()], [1, 0]);
  },
  'handoff-in-both-checkpoints'(s) {
    s.hold('write regions/0');
    cross(s);
    earnOverThere(s);
    assert.deepEqual([holds(s, 0), holds(s, 1), frozen(s)], [[true, true], [true, true], 0]);
  },
  'handoff-frozen-at-sender'(s) {
    s.hold('write regions/1');
    cross(s);
    s.until(() => frozen(s) === 2);
    assert.deepEqual(
      [holds(s, 0), holds(s, 1)],
      [
        [false, false],
        [false, false],
      ],
    );
  },
  'handoff-frozen-and-at-receiver'(s) {
    // The receiver's next checkpoint is slow, so that the sender's comes first.
    const ask = s.cluster.store.ask;
    const waiting = [];
    s.cluster.store.ask = (...call) => (call[1].key === '1' ? waiting.push(call) : ask(...call));
    cross(s);
    s.until(() => frozen(s) === 2);
    s.hold('write regions/0');
    s.cluster.store.ask = ask;
    for (const call of waiting) ask(...call);
    earnOverThere(s);
    assert.deepEqual([holds(s, 0), holds(s, 1), frozen(s)], [[false, false], [true, true], 2]);
  },
  'task-pending'(s) {
    for (const entity of [s.cart, s.ann.self.id]) s.do(s.ann.commands.startTask({ entity }));
    s.until(() => s.checkpoint(0).tasks.length === 2);
  },
  'released-offer-saved'(s) {
    giveUpTo(s, 1);
    s.hold('read players/bob');
    // Ann's and Bob's jobs must not hang on a read, or their last saves would wait for ever.
    failReads(s);
    release(s);
    assert.deepEqual([s.offers(), s.receipts()], [1, 0]);
  },
  'released-receipt-saved'(s) {
    giveUpTo(s, 2);
    failReads(s);
    release(s);
    assert.deepEqual([s.offers(), s.receipts()], [1, 1]);
  },
};

function failReads({ cluster }) {
  const ask = cluster.store.ask;
  cluster.store.ask = (process, request, done) =>
    request.op === 'get' && request.bucket === 'players'
      ? cluster.scheduler.after(1, () => process.deliver(() => done(new Error('the store timed out'))))
      : ask(process, request, done);
}

for (const [name, play] of Object.entries(SAMPLES)) {
  const s = begin();
  await play(s);
  const stored = {};
  for (const [key, { value }] of s.cluster.store.entries) {
    const bytes = Buffer.from(value);
    if (key.startsWith('players/')) stored[key] = { text: bytes.toString() };
    else if (/^(regions|checkpoints)\//.test(key)) stored[key] = { base64: bytes.toString('base64') };
  }
  assert.deepEqual(
    s.cluster.logLines.filter(({ level }) => level === 'error'),
    [],
  );
  writeFileSync(join(DIR, `${name}.json`), `${JSON.stringify(stored, null, 2)}\n`);
  console.log(name, s.cluster.nowMs);
}
