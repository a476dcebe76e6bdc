// Brings dist/ up to date. The fraynet command of a checkout runs this first, so it must be quick when all is current.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { bundle, isBundleCurrent } from './bundle.mjs';

if (!isBundleCurrent()) {
  try {
    await bundle();
  } catch (error) {
    const missing = error instanceof Error && 'code' in error && error.code === 'ERR_MODULE_NOT_FOUND';
    console.error(`fraynet: cannot build: ${missing ? 'packages are missing; run `npm ci --include=dev`' : error}`);
    process.exit(1);
  }
  // In case npm skipped the install script.
  spawnSync(process.execPath, [fileURLToPath(new URL('build-addon.mjs', import.meta.url))], { stdio: 'inherit' });
}
