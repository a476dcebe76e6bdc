// A small game, and the states that a zone would send of it, for tests that have no zone.
import { Phase, RowFlag, StateRowsWriter, type PlayerRow, type RegionState, type ZoneBeacon } from '@fraynet/bus';
import { component, defineGame, Detail, layoutOf, q } from '@fraynet/schema';
import { EVERYONE_GROUP, VISIBLE_TO_ALL } from '@fraynet/world';

const body = component({ position: q.vec3({ step: 1, max: 100_000 }) }, { upTo: 'far' });

/** Two regions, which meet at x = 0. */
export const game = defineGame({
  regions: { columns: 2, rows: 1, sizeM: 1000 },
  entities: { player: { body }, dog: { body, leash: component({ holder: q.entity() }) } },
  input: { isWaving: q.bool() },
  step: () => undefined,
});
export const layout = layoutOf(game);

/** With a `kind` it is introduced, and otherwise it has only moved. Its slot in the zone is its id, unless one is given. */
export interface TestRow {
  readonly id: number;
  readonly x: number;
  readonly slot?: number;
  readonly kind?: 'player' | 'dog';
  readonly holder?: number;
  readonly visibleTo?: number;
  readonly isOutside?: boolean;
}

type TestState = Partial<Omit<RegionState, 'entities' | 'players'>> & {
  readonly tick: number;
  readonly rows?: readonly TestRow[];
  readonly players?: readonly Partial<PlayerRow>[];
};

/** By default it is of region 0, and follows on from the tick before. */
export function stateOf({ rows = [], players = [], ...given }: TestState): RegionState {
  const out = new StateRowsWriter();
  for (const { id, x, slot = id, kind: name, holder = null, visibleTo = VISIBLE_TO_ALL, isOutside } of rows) {
    const kind = layout.kinds.named(name ?? 'player');
    const lanes = new Int32Array(kind.struct.laneCount);
    const values = { body: { position: { x, y: 0, z: 0 } }, ...(name === 'dog' && { leash: { holder } }) };
    kind.struct.store(values, lanes, 0, 'throw-if-outside');
    out.entity(slot, (name ? RowFlag.introduced : 0) | (isOutside ? RowFlag.outside : 0), kind.maskAt[Detail.owner]);
    if (name) out.introduce(id, kind.index, visibleTo, 1);
    out.lanes(lanes, 0, lanes.length);
  }
  const entities = out.finish();
  const plain = { slot: 0, isOutside: false, inputTick: 0, slackMs: 0, missedInputs: 0, groups: EVERYONE_GROUP };
  for (const player of players) out.player({ ...plain, promoted: [], ...player }, given.tick);
  const head = { region: 0, epoch: 1, sinceTick: given.tick - 1, complete: false, schemaHash: layout.viewHash };
  const exits = { despawned: [], departed: [], destinations: [] };
  return { ...head, ...exits, hasHide: false, entities, players: out.finish(), events: out.finish(), ...given };
}

/** The beacon of a zone that runs both regions. */
export function zoneBeaconOf(epoch = 1, clusterHash = layout.clusterHash): ZoneBeacon {
  const regions = [0, 1].map((region) => ({ region, epoch, phase: Phase.running }));
  return { regions, clusterHash } as unknown as ZoneBeacon;
}
