export type { BackupSummary, ProgressOptions } from './backup/backup-file.ts';
export type { StoreContents } from './backup/store-contents.ts';
export * from './framing.ts';
export type { NatsAdapters, NatsOptions } from './jetstream/jetstream-store.ts';
export * from './messages.ts';
export * from './store-port.ts';
export * from './store.ts';
export type { OpenWorldOptions, WorldAdapters } from './world/open-world.ts';
