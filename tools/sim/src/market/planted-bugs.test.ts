import { expect, it } from 'vitest';
import { runSeed } from './run-seed.ts';

/** It has no crashes, and the lower budget. */
const SEED = 3;
/** The prefix of a payload whose sequence is one byte. */
const SHORT_PAYLOAD = 0x15;

const first = (cluster, kind) =>
  cluster.regions.flatMap((region) => [...region.entities.byKind[kind]].map((entity) => ({ region, entity })))[0];
const at = (ms, act) => (cluster, traders) => cluster.scheduler.after(ms, () => act(cluster, traders));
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
  'a receipt that is forgotten too soon': [
    /the store holds \d+ gold, not 8000/,
    always((cluster) =>
      sessionsOf(cluster).forEach((session) => (session.ledger = { ...session.ledger, received: [] })),
    ),
  ],
  'a press that is repeated in the next tick': [
    /tapped at ticks \d+ and \d+, with one press/,
    inHosts(({ state }) => patch(state.sessions.seats.inputs, 'take', (real, seat, tick) => real(seat, tick & ~1))),
  ],
  'a step for a tick that the player has had': [
    /ran an input twice/,
    inHosts(({ state }) =>
      patch(
        state.sessions.seats.inputs,
        'add',
        (real, seat, ...rest) => ((state.sessions.seats.lagTicks[seat] = 1), real(seat, ...rest)),
      ),
    ),
  ],
  'a command that is not known for a repeat': [
    /command (\d+) ran on \d+ after \1/,
    inHosts(({ traffic, state }) =>
      patch(traffic.region, 'tick', (real, tick, arrivals) => {
        for (const { commands } of state.sessions.byEntity.values())
          if (!Object.hasOwn(commands, 'admit')) patch(commands, 'admit', (admit, sequence) => (admit(sequence), true));
        real(
          tick,
          arrivals.flatMap((arrival) => (arrival.type === 'message' ? [arrival, arrival] : arrival)),
        );
      }),
    ),
  ],
  'an effect that crosses a border twice': [
    /effect \d+ ran twice/,
    inHosts(({ traffic }) =>
      patch(traffic.neighbours, 'sendMail', (real, region, mail) =>
        mail.effect ? twice(real, region, mail) : real(region, mail),
      ),
    ),
  ],
  'an effect that is lost at a border': [
    /\d+ effects were sent, and \d+ ran/,
    inHosts(({ traffic }) =>
      patch(traffic.neighbours, 'sendMail', (real, region, mail) => Boolean(mail.effect) || real(region, mail)),
    ),
  ],
  'a reliable event that is sent twice': [
    /got letter \S+ twice, or out of its turn/,
    inHosts(({ traffic }) => patch(traffic.region.post, 'emit', twice)),
  ],
  'a reliable event that is lost': [
    /got letter \S+ twice, or out of its turn/,
    inHosts(({ traffic, state }) =>
      patch(traffic.region.post, 'emit', (real, ...args) => state.time.tick % 5 && real(...args)),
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
      patch(traffic.publisher, 'next', (real) => (state.entities.store.visibleTo.fill(-1), real())),
    ),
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
  'a save that is confirmed before the store has it': [
    /confirmed purchases, and the store has/,
    always((cluster) => {
      cluster.store.delayMs = 200;
      for (const session of sessionsOf(cluster)) session.savedTicket = session.saveTicket;
    }),
  ],
};

it.each(Object.entries(BUGS))('%s is caught', (_bug, [message, tamper]) => {
  expect(runSeed(SEED, tamper).violations[0]).toMatch(message);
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
  const found = runSeed(SEED, plant).violations.join('\n');
  expect(found).toMatch(/there are 23 mules, not 24/);
  expect(found).toMatch(/view differs from the world/);
  expect(found).toMatch(/\d unacked messages are left/);
});
