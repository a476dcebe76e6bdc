import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The checkout or the installed package. This file lies deeper in the source than in the bundle, so it searches. */
export function packageRoot(): string {
  const start = dirname(fileURLToPath(import.meta.url));
  for (let dir = start; dir !== dirname(dir); dir = dirname(dir)) {
    if (existsSync(join(dir, 'packages', 'udp'))) return dir;
  }
  throw new Error(`${start} is not inside the fraynet package; do not bundle fraynet's server code into your own`);
}
