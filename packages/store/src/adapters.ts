export { BackupFile } from './backup/backup-file.ts';
export { restoreBackup } from './backup/restore-backup.ts';
export { folderContents, natsContents } from './backup/store-contents.ts';
export { writeBackup } from './backup/write-backup.ts';
export { openFileStore } from './file-store.ts';
export { lockFolder } from './folder-lock.ts';
export { withLargeValues } from './large-values.ts';
export { connectNats } from './nats/connect-nats.ts';
export { openWorld } from './open-world.ts';
export { answerWhileWaiting } from './roll-call.ts';
export {
  CLAIMS_LEASE_KEY,
  openExistingWorld,
  readIdentity,
  storeBeganUnixMs,
  WORLD_BUCKETS,
} from './world-identity.ts';
