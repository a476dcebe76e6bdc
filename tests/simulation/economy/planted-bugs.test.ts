import { CHUNK_SIZE, ItemWriter, PageForm } from '@fraynet/replication';
import { afterEach, expect, it, vi } from 'vitest';
import { ITEMS } from './game.ts';
import { runEconomy } from './run-economy.ts';
import { LEFTOVERS } from './throwing.ts';

/** It has no crashes, and the lower budget. */
const SEED = 3;
/** The prefix of a payload whose sequence is one byte. */
const SHORT_PAYLOAD = 0x15;

const first = (cluster, kind) =>
  cluster.regions.flatMap((region) => [...region.entities.byKind[kind]].map((entity) => ({ region, entity })))[0];
const at = (ms, act) => (cluster, run) => cluster.scheduler.after(ms, () => act(cluster, run));
const always = (act) =>
  function again(cluster) {
    act(cluster);
    cluster.scheduler.after(1, () => again(cluster));
  };
const sessionsOf = (cluster) => cluster.regions.flatMap(({ sessions }) => [...sessions.byEntity.values()]);

/** Puts `instead` in the place of a method. It gets the real one first. */
function patch(object, name, instead) {
  const real = object[name].bind(object);
  object[name] = (...args) => instead(real, ...args);
}

/** Plants a bug in each region's host, also in those that come later. */
function inHosts(plant) {
  const planted = new WeakSet();
  return always((cluster) => {
    for (const host of cluster.zones.flatMap(({ core }) => [...core.hosts.values()])) {
      if (!planted.has(host)) plant(host, cluster);
      planted.add(host);
    }
  });
}

const twice = (real, ...args) => (real(...args), real(...args));

afterEach(() => vi.restoreAllMocks());

const BUGS = {
  'an entity with two writers': [
    /is in regions \d and \d at once/,
    at(1500, (cluster) => {
      const { region, entity } = first(cluster, 1);
      const kind = region.layout.kinds.named('mule');
      const other = cluster.regions.find((one) => one !== region);
      other.entities.own(entity.id, kind, new Int32Array(kind.struct.laneCount), 0);
    }),
  ],
  'a press that is repeated in the next tick': [
    /tapped at ticks \d+ and \d+, with one press/,
    inHosts(({ state }) => patch(state.sessions.rows.inputs, 'take', (real, row, tick) => real(row, tick & ~1))),
  ],
  'a step for a tick that the player has had': [
    /ran an input twice/,
    inHosts(({ state }) =>
      patch(
        state.sessions.rows.inputs,
        'add',
        (real, row, ...rest) => ((state.sessions.rows.lagTicks[row] = 1), real(row, ...rest)),
      ),
    ),
  ],
  'a command that is not known for a repeat': [
    /command (\d+) ran on \d+ after \1/,
    inHosts(({ traffic, state }) =>
      patch(traffic.region, 'beginTick', (real, tick, arrivals) => {
        for (const { commands } of state.sessions.byEntity.values())
          if (!Object.hasOwn(commands, 'admit')) patch(commands, 'admit', (admit, sequence) => (admit(sequence), true));
        real(
          tick,
          arrivals.flatMap((arrival) => (arrival.type === 'message' ? [arrival, arrival] : arrival)),
        );
      }),
    ),
  ],
  'a reliable event that is sent twice': [
    /got ping \S+ twice, or out of its turn/,
    inHosts(({ traffic }) => patch(traffic.region.events, 'emit', twice)),
  ],
  'a reliable event that is lost': [
    /got ping \S+ twice, or out of its turn/,
    inHosts(({ traffic, state }) =>
      patch(traffic.region.events, 'emit', (real, ...args) => state.time.tick % 5 && real(...args)),
    ),
  ],
  'a sequence that loses a bit': [
    /a key sealed two datagrams with the nonce/,
    (cluster) =>
      patch(cluster, 'onSeal', (real, batch, isFromGateway) => {
        if (batch.bytes[batch.start(0)] === SHORT_PAYLOAD) batch.bytes[batch.start(0) + 1] &= 0xbf;
        real(batch, isFromGateway);
      }),
  ],
  'a hidden entity that the aoi is told is not': [
    /was sent a hidden entity's data/,
    inHosts(({ traffic, state }) =>
      patch(traffic.publisher, 'publish', (real, watchers) => {
        const { visibleTo } = state.entities.store;
        visibleTo.set(visibleTo.map((groups) => groups || -1));
        return real(watchers);
      }),
    ),
  ],
  'a bare page that has every entity of its kind in its chunk': [
    /was sent a hidden thief's position on a bare page/,
    ({ aois }) => {
      const { page } = ItemWriter.prototype;
      vi.spyOn(ItemWriter.prototype, 'page').mockImplementation(function (form, chunk, members, kind, source) {
        for (let bit = 0; form === PageForm.bare && bit < CHUNK_SIZE; bit++) {
          const id = source.idOf(chunk * CHUNK_SIZE + bit);
          const isOfKind = ({ core: { mirror } }) => mirror.store.kinds[mirror.store.slotOf(id)] === kind.index;
          if (aois.some(isOfKind)) members |= 1 << bit;
        }
        return page.call(this, form, chunk, members, kind, source);
      });
    },
  ],
  'a component for one group that is given to all': [
    /was sent (the guild's|server-only) data/,
    always(({ aois }) => aois.forEach(({ core }) => (core.mirror.guards.blank = (_slot, _mask, _groups, row) => row))),
  ],
  "a connection that is given another player's view": [
    /was sent another's owner-only data/,
    inHosts(({ traffic }, cluster) =>
      patch(traffic.attachments, 'attach', (real, route, session) => {
        const { entity } = sessionsOf(cluster)[0];
        patch(route, 'push', (push, body) => push(body.accept ? { accept: { entity: entity.id } } : body));
        real(route, session);
      }),
    ),
  ],
  'a gateway that takes a larger budget': [
    /which is over its budget/,
    (cluster) => cluster.gateways[0].core.configure({ budgetKbit: 60 }),
  ],
  'an outbox that is filled past its limit': [
    /outbox is over its limit/,
    at(1500, (cluster) => sessionsOf(cluster)[0].outbox.push(new Uint8Array(1 << 20), false)),
  ],
};

it.each(Object.entries(BUGS))('%s is caught', (_bug, [message, tamper]) => {
  expect(runEconomy(SEED, { throwShare: 0, tamper }).violations[0]).toMatch(message);
});

it('a lost entity, a change that is never sent and a queue that never empties are caught once the faults stop', () => {
  const plant = at(34_000, (cluster) => {
    const { region, entity } = first(cluster, 1);
    region.timers.cancelAllOf(entity);
    region.entities.despawn(entity);
    const unsent = first(cluster, 1);
    const { store } = unsent.region.entities;
    const slot = store.slotOf(unsent.entity.id);
    store.lanesAt(slot)[store.bases[slot]] += 10;
    sessionsOf(cluster)[0].outbox.push(new Uint8Array(1), false);
  });
  const found = runEconomy(SEED, { hasFaults: false, throwShare: 0, settleMs: 5000, tamper: plant }).violations.join(
    '\n',
  );
  expect(found).toMatch(/there are 23 of the kind mule, not 24/);
  expect(found).toMatch(/view differs from the world/);
  expect(found).toMatch(/\d unacked messages are left/);
});

/** Makes a planted bug of `instead`, which takes the place of the game's handler at that path, and gets it first. */
const inGame = (path, instead) => ({
  alter(trades) {
    const names = path.split('.');
    patch(
      names.slice(0, -1).reduce((section, name) => section[name], trades),
      names.at(-1),
      instead,
    );
    return trades;
  },
});
const never = () => undefined;
/** The command does that too, and succeeds. */
const also = (act) =>
  inGame('commands.buy', (real, world, player, data) => (act(world, player.entity), real(world, player, data)));
/** It stays, as it would in a zone that did not undo a handler that threw. */
const leaving = (what) => also(LEFTOVERS[what]);

const ECONOMY_BUGS = {
  'a game that copies an item': [
    /item \d+ is held by \w+ \d+ and \w+ \d+ at once/,
    also((_world, { goods }) => (goods.items = [...goods.items, ITEMS])),
  ],
  'a game that destroys an item': [
    new RegExp(`item ${ITEMS} is lost`),
    also((world) => {
      for (const { goods } of ['chest', 'player', 'loot'].flatMap((kind) => [...world.all(kind)]))
        goods.items = goods.items.filter((item) => item !== ITEMS);
    }),
  ],
  'a game that mints gold': [/the world holds 100\d\d gold, not 10000/, also((_world, { goods }) => goods.gold++)],
  'a refund that is forgotten': [
    /the world holds 9\d+ gold, not 10000/,
    inGame('transfers.gift.done', (real, world, player, _accepted, data) => real(world, player, true, data)),
  ],
  'an effect that applies twice': [/effect \d+ ran twice/, inGame('effects.poked', twice)],
  'an effect that is lost': [/\d+ effects began, and \d+ ended/, inGame('effects.poked', never)],
  'an effect that applies in the place of another': [
    /the effects that ended are not those that began/,
    inGame('effects.paid', (real, world, entity, data) => real(world, entity, { ...data, number: 1 })),
  ],
  "a task's done that runs twice": [
    /\d+ tasks began, and \d+ ended/,
    inGame('tasks.mail.done', (real, world, entity, outcome, data) => {
      real(world, entity, outcome, data);
      real(world, entity, outcome, { ...data, gold: 0, items: [] });
    }),
  ],
  "a transfer's done that never runs": [/\d+ transfers began, and 0 ended/, inGame('transfers.gift.done', never)],
  'a task that is started twice': [
    /task 1 of trader-\d ran twice/,
    { tamper: (_cluster, { mail }) => patch(mail, 'run', twice) },
  ],
  'a task that starts with no stored cause': [
    /task 999 of trader-0 ran, and its cause was never stored/,
    { tamper: (_cluster, { mail }) => mail.run('mail', { trader: 0, number: 999 }, never) },
  ],
  "a task that gets another's result": [
    /task \d+ got the result of another/,
    {
      tamper: (_cluster, { mail }) =>
        patch(mail, 'run', (real, name, data, done) => real(name, data, () => done({ ok: true, value: 999 }))),
    },
  ],
  'a command that is answered and does not run': [
    /command \d+ \(drop\) was answered, and does not stand/,
    inGame('commands.drop', () => true),
  ],
  'a command that stands though its client is told that it failed': [
    /command \d+ \(\w+\) ended as failed, and yet it stands/,
    { tamper: at(4000, (_cluster, { actors: traders }) => (traders[0].commands.sent[0].outcome = 'failed')) },
  ],
  "a store that forgets an acked write of a player's record": [
    /purchase \d+ of trader-\d is confirmed, and its record in the store lacks it/,
    {
      tamper: at(2000, ({ store }) =>
        patch(store.entries, 'set', (real, key, entry) => {
          const old = key.startsWith('players/') ? store.entries.get(key) : undefined;
          real(key, old ? { ...entry, value: old.value } : entry);
        }),
      ),
    },
  ],
  'a store that forgets 2 s of acked writes, where no power cut excuses that': [
    /command \d+ \(\w+\) was answered, and does not stand/,
    {
      settleMs: 10_000,
      tamper: at(4700, ({ store, nowMs }, { actors: traders, mail, nemesis }) => {
        for (const { commands } of traders) patch(commands, 'excuseSince', never);
        mail.forgetSince(0);
        store.losePower(nowMs - 2000);
        nemesis.cause('cut the power');
      }),
    },
  ],
  'a write that outlives its throw': [/player \d+ holds an item that a handler made before it threw/, leaving('write')],
  'a spawn that outlives its throw': [/loot \d+ holds an item that a handler made before it threw/, leaving('spawn')],
  'a despawn that outlives its throw': [/there are \d+ of the kind mule, not 24/, leaving('despawn')],
  'a timer that outlives its throw': [/a handler that threw left a timer behind/, leaving('timer')],
  'an event that outlives its throw': [/a handler that threw left an event behind/, leaving('event')],
  'an effect that outlives its throw': [/a handler that threw left an effect behind/, leaving('effect')],
  'a task that outlives its throw': [/a handler that threw left a task behind/, leaving('task')],
  'an error that was not planned': [
    /logged ".*": TypeError: by mistake/,
    inGame('timers.drift', () => {
      throw new TypeError('by mistake');
    }),
  ],
  'an error that was not planned, in a handler that may throw on purpose': [
    /a handler threw by accident/,
    inGame('effects.paid', (real, world, entity, data) => real(world, entity, { ...data, gold: NaN })),
  ],
};

it.each(Object.entries(ECONOMY_BUGS))('%s is caught', (_bug, [message, bug]) => {
  const { violations } = runEconomy(SEED, { hasFaults: false, throwShare: 0, playMs: 3000, settleMs: 2000, ...bug });
  expect(violations.join('\n')).toMatch(message);
});

it('a run as short as those, with no bug, breaks nothing', () => {
  expect(runEconomy(SEED, { hasFaults: false, throwShare: 0, playMs: 3000, settleMs: 2000 }).violations).toEqual([]);
});
