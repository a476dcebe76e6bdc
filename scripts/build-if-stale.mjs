// In a checkout the fraynet command runs this first, so that it never runs old code. It does not go through Nx, which
// takes a second to start, and replaces dist/ from its cache even while another command is running from it.
import { readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';

const ROOT = dirname(import.meta.dirname);

const builtMs = statSync(join(ROOT, 'dist/cli.js'), { throwIfNoEntry: false })?.mtimeMs ?? 0;
const isStale = ['proto', 'packages', 'services', 'tools', 'examples', 'tests/simulation', 'scripts']
  .flatMap((top) => readdirSync(join(ROOT, top), { recursive: true }).map((name) => join(ROOT, top, String(name))))
  .some((file) => /(?<!\.test)\.(ts|m?js)$/.test(file) && statSync(file).mtimeMs > builtMs);

try {
  if (isStale) await import('./build.mjs').then(() => import('./build-addon.mjs'));
} catch (error) {
  const isMissing = error instanceof Error && 'code' in error && error.code === 'ERR_MODULE_NOT_FOUND';
  console.error(`fraynet: cannot build: ${isMissing ? 'packages are missing; run `npm ci --include=dev`' : error}`);
  process.exit(1);
}
