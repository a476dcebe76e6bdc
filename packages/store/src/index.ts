export { askBucket } from './ask-bucket.ts';
export type { JobOptions } from './backup/backup-file.ts';
export type { BackupSummary } from './backup/backup-format.ts';
export type { StoreContents } from './backup/store-contents.ts';
export {
  changesCodec,
  changesEncoder,
  checkpointCodec,
  checkpointEncoder,
  commitCodec,
  contentsCodec,
  regionMessageCodec,
  regionSliceCodec,
  manifestCodec,
  pastCodec,
  upgradeCodec,
  type Changes,
  type Checkpoint,
  type Commit,
  type Contents,
  type HeldMessage,
  type Manifest,
  type Past,
  type StoredCarried,
  type StoredChannel,
  type StoredColumn,
  type StoredDeparture,
  type StoredKeptMessage,
  type StoredLeaver,
  type StoredOutgoing,
  type StoredReceipt,
  type StoredRows,
  type StoredSession,
  type StoredTask,
  type StoredValue,
} from './messages.ts';
export type { NatsAdapters, NatsOptions } from './nats/connect-nats.ts';
export { canSyncAlways } from './nats/disk-sync.ts';
export type { OpenWorldOptions, WorldAdapters } from './open-world.ts';
export { shareRuns } from './share-runs.ts';
export {
  BucketGoneError,
  StoreLostError,
  StoreSilentError,
  type BackingStore,
  type Bucket,
  type Store,
  type StoreFault,
} from './store.ts';
