import { BitReader, BitWriter, component, Detail, q } from '@fraynet/schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PositionWindow, readTick, TIER_REACH, writeTick } from './ticks.ts';
import { layoutWith } from './testing/layout-with.ts';

test.each([10, 24])('%d low bits name a tick up to half their range from the one that the reader expects', (bits) => {
  const half = 2 ** (bits - 1);
  for (const tick of [0, 2 ** 16, 2 ** 24 - 1, 2 ** 24, 2 ** 31, 2 ** 32 - 1, 2 ** 32, 2 ** 45 + 7]) {
    const out = new BitWriter();
    writeTick(out, tick, bits);
    const bytes = out.toBytes();
    const read = (offset: number) => readTick(new BitReader().reset(bytes), tick + offset, bits);
    expect([1 - half, -1, 0, 0.5, half].map(read)).toEqual(Array(5).fill(tick));
    expect(read(half + 1)).toBe(tick + 2 * half);
  }
});

const kindWith = (options: object) => ({ body: component({ position: q.vec3(options) }, { upTo: 'far' }) });
const layout = layoutWith({
  entities: {
    player: kindWith({ step: 0.01, max: 20_000, mid: { step: 0.1 }, far: { step: 8 } }),
    // One ends inside the players' world and has no zero; the other takes all 32 bits.
    boat: kindWith({ step: 0.03, min: 1000.5, max: 19_000, far: { step: 0.9 } }),
    bird: kindWith({ step: 0.001, min: -2147483.648, max: 2147483.647, far: { step: 0.5 } }),
  },
});

/** What reaches a client of a value that is sent whole. */
const coarse = (axis, metres: number, detail: Detail) =>
  axis.refine(axis.coarsen(axis.toLane(metres, 'clamp'), detail), detail);

test('low bits place an entity as its whole position would, to the edge of reach and of the world', () => {
  const places = fc.oneof(fc.constantFrom(-20_000, 0, 1000, 19_000, 20_000), fc.integer({ min: -20_000, max: 20_000 }));
  const shares = fc.oneof(
    fc.constantFrom(-1, 1),
    fc.integer({ min: -100, max: 100 }).map((n) => n / 100),
  );
  const tiers = fc.tuple(fc.constantFrom(Detail.near, Detail.mid, Detail.far), fc.integer({ min: 1, max: 2000 }));
  fc.assert(
    fc.property(fc.constantFrom(...layout.kinds.list), tiers, places, shares, (kind, tier, placeM, share) => {
      const [detail, radiusM] = tier;
      const [axis, viewerAxis] = [kind.axes[0], layout.player.axes[0]];
      const lane = axis.toLane(placeM, 'clamp');
      const viewerM = axis.toValue(lane) + share * radiusM * TIER_REACH;
      const originM = viewerAxis.toValue(coarse(viewerAxis, viewerM, Detail.far));

      const window = new PositionWindow(layout, kind, detail, radiusM);
      const out = new BitWriter();
      window.write(out, Int32Array.of(0, lane, lane, lane), 1);
      const lanes = new Int32Array(3);
      window.read(new BitReader().reset(out.toBytes()), lanes, new Float64Array(3).fill(originM));
      expect([...lanes]).toEqual(Array(3).fill(coarse(axis, placeM, detail)));
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('a position takes the bits that its reach needs, or those of the world if they are fewer', () => {
  const bitsPerAxis = (radiusM: number) => {
    const out = new BitWriter();
    const window = new PositionWindow(layout, layout.player, Detail.mid, radiusM);
    for (let i = 0; i < 8; i++) window.write(out, new Int32Array(3), 0);
    return out.finish() / 3;
  };
  expect([150, 1e6, Infinity].map(bitsPerAxis)).toEqual([12, 19, 19]);
});
