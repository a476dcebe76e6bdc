export { BackupFile } from './backup/backup-file.ts';
export { restoreBackup } from './backup/restore-backup.ts';
export { folderContents } from './folder/folder-contents.ts';
export { natsContents } from './jetstream/nats-contents.ts';
export { writeBackup } from './backup/write-backup.ts';
export { openFileStore } from './folder/file-store.ts';
export { lockFolder } from './folder/folder-lock.ts';
export { withLargeValues } from './large-values.ts';
export { connectNats } from './jetstream/jetstream-store.ts';
export { openWorld } from './world/open-world.ts';
export { answerWhileWaiting } from './world/store-presence.ts';
export {
  CLAIMS_LEASE_KEY,
  openExistingWorld,
  readIdentity,
  storeBeganUnixMs,
  WORLD_BUCKETS,
} from './world/world-identity.ts';
