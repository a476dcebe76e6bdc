import { FeatureCluster, STILL } from '@fraynet/scenarios';
import { InvalidTokenError, openRequest, portableAead, readToken, requestOf, writeToken } from '@fraynet/transport';
import { expect, it } from 'vitest';
import { bounded, fuzzSeeds, resultOrRefusal } from './support/campaign.ts';
import { Mutator } from './support/mutator.ts';

/** Where the fields lie in a token's public and private parts. The rest of each is padding and the studio's data. */
const PUBLIC_SPANS = [
  [0, 37],
  [1085, 1165],
];
const PRIVATE_SPANS = [
  [0, 24],
  [87, 125],
];

function damage(bytes, spans, mutator) {
  const [start, end] = mutator.pick(spans);
  bytes.set(mutator.mutateBytes(bytes.subarray(start, end)).subarray(0, end - start), start);
  return bytes;
}

/** As a studio's own issuer could make it: the private part is wrong, and sealed with the right key. */
function resealed(token, privateKey, mutator) {
  const { xchacha } = portableAead;
  const seal = (box, ...rest) => xchacha.seal(damage(box, PRIVATE_SPANS, mutator), ...rest);
  const fields = { ...readToken(token), ...openRequest(requestOf(token), privateKey, portableAead) };
  return writeToken(fields, mutator.bytes(24), privateKey, { xchacha: { ...xchacha, seal } });
}

it.each(fuzzSeeds(1))('a damaged token joins, or is refused by the client or the gateway, with seed %i', (seed) =>
  bounded(() => {
    const mutator = new Mutator(seed);
    const cluster = new FeatureCluster({ seed, handlers: { onJoin: () => undefined } });
    const bystander = cluster.joinAt(0, 0);
    const outcomes = new Set();
    for (let i = 0; i < 40; i++) {
      const good = cluster.tokenFor(`account-${i}`);
      const token = i % 2 ? damage(good, PUBLIC_SPANS, mutator) : resealed(good, cluster.privateKey, mutator);
      if (!resultOrRefusal(InvalidTokenError, () => readToken(token))) {
        outcomes.add('invalid');
        continue;
      }
      const { core } = cluster.connect({ token, input: () => STILL, frameMs: 33, isLight: true });
      for (let ms = 0; ms < 260 && !core.isInWorld; ms += 20) cluster.run(20);
      outcomes.add(core.isInWorld ? 'joined' : 'refused');
      core.close();
    }
    expect(outcomes).toEqual(new Set(['invalid', 'joined', 'refused']));
    expect(cluster.logLines.filter(({ level }) => level === 'error')).toEqual([]);
    expect([bystander.core.isInWorld, bystander.core.resumes]).toEqual([true, 0]);
    cluster.joinAt(0, 0);
  }),
);
