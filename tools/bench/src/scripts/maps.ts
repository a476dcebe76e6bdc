// Times a map's methods for 1,000 characters whose positions are live views, and counts what they allocate.
// With --plain, the positions are plain objects.
import { getHeapSpaceStatistics } from 'node:v8';
import { Random, type Vec3 } from '@fraynet/schema';
import { defineMap } from '@fraynet/world/map';
import { between, box, storedMany, turned, vec, WALKER } from '@fraynet/world/testing';
import { median } from '../harness/figures.ts';

const COUNT = 1000;
const TICKS = 600;

const random = new Random(1);
const any = (reach: number): number => between(random, -reach, reach);
const map = defineMap({
  ground: { heights: Array.from({ length: 513 * 513 }, () => random.next() / 4), sizeM: 2048 },
  boxes: Array.from({ length: 40 }, () => box(vec(any(50), 1, any(50)), vec(4, 2, 1), any(3))),
});
const fenced = defineMap({ boxes: [box(vec(0, 1, 1), vec(1e4, 2, 1), 1e-5)] });
class Plain {
  declare x: number;
  declare y: number;
  declare z: number;
  constructor() {
    this.x = this.y = this.z = 0.5;
  }
}
const positions = storedMany(COUNT).map((view) => (process.argv.includes('--plain') ? new Plain() : view));
const moves = positions.map(() => turned(vec(0, -0.3, 5 / 30), any(3)));
const aims = moves.map((move) => ({ ...move, y: 0.002 }));
const crowd = [-3, -1, 1, 3].flatMap((x) => [vec(x / 2, 0, 1.5), vec(x / 2, 0, -1.5)]);
const ALONG = vec(0.1, 0, 0.1);
const scattered = (): Vec3 => vec(any(50), 1, any(50));

const youngBytes = (): number =>
  getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space')?.space_used_size ?? NaN;

function measure(name: string, start: () => Vec3, act: (position: Vec3, i: number) => unknown): void {
  const [times, bytes]: number[][] = [[], []];
  for (let tick = 0; tick < TICKS; tick++) {
    if (tick % 30 === 0) for (const position of positions) Object.assign(position, start());
    const before = youngBytes();
    const startMs = performance.now();
    for (let i = 0; i < COUNT; i++) act(positions[i], i);
    times.push(((performance.now() - startMs) * 1000) / COUNT);
    const after = youngBytes();
    bytes.push((after - before - (youngBytes() - after)) / COUNT);
  }
  console.log(`${name.padEnd(40)} ${median(times).toFixed(2)} µs ${median(bytes).toFixed(0).padStart(5)} bytes`);
}

measure('the position alone', scattered, (position, i) => {
  position.x += moves[i].x;
  position.y += moves[i].x;
  position.z += moves[i].z;
});
measure('move, among 40 boxes in 100 m square', scattered, (position, i) => map.move(position, moves[i], WALKER));
const [atWall, atOrigin] = [(): Vec3 => vec(any(50), 0, 0), (): Vec3 => vec(0, 0, 0)];
measure('move, sliding along a wall', atWall, (position) => fenced.move(position, ALONG, WALKER));
measure('move, among 8 blockers', atOrigin, (position, i) => map.move(position, moves[i], WALKER, crowd));
measure('raycast, 40 m', scattered, (position, i) => map.raycast(position, aims[i], 40));
