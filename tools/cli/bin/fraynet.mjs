#!/usr/bin/env node
// npm links a command only if its file exists at install time, which dist/ does not in a fresh checkout.
import { existsSync } from 'node:fs';

const root = new URL('../../../', import.meta.url);

// Only a checkout has the build script. An installed package comes built.
const build = new URL('scripts/build-if-stale.mjs', root);
if (existsSync(build)) await import(build.href);

await import(new URL('dist/cli.js', root).href);
