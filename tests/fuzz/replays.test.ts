import { ChunkSort, headCodec, keyframeCodec, ReplayError, ticksCodec } from '@fraynet/replay';
import { contextOf, faultsOf, fileOf, Tape, Tapes, verdictsOf } from '@fraynet/testing';
import { expect, it } from 'vitest';
import { BusyCluster } from './support/busy-cluster.ts';
import { forSeeds, resultOrRefusal } from './support/campaign.ts';
import { Mutator } from './support/mutator.ts';

const CODECS = { [ChunkSort.head]: headCodec, [ChunkSort.keyframe]: keyframeCodec, [ChunkSort.ticks]: ticksCodec };

function damagedChunk(chunk, mutator) {
  if (mutator.next() < 0.2) return { ...chunk, bytes: mutator.mutateBytes(chunk.bytes) };
  const codec = CODECS[chunk.sort];
  const message = codec.decode(new Uint8Array(chunk.bytes));
  mutator.mutateField(message);
  return { ...chunk, bytes: codec.encode(message) };
}

it('a replay with right checksums round a damaged value is played, found to differ, or refused', () => {
  const replays = new Tapes();
  const cluster = new BusyCluster({ replays, zones: 1 });
  cluster.joinBusy('ann');
  cluster.joinBusy('bob');
  cluster.run(1200);
  cluster.zones[0].drain();
  cluster.runUntil(() => cluster.zones[0].status === 'killed');
  const context = contextOf(cluster.server);
  expect(faultsOf(verdictsOf(replays.files, context))).toEqual([]);

  const outcomes = forSeeds(30, (seed) => {
    const mutator = new Mutator(seed);
    const chunks = mutator.pick(replays.all).chunks.filter(({ sort }) => sort in CODECS);
    const victim = mutator.pick(chunks);
    const tape = new Tape('damaged');
    for (const chunk of chunks) tape.write(chunk === victim ? damagedChunk(chunk, mutator) : chunk);
    const file = resultOrRefusal(ReplayError, () => fileOf(tape.bytes));
    const [verdict] = file ? verdictsOf([file], context) : [];
    return !verdict || verdict.problem ? 'refused' : verdict.difference ? 'differs' : 'played';
  });
  expect(outcomes).toEqual(new Set(['played', 'differs', 'refused']));
});
