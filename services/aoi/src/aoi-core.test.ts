// The core among scripted zones and gateways: what it asks the zones for, and which of their states it believes.
import { BusCodec, CellGrid, CellSet, ReportRowsWriter, ViewerReport, wholeNumbersOf } from '@fraynet/bus';
import { Counters } from '@fraynet/telemetry';
import { expect, test, vi } from 'vitest';
import { AoiCore } from './aoi-core.ts';
import { game, layout, stateOf, zoneBeaconOf } from './testing/states.ts';

const grid = new CellGrid(layout.interest.far.radiusM);
const ANN = { id: 3, kind: 'player', x: -2000 };

class Scene {
  nowMs = 0;
  readonly sent = [];
  readonly counters = new Counters();
  readonly log = { error: vi.fn() };
  readonly #codec = new BusCodec('test', { publish() {}, drop() {} });
  readonly core = new AoiCore(
    { id: 'aoi', game },
    {
      publish: (_subject, bytes) => this.#codec.receive(bytes, (sent) => this.sent.push(sent)),
      log: this.log,
      counters: this.counters,
    },
  );

  /** What the last beacon asks for. */
  get request() {
    const { regions, cells, pins } = this.sent.findLast(({ aoiBeacon }) => aoiBeacon).aoiBeacon;
    const places = [-2400, -2200, -2000, -100, 100].filter((x) => new CellSet(cells).has(grid.cellAt(x, 0)));
    return { regions, places, pins: [...wholeNumbersOf(pins, 1)] };
  }

  /** Each message comes a tick after the last. */
  hear(sender, body) {
    const { core } = this;
    this.nowMs += layout.tickMs;
    new BusCodec(sender, { publish: (_subject, bytes) => core.receiveBus(bytes, this.nowMs) }).publish('', body);
    if (this.nowMs >= core.nextUpdateMs) core.update(this.nowMs);
  }

  state(state, zone = 'zone') {
    this.hear(zone, { regionState: stateOf(state) });
  }

  report(more = {}) {
    const rows = new ReportRowsWriter();
    rows.add(Object.assign(new ViewerReport(), { connection: 1, entity: ANN.id, budgetBytes: 1000 }));
    this.hear('gateway', { reports: { viewers: rows.take(), maxBatchBytes: 1000, ...more } });
  }

  wait(ms) {
    for (const endMs = this.nowMs + ms; this.nowMs < endMs;) this.hear('zone', { zoneBeacon: zoneBeaconOf() });
  }

  /** What has been sent of one sort since the last call. */
  take(sort) {
    return this.sent.splice(0).flatMap((envelope) => envelope[sort] ?? []);
  }
}

/** Ann is a viewer, and the state of tick 10 has shown where she is. */
function withAnn() {
  const scene = new Scene();
  scene.wait(1);
  scene.report({ regions: [0] });
  scene.state({ tick: 10, complete: true, rows: [ANN], players: [{ slot: ANN.id }] });
  return scene;
}

test('it offers itself only while it hears a zone of its game', () => {
  const scene = new Scene();
  scene.hear('zone', { zoneBeacon: zoneBeaconOf(1, 'another game') });
  expect([scene.core.isMismatched, scene.take('aoiBeacon'), scene.log.error.mock.calls.length]).toEqual([true, [], 1]);
  scene.wait(1);
  expect([scene.core.isMismatched, scene.take('aoiBeacon').length]).toEqual([false, 1]);
  scene.nowMs += 2000;
  scene.report();
  expect(scene.take('aoiBeacon')).toEqual([]);
});

test('it asks at once for a new viewer by id, and then for the cells round it', () => {
  const scene = new Scene();
  scene.wait(1);
  scene.report({ regions: [0] });
  expect(scene.request).toEqual({ regions: [0], places: [], pins: [ANN.id] });
  scene.state({ tick: 10, complete: true, rows: [ANN] });
  expect(scene.request).toEqual({ regions: [0], places: [-2200, -2000], pins: [] });
});

test('after a teleport it asks at once for the new place, and later lets go of the old', () => {
  const scene = withAnn();
  scene.state({ tick: 11, rows: [{ ...ANN, x: -50, isOutside: true }] });
  expect(scene.request).toEqual({ regions: [0, 1], places: [-2200, -2000, -100, 100], pins: [] });
  scene.state({ tick: 12, rows: [{ ...ANN, x: -50 }] });
  scene.wait(3500);
  expect(scene.request.places).toEqual([-100, 100]);
});

test('it pins what a game or a party promotes, unless that is in its cells', () => {
  const scene = withAnn();
  scene.report({ promotions: [{ connection: 1, entities: [8, 9] }] });
  scene.state({ tick: 11, rows: [{ id: 8, kind: 'dog', x: -2010 }], players: [{ slot: ANN.id, promoted: [7] }] });
  expect(scene.request.pins).toEqual([7, 9]);
});

test('it sends once for each state, and after a lost one it asks for what it has missed', () => {
  const scene = withAnn();
  for (const tick of [11, 11, 13]) scene.state({ tick });
  scene.state({ tick: 14, sinceTick: 11 });
  const resyncs = scene.sent.flatMap(({ resync }) => resync ?? []);
  expect(resyncs).toMatchObject([{ region: 0, haveTick: 11, complete: false }]);
  expect(scene.take('batches').map(({ tick }) => tick)).toEqual([10, 11, 14]);
  expect(scene.counters.drops.get('state-stale')).toBe(1);
});

test('after a malformed state, or from a new owner, it believes only a complete one', () => {
  const scene = withAnn();
  scene.state({ tick: 11, rows: [{ id: 99, x: 0 }] });
  scene.state({ tick: 12, sinceTick: 10 });
  scene.state({ tick: 13, complete: true, rows: [ANN] });
  scene.state({ tick: 14, epoch: 2 }, 'heir');
  expect(scene.take('resync')).toMatchObject([{ complete: true }, { complete: true }]);
  expect(scene.counters.drops.get('bus-malformed')).toBe(1);
});

test('it ignores a zone that has lost the region, and one that only shares the epoch of its owner', () => {
  const scene = withAnn();
  const moved = { tick: 11, rows: [{ id: ANN.id, x: -2001 }] };
  scene.state(moved, 'twin');
  scene.hear('heir', { zoneBeacon: zoneBeaconOf(2) });
  scene.state(moved);
  expect([scene.core.mirror.store.x[0], scene.counters.drops.get('state-of-old-epoch')]).toEqual([-2000, 2]);
});

test('it forgets a region whose zone has other rules for who may see what, and says so at once', () => {
  const scene = withAnn();
  scene.state({ tick: 11, schemaHash: 'other rules' });
  expect([scene.core.mirror.store.size, scene.take('aoiBeacon').at(-1).refusedZones]).toEqual([0, ['zone']]);
});

test('it starts afresh when the timeline has begun again', () => {
  const scene = withAnn();
  scene.wait(2100);
  scene.state({ tick: 2, epoch: 2, complete: true, rows: [{ id: 8, kind: 'dog', x: -5 }] }, 'heir');
  expect(scene.core.gauges()).toMatchObject({ viewers: 0, mirrored_entities: 1 });
});

test('a drain waits for its viewers to move only if there is another aoi', () => {
  const drained = [false, true].map((hasOther) => {
    const scene = withAnn();
    if (hasOther) scene.hear('other', { aoiBeacon: {} });
    scene.core.drain(scene.nowMs);
    scene.wait(1);
    return [scene.take('aoiBeacon').at(-1).isDraining, scene.core.isDrained];
  });
  expect(drained).toEqual([
    [true, true],
    [true, false],
  ]);
});
