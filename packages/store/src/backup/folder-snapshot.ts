import { setTimeout as sleep } from 'node:timers/promises';
import { ClosingRecord } from '../closing-record.ts';
import { WORLD_BUCKETS } from '../world-identity.ts';
import { JournalReader } from './journal-reader.ts';
import type { Snapshot } from './snapshot.ts';

/** One try takes a fraction of a millisecond, and each write is followed by a sync, so few tries fail. */
const MAX_TRIES = 5000;
const RETRY_MS = 1;

/** Copies the embedded store in `dir`, also while another process has it open. */
export async function* folderSnapshot(dir: string, signal?: AbortSignal): Snapshot {
  // It is read first, since a store that closes meanwhile records more than the copy has.
  const record = await ClosingRecord.read(dir);
  const readers: JournalReader[] = [];
  const closeAll = (): void => {
    for (const reader of readers.splice(0)) reader.close();
  };
  try {
    for (let tries = 1; ; tries++) {
      for (const bucket of WORLD_BUCKETS) readers.push(new JournalReader(dir, bucket));
      // If none has changed since it was opened, they were all like this when the last one was.
      if (readers.every((reader) => reader.isCurrent)) break;
      if (tries === MAX_TRIES)
        throw new Error(`found no consistent instant, as the files in ${dir} never paused; try again when fewer play`);
      closeAll();
      await sleep(RETRY_MS, undefined, { signal });
    }
    const totalBytes = readers.reduce((bytes, { size }) => bytes + size, 0);
    let doneBytes = 0;
    for (const [index, reader] of readers.entries()) {
      for await (const writes of reader.read()) {
        signal?.throwIfAborted();
        yield { bucket: WORLD_BUCKETS[index], writes, share: (doneBytes + reader.position) / totalBytes };
      }
      const { path, hasFile, headRevision, position: bytes } = reader;
      if (hasFile && record.isShort(WORLD_BUCKETS[index], { headRevision, bytes })) {
        throw new Error(
          `the store has lost data: ${path} is cut short, or older than at the store's last stop. ` +
            'Bring the whole back, or start the world to see how to go on without it',
        );
      }
      doneBytes += reader.size;
    }
  } finally {
    closeAll();
  }
}
