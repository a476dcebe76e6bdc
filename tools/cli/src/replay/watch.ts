// The server of `fraynet replay --watch`, which simulates the recordings to whichever tick its page asks for.
import { basename } from 'node:path';
import { ReplayError, type ReplayFile } from '@fraynet/replay';
import type { Frame, FrameEntity, Programme, Selection } from '@fraynet/replay/view';
import { isRecord, layoutOf, toJson, type EntityId } from '@fraynet/schema';
import { replayPage, sketchOf, type Page, type Reply } from '@fraynet/viewer';
import { checkGame, inOrder, keyframeBefore, Playhead, type RegionState, type ReplayContext } from '@fraynet/zone';
import type { OpenReplays } from './replay-folder.ts';
import { differenceText } from './verify.ts';

/** Leaves out the files that the game cannot play, and says why. */
export function playable({ files, problems }: OpenReplays, context: ReplayContext): OpenReplays {
  const kept: OpenReplays = { files: [], problems: [...problems] };
  for (const file of files) {
    try {
      checkGame(file, context);
      kept.files.push(file);
    } catch (error) {
      if (!(error instanceof ReplayError)) throw error;
      kept.problems.push(`${file.name} ${error.message}`);
    }
  }
  return kept;
}

/** The game runs here, and the page gets only what there is to draw. */
export function watchPage(files: readonly ReplayFile[], context: ReplayContext): Page {
  const playback = new Playback(files, context);
  const { firstTick, lastTick } = playback.programme;
  const json = (value: unknown): Reply => ({ type: 'application/json', body: JSON.stringify(value) });
  return replayPage({
    'GET /programme': () => json({ ...playback.programme, sketch: sketchOf(context.server.game) }),
    'GET /frame'(query) {
      const tick = Number(query.get('tick') ?? NaN);
      if (Number.isInteger(tick) && tick >= firstTick && tick <= lastTick)
        return json(playback.frameAt(tick, Number(query.get('entity'))));
      return { status: 400, body: `tick must be a whole number from ${firstTick} to ${lastTick}\n` };
    },
  });
}

/** One region's files, and where it has got to in them. */
interface Track {
  readonly files: ReplayFile[];
  playhead?: Playhead;
}

/** Brings all the regions of some recordings to any tick, each from its nearest keyframe. */
class Playback {
  readonly programme: Programme;
  readonly #context: ReplayContext;
  readonly #tracks = new Map<number, Track>();

  /** There must be at least one file, and the game must be able to play them all. */
  constructor(files: readonly ReplayFile[], context: ReplayContext) {
    const { tickHz, kinds } = layoutOf(context.server.game);
    this.#context = context;
    for (const file of inOrder(files)) {
      const region = file.head?.region ?? 0;
      const track = this.#tracks.get(region) ?? { files: [] };
      track.files.push(file);
      this.#tracks.set(region, track);
    }
    const firstTick = files.reduce((least, file) => Math.min(least, file.firstTick), Infinity);
    const lastTick = files.reduce((most, file) => Math.max(most, file.lastTick), -Infinity);
    this.programme = { tickHz, firstTick, lastTick, kinds: kinds.names };
  }

  frameAt(tick: number, selected: EntityId): Frame {
    const warnings: string[] = [];
    const states = [...this.#tracks].flatMap(([region, track]) => this.#seek(region, track, tick, warnings) ?? []);
    const entities = new Map<EntityId, FrameEntity>();
    for (const state of states) listEntities(state, entities);
    const holder =
      states.find((state) => state.entities.owned(selected)) ?? states.find((state) => state.entities.get(selected));
    return { tick, entities: [...entities.values()], selection: holder && selectionOf(holder, selected), warnings };
  }

  #seek(region: number, track: Track, tick: number, warnings: string[]): RegionState | undefined {
    // After a crash two owners may have run the same ticks. The later one's are those that stood.
    const file = track.files.findLast(({ firstTick, lastTick }) => firstTick <= tick && tick <= lastTick);
    if (!file) {
      const damaged = track.files.findLast(({ lastTick }) => lastTick < tick);
      warnings.push(damaged?.damage ? problemOf(damaged, damaged.damage) : `region ${region} has no recording here`);
      return undefined;
    }
    try {
      const { playhead: last } = track;
      track.playhead = undefined;
      const isNearer =
        last?.file === file && last.tick <= tick && last.tick >= file.chunks[keyframeBefore(file, tick)].tick;
      const playhead = isNearer ? last : Playhead.before(file, tick, this.#context);
      while (playhead.step(tick));
      track.playhead = playhead;
      const { difference, state } = playhead.rerun;
      if (difference) warnings.push(differenceText(difference).trimEnd());
      return state;
    } catch (error) {
      if (!(error instanceof ReplayError)) throw error;
      warnings.push(problemOf(file, error));
      return undefined;
    }
  }
}

function problemOf({ name }: ReplayFile, { message }: ReplayError): string {
  return `${basename(name)} ${message}`;
}

function listEntities({ entities, region }: RegionState, listed: Map<EntityId, FrameEntity>): void {
  const { store, owners } = entities;
  const rounded = (value: number): number => Math.round(1000 * value) / 1000;
  entities.locateMoved();
  for (let slot = 0; slot < store.slotLimit; slot++) {
    const id = store.ids[slot];
    const isGhost = owners[slot] >= 0;
    if (id === 0 || (isGhost && listed.has(id))) continue;
    const yaw = store.kindAt(slot).yaw(store.lanesAt(slot), store.bases[slot]);
    const place = [rounded(store.x[slot]), rounded(store.z[slot]), Number.isNaN(yaw) ? null : rounded(yaw)] as const;
    listed.set(id, [id, store.kinds[slot], isGhost ? owners[slot] : region, ...place, isGhost]);
  }
}

function selectionOf({ entities, sessions, region, layout }: RegionState, id: EntityId): Selection | undefined {
  const entity = entities.get(id);
  if (!entity) return undefined;
  const session = sessions.byEntity.get(id);
  const { inputs } = sessions.rows;
  const player = session && {
    account: session.login.account,
    input: layout.input.load(inputs.lanes, inputs.baseOf(session.row)),
  };
  const lines = [toJson(player ?? {}), toJson(entities.valuesOf(entity))].flatMap((values) => linesOf(values, ''));
  const title = `${entity.kind} ${id}, ${entities.isGhost(entity) ? 'a ghost in' : 'in'} region ${region}`;
  return { title, text: lines.join('\n') };
}

function linesOf(values: unknown, indent: string): string[] {
  return Object.entries(isRecord(values) ? values : {}).flatMap(([name, value]) =>
    indent === '' && isRecord(value) ? [name, ...linesOf(value, '  ')] : `${indent}${name}: ${textOf(value)}`,
  );
}

/** Quantized numbers are seldom round in binary. */
function textOf(value: unknown): string {
  if (typeof value === 'number') return String(Number.isInteger(value) ? value : Number(value.toPrecision(7)));
  if (Array.isArray(value)) return `[${value.map(textOf).join(', ')}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  const members = Object.entries(value).map(([name, member]) => `${name} ${textOf(member)}`);
  return `(${members.join(', ')})`;
}
