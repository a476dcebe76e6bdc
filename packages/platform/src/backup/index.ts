export { BackupFile, type JobOptions } from './backup-file.ts';
export type { BackupSummary } from './backup-format.ts';
export { restoreBackup } from './restore-backup.ts';
export { folderContents, natsContents, type StoreContents } from './store-contents.ts';
export { writeBackup } from './write-backup.ts';
