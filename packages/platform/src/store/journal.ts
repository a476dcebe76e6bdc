import { existsSync } from 'node:fs';
import { open, readFile, rename, writeFile, type FileHandle } from 'node:fs/promises';
import { dirname } from 'node:path';
import { errorMessage } from '../error-message.ts';
import { decodeJournal, encodeHead, encodeRecord, type JournalContents, type JournalRecord } from './journal-format.ts';

/** One bucket's file. A write that has resolved is on the disk. Calls must not overlap. */
export class Journal {
  readonly #path: string;
  #bytes: number;
  /** Open only while the file is known to end at `#bytes`. */
  #file: FileHandle | undefined;

  private constructor(path: string, bytes: number) {
    this.#path = path;
    this.#bytes = bytes;
  }

  static async open(path: string): Promise<{ journal: Journal; contents: JournalContents }> {
    if (!existsSync(path)) await new Journal(path, 0).replace([], 0);
    const file = await readFile(path);
    try {
      const contents = decodeJournal(file);
      return { journal: new Journal(path, contents.intactBytes), contents };
    } catch (error) {
      throw new Error(
        `cannot read ${path}: ${errorMessage(error)}. It was left as it is; restore it, or move it away to start empty`,
        { cause: error },
      );
    }
  }

  get bytes(): number {
    return this.#bytes;
  }

  async append(records: readonly JournalRecord[]): Promise<void> {
    const bytes = Buffer.concat(records.map(encodeRecord));
    try {
      if (this.#file === undefined) {
        this.#file = await open(this.#path, 'r+');
        // Cuts off what a crash or a failed write left behind.
        await this.#file.truncate(this.#bytes);
      }
      for (let done = 0; done < bytes.length;) {
        done += (await this.#file.write(bytes, done, bytes.length - done, this.#bytes + done)).bytesWritten;
      }
      await this.#file.datasync();
      this.#bytes += bytes.length;
    } catch (error) {
      await this.close();
      throw error;
    }
  }

  /** Swaps the file for one that holds only `records`. A crash leaves either the old one or the new. */
  async replace(records: readonly JournalRecord[], lastRevision: number): Promise<void> {
    const bytes = Buffer.concat([encodeHead(lastRevision), ...records.map(encodeRecord)]);
    const draftPath = `${this.#path}.new`;
    await writeFile(draftPath, bytes, { mode: 0o600, flush: true });
    await this.close();
    await rename(draftPath, this.#path);
    this.#bytes = bytes.length;
    await syncFolder(dirname(this.#path));
  }

  async close(): Promise<void> {
    const file = this.#file;
    this.#file = undefined;
    await file?.close();
  }
}

/** A rename lasts only once its folder is synced. Windows has no such call. */
async function syncFolder(path: string): Promise<void> {
  if (process.platform === 'win32') return;
  const folder = await open(path, 'r');
  await folder.sync().finally(() => folder.close());
}
