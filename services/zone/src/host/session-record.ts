import { toJson } from '@fraynet/schema';
import type { RegionState } from '../region/region-state.ts';
import type { Session } from '../region/session.ts';
import { blankRecord, type PlayerRecord } from '../storage/player-record.ts';

/** The player as its next save would have it. */
export function recordOf({ login, file, entity, ledger }: Session, state: RegionState): PlayerRecord {
  const { stay, era, serial } = file;
  const { entities, timers, tasks, time } = state;
  const components = toJson(entities.valuesOf(entity));
  const pending = [...timers.idsOf(entity), ...tasks.idsOf(entity.id)];
  const held = { stay, era, serial: serial + 1, tick: time.tick, session: login.session, ended: null };
  return { ...blankRecord(login.account), ...held, components, ledger, pending };
}
