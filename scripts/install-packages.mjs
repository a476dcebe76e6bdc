// Runs `npm ci` unless node_modules already matches the lock file. It runs first on a fresh clone, so it imports
// nothing but Node.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** @type {(file: string) => Record<string, { version?: string, optional?: boolean } | undefined>} */
const packagesOf = (file) =>
  existsSync(join(ROOT, file)) ? JSON.parse(readFileSync(join(ROOT, file), 'utf8')).packages : {};

const installed = packagesOf('node_modules/.package-lock.json');
const complete = Object.entries(packagesOf('package-lock.json')).every(
  ([path, wanted]) =>
    !path.includes('node_modules/') ||
    wanted?.optional ||
    (existsSync(join(ROOT, path)) && installed[path]?.version === wanted?.version),
);

if (!complete) {
  // No dependency needs its install script, and the callers build the project themselves.
  const npm = spawnSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', {
    cwd: ROOT,
    shell: true,
    stdio: 'inherit',
  });
  process.exitCode = npm.status ?? 1;
}
