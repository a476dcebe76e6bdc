// What an operator can ask of a zone: to look a player up, to kick or ban one, and to export or import one as JSON.
import { EACH_ITEM, isRecord, shown } from '@fraynet/schema';
import { StoreError } from '@fraynet/store';
import { pathText, type Path } from '@fraynet/world';
import type { PlayerAccess } from './host/players/player-saver.ts';
import type { RegionHost } from './host/region-host.ts';
import type { RegionTraffic } from './host/region-traffic.ts';
import { kickOf, type Session } from './region/sessions/sessions.ts';
import {
  isFields,
  isMigrationNumber,
  isSavedTimers,
  savedPartOf,
  withoutIds,
  type SavedPlayer,
} from './region/stored/plain-entity.ts';
import type { Job } from './storage/jobs.ts';
import { changeRecord, readRecord, swapRecord } from './storage/player-record.ts';

/** The version and the keys of the file that `ctl export` writes and `ctl import` reads; see docs/reference/backups.md. */
const FORMAT = 1;
const KEYS = ['format', 'account', 'migration', 'converted', 'components', 'timers'];

/** The file, or the moment, is wrong for an import. */
export class ImportError extends Error {}

type Hosts = ReadonlyMap<number, RegionHost>;
type AdminZone = PlayerAccess & { readonly hosts: Hosts };

export function findPlayer(hosts: Hosts, account: string): { traffic: RegionTraffic; session: Session } | undefined {
  for (const host of hosts.values()) {
    const session = host.isRunning ? host.state.sessionOf(account) : undefined;
    if (session) return { traffic: host.traffic, session };
  }
  return undefined;
}

export function playerFacts(hosts: Hosts, account: string): Record<string, string | number | boolean> | undefined {
  const found = findPlayer(hosts, account);
  if (!found) return undefined;
  const { state, attachments } = found.traffic;
  const { entity, outbox, generation, ledger, newestInputTick, missedInputs } = found.session;
  return {
    region: state.region,
    entity: entity.id,
    ...state.entities.positionOf(entity),
    gateway: attachments.routeOf(entity.id)?.gateway ?? 'none',
    resumes: generation,
    bufferTicks: Math.max(0, newestInputTick - state.tick),
    missedInputs,
    unackedMessages: outbox.next - outbox.acked,
    pendingTransfers: ledger.sent.length,
  };
}

/** Returns whether the player is here. */
export function kick(hosts: Hosts, account: string, detail: string, banSeconds: number): boolean {
  const found = findPlayer(hosts, account);
  found?.traffic.arrive({ type: 'leave', entity: found.session.entity.id, ending: kickOf(detail, banSeconds) });
  return found !== undefined;
}

/** Bans an account that is not in the world, or with 0 lifts its ban. If it has a session, that ends at its next save. */
export function* ban(zone: AdminZone, account: string, seconds: number): Job {
  const { banSeconds = 0 } = kickOf('', seconds);
  yield* changeRecord(zone.store, account, ({ record }) => {
    const bannedUntilUnixMs = banSeconds === 0 ? 0 : zone.unixMs() + 1000 * banSeconds;
    return bannedUntilUnixMs === record.bannedUntilUnixMs ? undefined : { ...record, bannedUntilUnixMs };
  });
}

/** The player as it is now if it is in this zone, and otherwise as it was saved. Undefined if it was never saved. */
export function* exportPlayer(zone: AdminZone, account: string): Job<string | undefined> {
  const found = findPlayer(zone.hosts, account);
  const saved = found?.traffic.state.savedOf(found.session.entity) ?? (yield* readRecord(zone.store, account)).record;
  const { migration, converted, components, timers } = saved;
  if (components === null) return undefined;
  return JSON.stringify({ format: FORMAT, account, migration, converted, components, timers });
}

/**
 * Replaces the entity and timers of an account that is not in the world. Its ban and its transfers stay. Throws
 * `ImportError` or `MisfitError`, with nothing written, or what the store throws.
 */
export function* importPlayer(zone: AdminZone, account: string, json: string): Job {
  const { patches, store, searches } = zone;
  const given = parseExport(json, account, patches.own.migration);
  const saved = yield* patches.openPlayer({ ...given, account });
  const { record, revision } = yield* readRecord(store, account);
  // A misspelt name would be carried along, and the field that was meant would get its default.
  const present = new Set(pathsIn(record).map(pathText));
  const isKnown = (path: Path): boolean =>
    present.has(pathText(path)) || [...patches.all].some((schema) => schema.has(path));
  const unknown = pathsIn(given).find((path) => !isKnown(path));
  if (unknown)
    throw new ImportError(`no build of the game that has run here has ${pathText(unknown)}; correct its name`);
  if (record.ended === null && (yield* searches.locate(record)) !== 'nowhere')
    throw new ImportError(`${JSON.stringify(account)} is in the world; kick or ban the account first`);
  const ended = record.ended ?? 'session-lost';
  const replaced = { ...record, ...savedPartOf(saved), serial: record.serial + 1, ended };
  if ((yield* swapRecord(store, replaced, revision)) === 0) throw new StoreError('the saved player has just changed');
}

function parseExport(json: string, account: string, ownMigration: number): SavedPlayer {
  let file: unknown;
  try {
    file = JSON.parse(json);
  } catch (error) {
    throw new ImportError(`the file is not JSON: ${error instanceof Error ? error.message : shown(error)}`);
  }
  if (!isRecord(file)) throw new ImportError(`the file must hold a JSON object, not ${shown(file)}`);
  const { format, components, timers = [], migration = ownMigration, converted } = file;
  const unknown = Object.keys(file).find((key) => !KEYS.includes(key));
  if (unknown !== undefined)
    throw new ImportError(`the file has an unknown key ${shown(unknown)}; it takes ${KEYS.join(', ')}`);
  if (format !== FORMAT)
    throw new ImportError(`the file has format ${shown(format)}, and this Fraynet reads ${FORMAT}`);
  if (!isFields(components)) throw new ImportError(`components must be an object, not ${shown(components)}`);
  if (!isSavedTimers(timers))
    throw new ImportError('timers must be a list, each with a name, seconds from 0 on, and data');
  if (!isMigrationNumber(migration) || !(converted === undefined || isMigrationNumber(converted)))
    throw new ImportError('migration and converted must be whole numbers from 0 on');
  const own = file.account === account ? timers : withoutIds(timers);
  return { components, timers: own, migration, converted };
}

/** The path of every name in a saved player, each once. */
function pathsIn({ components, timers }: SavedPlayer): Path[] {
  const paths = new Map<string, Path>();
  const visit = (json: unknown, path: Path): void => {
    paths.set(pathText(path), path);
    if (Array.isArray(json)) for (const item of json) visit(item, [...path, EACH_ITEM]);
    else if (isRecord(json)) for (const [name, member] of Object.entries(json)) visit(member, [...path, name]);
  };
  visit(components, ['entities', 'player']);
  for (const { name, data } of timers) visit(data, ['timers', name]);
  return [...paths.values()];
}
