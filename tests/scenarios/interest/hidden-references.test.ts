import { viewDifferences } from '@fraynet/testing';
import { describe, expect, it } from 'vitest';
import { FeatureCluster, type FeatureOptions } from '../support/feature-cluster.ts';

/** Ann stands at x = -10. Her region has ghosts to about x = 60, and her aoi follows the regions up to x = 500. */
const STRIP = { regions: { columns: 4, rows: 1, sizeM: 500 } };
const NOWHERE = { own: null, other: null, reply: null, reliable: null, unreliable: null };

function everywhere(id: number) {
  return { own: id, other: id, reply: id, reliable: id, unreliable: id };
}

function startStrip(options: FeatureOptions = {}) {
  const cluster = new FeatureCluster({ rates: STRIP, zones: 2, ...options });
  const ann = cluster.joinAt(-10, 0);
  const annId = ann.client.self.id;
  const spawnAt = (x: number, worn = 'none') => {
    const id = cluster.withEntity(
      annId,
      (world) => world.spawn('crate', { body: { position: { x } }, cloak: { worn } }).id,
    );
    cluster.run(1500);
    return id;
  };
  const witness = spawnAt(-12);
  const heard = {};
  ann.client.onEvent('shout', ({ about }) => (heard.reliable = about));
  ann.client.onEvent('bang', ({ about }) => (heard.unreliable = about));
  const components = () => ({ own: ann.client.self.purse.rival, other: ann.client.entities.get(witness).look.friend });
  /** Names the entity to Ann in every way that there is, and returns what she reads. */
  const name = async (id: number, sameTick: (world) => void = () => {}) => {
    heard.reliable = heard.unreliable = 'not heard';
    cluster.withEntity(annId, (world, entity) => {
      entity.purse.rival = world.get(witness).look.friend = id;
      for (const event of ['shout', 'bang']) world.emit(event, entity, { about: id });
      sameTick(world);
    });
    const reply = await cluster.outcomeOf(ann.client.commands.whoIs({ id }));
    cluster.run(500);
    return { ...components(), reply, ...heard };
  };
  const change = (id: number, act) => {
    cluster.withEntity(id, (world, entity) => act(entity, world));
    cluster.run(1500);
  };
  return { cluster, ann, witness, spawnAt, components, name, change };
}

describe('in a game that has hide, a reference', () => {
  it.each([-20, 30, 200, 900])('to a hidden entity at x = %i reads null', async (x) => {
    const { spawnAt, name } = startStrip();
    expect(await name(spawnAt(x, 'fully'))).toEqual(NOWHERE);
  });

  it('to a hidden player who has logged out reads null', async () => {
    const { cluster, name, change } = startStrip();
    const spy = cluster.joinAt(-11, 0);
    const { id } = spy.client.self;
    change(id, (entity) => (entity.cloak.worn = 'fully'));
    expect(await name(id)).toEqual(NOWHERE);
    spy.client.close();
    cluster.run(1000);
    expect(cluster.copiesOf(id)).toEqual([]);
    expect(await name(id)).toEqual(NOWHERE);
  });

  it('to an entity that hides and is despawned in one tick reads null', async () => {
    const { spawnAt, name } = startStrip();
    const id = spawnAt(-20);
    const vanish = (world) => {
      world.get(id).cloak.worn = 'fully';
      world.despawn(world.get(id));
    };
    expect(await name(id, vanish)).toEqual(NOWHERE);
    expect(await name(id)).toEqual(NOWHERE);
  });

  it('to an entity that has just jumped out of sight and hidden there reads null', async () => {
    const { cluster, spawnAt, name } = startStrip();
    const id = spawnAt(-20);
    cluster.withEntity(id, (_world, entity) => (entity.body.position.x = 900));
    cluster.run(100);
    cluster.withEntity(id, (_world, entity) => (entity.cloak.worn = 'fully'));
    expect(await name(id)).toEqual(NOWHERE);
  });

  it('to a visible entity gets through wherever its sender knows the entity', async () => {
    const { spawnAt, name } = startStrip();
    const [here, ghost, inSight, away] = [-20, 30, 200, 900].map((x) => spawnAt(x));
    expect(await name(here)).toEqual(everywhere(here));
    expect(await name(ghost)).toEqual(everywhere(ghost));
    expect(await name(inSight)).toEqual({ ...NOWHERE, own: inSight, other: inSight });
    expect(await name(away)).toEqual(NOWHERE);
  });

  it('to a visible entity gets through in the events of its last tick', async () => {
    const { spawnAt, name } = startStrip();
    const id = spawnAt(-20);
    expect(await name(id, (world) => world.despawn(world.get(id)))).toEqual({
      ...NOWHERE,
      reliable: id,
      unreliable: id,
    });
  });

  it('to the player itself gets through while it is hidden', async () => {
    const { ann, name, change } = startStrip();
    const { id } = ann.client.self;
    change(id, (entity) => (entity.cloak.worn = 'fully'));
    expect(await name(id)).toEqual(everywhere(id));
  });

  it('is sent again as its entity comes, hides, shows itself, leaves, returns and goes', async () => {
    const { spawnAt, components, name, change } = startStrip();
    const id = spawnAt(900);
    await name(id);
    const steps = [
      [(entity) => (entity.body.position.x = 200), id],
      [(entity) => (entity.cloak.worn = 'fully'), null],
      [(entity) => (entity.cloak.worn = 'none'), id],
      [(entity) => (entity.body.position.x = 900), null],
      [(entity) => (entity.body.position.x = -20), id],
      [(entity, world) => world.despawn(entity), null],
    ];
    const seen = steps.map(([act]) => (change(id, act), components()));
    expect(seen).toEqual(steps.map(([, read]) => ({ own: read, other: read })));
  });

  it('does not flicker as its entity crosses a border', async () => {
    const { cluster, spawnAt, components, name } = startStrip();
    const id = spawnAt(-20);
    await name(id);
    const seen = new Set();
    for (const x of [20, -20, 20]) {
      cluster.withEntity(id, (_world, entity) => (entity.body.position.x = x));
      for (let ms = 0; ms < 500; ms += 5) seen.add((cluster.run(5), components().own));
    }
    expect([...seen]).toEqual([id]);
  });

  it('does not tell when a hidden entity comes near or goes', async () => {
    const { ann, witness, spawnAt, name, change } = startStrip();
    const id = spawnAt(900, 'fully');
    await name(id);
    const { net } = ann.client.entities.get(witness);
    const { updatedTick } = net;
    change(id, (entity) => (entity.body.position.x = -20));
    change(id, (entity, world) => world.despawn(entity));
    expect(net.updatedTick).toBe(updatedTick);
  });

  it.each([1, 2, 3])('is right at rest, after churn on a lossy link (seed %i)', (seed) => {
    const cluster = new FeatureCluster({ seed });
    const player = cluster.joinAt(0, 0, { link: { delayMs: 40, loss: 0.15 } });
    const ids = cluster.spawnCrates(cluster.scatter(40, 200)).map(({ id }) => id);
    const pick = (list) => list[Math.floor(cluster.random.next() * list.length)];
    for (let tick = 0; tick < 150; tick++) {
      cluster.inWorld((world) => {
        const crates = [...world.all('crate')];
        ids.push(world.spawn('crate', { body: { position: cluster.scatter(1, 200)[0] } }).id);
        for (const crate of crates) if (cluster.random.next() < 0.3) crate.look.friend = pick(ids.slice(-60));
        pick(crates).cloak.worn = pick(['none', 'fully']);
        world.despawn(pick(crates));
      });
    }
    cluster.run(4000);
    expect(viewDifferences(cluster.region, player.core)).toEqual([]);
  });
});

describe('in a game without hide, a reference', () => {
  it('gets through wherever its entity is, and after it has gone', async () => {
    const { spawnAt, name, change } = startStrip({ handlers: { hide: undefined } });
    const id = spawnAt(900);
    expect(await name(id)).toEqual(everywhere(id));
    change(id, (entity, world) => world.despawn(entity));
    expect(await name(id)).toEqual(everywhere(id));
  });

  it('is taken back when a deploy adds hide, by an aoi that was not restarted', async () => {
    const { cluster, spawnAt, components, name } = startStrip({ handlers: { hide: undefined } });
    const id = spawnAt(900, 'fully');
    expect(await name(id)).toEqual(everywhere(id));
    const old = [...cluster.zones];
    cluster.startZone(new FeatureCluster({ rates: STRIP }).server);
    cluster.run(1000);
    for (const zone of old) zone.core.drain(zone.nowMs);
    cluster.runUntil(() => old.every(({ core }) => core.isDrained), 20_000);
    cluster.run(1000);
    expect(components()).toEqual({ own: null, other: null });
  });
});
