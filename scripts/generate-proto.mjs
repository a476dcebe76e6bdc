// Generates proto/generated from the .proto files. With --check it changes nothing, and fails if that is stale.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const PROTO = fileURLToPath(new URL('../proto', import.meta.url));
const GENERATED = join(PROTO, 'generated');
const MODULES = {
  'control.js': 'fraynet/controlbus/v1/control_bus.proto',
  'bus.js': 'fraynet/bus/v1/bus.proto',
  'store.js': 'fraynet/store/v1/store.proto',
  'replay.js': 'fraynet/replay/v1/replay.proto',
};

const PBJS = createRequire(import.meta.url).resolve('protobufjs-cli/bin/pbjs');
const FLAGS = [
  ...['-t', 'static-module', '-w', 'esm', '--dts'],
  ...['--no-create', '--no-verify', '--no-convert', '--no-delimited', '--no-typeurl', '--no-service'],
];

const draftDir = mkdtempSync(join(tmpdir(), 'fraynet-proto-'));
try {
  for (const [output, source] of Object.entries(MODULES)) {
    // Modules that shared a root would replace each other's `fraynet` namespace in it.
    execFileSync(process.execPath, [PBJS, ...FLAGS, '-p', '.', '-r', source, '-o', join(draftDir, output), source], {
      cwd: PROTO,
      stdio: 'inherit',
    });
  }
  for (const name of readdirSync(draftDir)) {
    const [fresh, path] = [readFileSync(join(draftDir, name)), join(GENERATED, name)];
    if (existsSync(path) && readFileSync(path).equals(fresh)) continue;
    if (process.argv.includes('--check')) {
      console.error(`proto/generated/${name} is out of date; run \`npm run proto\``);
      process.exitCode = 1;
    } else {
      mkdirSync(GENERATED, { recursive: true });
      writeFileSync(path, fresh);
    }
  }
} finally {
  rmSync(draftDir, { recursive: true });
}
