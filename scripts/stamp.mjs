// A stamp lists the files that a build read and wrote, each with its time of change.
import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** @type {(file: string) => number | undefined} */
const changedAtMs = (file) => statSync(join(ROOT, file), { throwIfNoEntry: false })?.mtimeMs;

/** @type {(stamp: string) => boolean} */
export function isCurrent(stamp) {
  try {
    return Object.entries(JSON.parse(readFileSync(stamp, 'utf8'))).every(([file, ms]) => changedAtMs(file) === ms);
  } catch {
    return false;
  }
}

/** @type {(stamp: string, files: string[]) => void} */
export function writeStamp(stamp, files) {
  const names = files.map((file) => relative(ROOT, resolve(ROOT, file)));
  writeWhole(stamp, JSON.stringify(Object.fromEntries(names.map((name) => [name, changedAtMs(name)]))));
}

/**
 * Several commands may start, and build, at once. A rename shows none of them half a file.
 * @type {(path: string, contents: string | Uint8Array) => void}
 */
export function writeWhole(path, contents) {
  const draft = `${path}.${process.pid}.draft`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(draft, contents);
  renameSync(draft, path);
}
