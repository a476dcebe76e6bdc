// The servers' libraries are slow to load, so each is loaded only by a process that uses it.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { expect, test } from 'vitest';

test.each(['packages/telemetry/src/adapters.ts', 'dist/client.js'])('%s loads no library of the servers', (file) => {
  const program = `
    import { createRequire } from 'node:module';
    await import(${JSON.stringify(join(packageRoot(), file))});
    console.log(Object.keys(createRequire(import.meta.url).cache).join('\\n'));`;
  const args = ['--import', 'tsx', '--input-type=module', '--eval', program];
  const loaded = execFileSync(process.execPath, args, { cwd: packageRoot(), encoding: 'utf8' });
  expect(loaded.match(/node_modules\/(pino|nats|@grpc|@opentelemetry)\//g)).toBeNull();
});
