export { StoreMigration, type MigrationReport } from './patches/migrate-store.ts';
export { atOnce, rowsOf } from './region/stored/stored-rows.ts';
export { RegionState } from './region/region-state.ts';
export { Region } from './region/region.ts';
export type { Difference } from './replay/outcome.ts';
export {
  checkGame,
  inOrder,
  keyframeBefore,
  Playhead,
  verify,
  type ReplayContext,
  type Verdict,
} from './replay/playback.ts';
export { askStudio, startStore } from './start-store.ts';
export { startZone } from './start-zone.ts';
export { parseRecord, type PlayerRecord } from './storage/player-record.ts';
export { ban, kick } from './zone-admin.ts';
export { ZoneCore } from './zone-core.ts';
