import { crc32, deflateSync } from 'node:zlib';
import { defineMap, MapError, readHeightmap } from '@fraynet/world/map';
import { expect, it } from 'vitest';
import { forSeeds, resultOrRefusal } from './support/campaign.ts';
import { Mutator } from './support/mutator.ts';

const RANGE = { lowM: -5, highM: 20 };
const SIDE = 4;

function chunk(type, data) {
  const whole = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  whole.writeUInt32BE(data.length);
  whole.writeUInt32BE(crc32(whole.subarray(4, -4)), whole.length - 4);
  return whole;
}

/** One layer is damaged, and the checksums round it are right. */
function damagedPng(mutator) {
  const layer = mutator.pick(['header', 'scanlines', 'deflated', 'file']);
  const at = (name, bytes) => (name === layer ? mutator.mutateBytes(bytes) : bytes);
  const header = at('header', Uint8Array.of(0, 0, 0, SIDE, 0, 0, 0, SIDE, 16, 0, 0, 0, 0));
  const lines = Array.from({ length: SIDE }, () => [mutator.below(5), ...mutator.bytes(2 * SIDE)]);
  const data = at('deflated', deflateSync(at('scanlines', Uint8Array.from(lines.flat()))));
  const chunks = [chunk('IHDR', header), chunk('IDAT', data), chunk('IEND', Buffer.alloc(0))];
  return at('file', Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), ...chunks]));
}

it.each([
  ['png', damagedPng],
  ['raw', (mutator) => mutator.mutateBytes(mutator.bytes(2 * SIDE * SIDE))],
])('a damaged %s heightmap gives whole rows of heights in its range, or is refused', (format, damaged) => {
  const outcomes = forSeeds(200, (seed) => {
    const read = resultOrRefusal(MapError, () => readHeightmap(damaged(new Mutator(seed)), { format, ...RANGE }));
    if (!read) return 'refused';
    expect(read.heights.length % read.columns).toBe(0);
    expect(read.heights.filter((height) => !(height >= RANGE.lowM && height <= RANGE.highM))).toHaveLength(0);
    return 'read';
  });
  expect(outcomes).toEqual(new Set(['read', 'refused']));
});

it('a map with a damaged value gives finite answers, or is refused', () => {
  const outcomes = forSeeds(200, (seed) => {
    const mutator = new Mutator(seed);
    const box = (x) => ({ centre: { x, y: 1, z: 0 }, sizeM: { x: 2, y: 2, z: 2 }, yaw: 0.5 });
    const options = { ground: { heights: [0, 1, 2, 1, 0, 1], columns: 3, sizeM: 20 }, boxes: [box(0), box(3)] };
    mutator.mutateField(options);
    const map = resultOrRefusal(MapError, () => defineMap(options));
    if (!map) return 'refused';
    const position = { x: -4, y: 3, z: 0 };
    const distanceM = map.raycast(position, { x: 1, y: -0.5, z: 0.1 }, 100) ?? 0;
    map.move(position, { x: 6, y: -3, z: 0.5 }, { radiusM: 0.4, heightM: 1.8, stepM: 0.3 });
    expect(position.x + position.y + position.z + distanceM + map.groundAt(1, 1)).toSatisfy(Number.isFinite);
    return 'built';
  });
  expect(outcomes).toEqual(new Set(['built', 'refused']));
});
