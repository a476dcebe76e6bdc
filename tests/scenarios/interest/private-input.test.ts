import { VirtualCluster } from '@fraynet/testing';
import { component, defineGame, q } from 'fraynet';
import { defineServer } from 'fraynet/server';
import { describe, expect, it } from 'vitest';

const IDLE = { spell: 'none', move: { x: 0, y: 0 }, plan: { words: '', target: null }, cast: false };

/** Two players who predict each other. `stepped` has the last input that any step was given, by side and player. */
function duel(link = { delayMs: 60 }, hooks = {}) {
  const stepped = new Map();
  const gameFor = (side: string) =>
    defineGame({
      entities: {
        player: {
          body: component({ position: q.vec3({ step: 0.01, max: 900 }) }, { upTo: 'far' }),
          magic: component({ casts: q.uint({ max: 999 }), spell: q.string({ max: 9 }) }, { upTo: 'owner' }),
        },
      },
      input: {
        spell: q.enum(['none', 'fire']),
        move: q.direction2(),
        plan: q.struct({ words: q.string({ max: 20 }), target: q.entity() }),
        cast: q.press(),
      },
      privateInput: ['spell', 'plan', 'cast'],
      predict: ['player'],
      step({ id, body, magic }, input, dt) {
        stepped.set(`${side} ${id}`, JSON.parse(JSON.stringify(input)));
        body.position.x += input.move.x * 3 * dt;
        magic.spell = input.spell;
        if (input.cast) magic.casts++;
      },
    });
  const cluster = new VirtualCluster({ server: defineServer(gameFor('server'), hooks) });
  const [mage, rival] = ['mage', 'rival'].map((side) => cluster.join({ game: gameFor(side), link, input: () => IDLE }));
  cluster.run(3000);
  const { id } = mage.client.self;
  return { cluster, mage, rival, seen: rival.client.entities.get(id), inputOn: (side) => stepped.get(`${side} ${id}`) };
}

describe('a private field of the input', () => {
  it("has its value in the server's step and its owner's, and its default in another's", () => {
    const { cluster, mage, rival, inputOn } = duel();
    const move = { x: 1, y: 0 };
    const input = { ...IDLE, spell: 'fire', move, plan: { words: 'flank left', target: rival.client.self.id } };
    mage.input = () => input;
    cluster.run(1000);
    expect(['server', 'mage', 'rival'].map(inputOn)).toEqual([input, input, { ...IDLE, move }]);
    expect(mage.client.self.input).toMatchObject({ spell: 'fire' });
  });

  it.each([{}, { hide: () => false }])("never reaches another's socket, with the hooks %o", (hooks) => {
    const { cluster, mage, rival } = duel({ delayMs: 60, loss: 0.2 }, hooks);
    const hex = (bytes) => Buffer.from(bytes).reverse().toString('hex');
    const hasWords = [mage, rival].map((player) => {
      const payloads = [];
      player.onPayload = (payload) => payloads.push(BigInt(`0x${hex(payload)}`));
      // Fields are packed in bits, so the text may start at any bit of a byte.
      return () =>
        payloads.some((bits) => [0n, 1n, 2n, 3n].some((by) => (bits >> by).toString(16).includes(hex('flank left'))));
    });
    let frame = 0;
    mage.input = () => ({ ...IDLE, move: { x: Math.sin(frame++), y: 0 }, plan: { words: 'flank left', target: 999 } });
    cluster.run(2000);
    expect(hasWords.map((has) => has())).toEqual([true, false]);
  });

  it('does not tell others when it changes, and costs its owner no correction', () => {
    const { cluster, mage, seen } = duel();
    const { updatedTick } = seen.net;
    const { corrections } = mage.client.stats;
    let frame = 0;
    mage.input = () => ({ ...IDLE, spell: frame++ % 40 < 20 ? 'fire' : 'none', cast: frame % 20 === 0 });
    cluster.run(3000);
    expect(mage.client.self.magic.casts).toBeGreaterThan(5);
    expect([seen.net.updatedTick, mage.client.stats.corrections]).toEqual([updatedTick, corrections]);
  });

  it("is in its owner's state from the server, so that the prediction is found right", () => {
    const { cluster, mage } = duel();
    const { inputComponent } = cluster.region.layout;
    for (const spell of ['fire', 'none']) {
      mage.input = () => ({ ...IDLE, spell });
      cluster.run(1000);
      expect(inputComponent.struct.load(mage.core.replica.serverLanes, inputComponent.at)).toEqual({ ...IDLE, spell });
    }
  });
});
