// Makes all that the package ships. npm also runs this for a link to an installed copy, which has no source to build.
import { existsSync } from 'node:fs';

if (existsSync(new URL('build.mjs', import.meta.url))) {
  await import('./build.mjs');
  await import('./declarations.mjs');
}
