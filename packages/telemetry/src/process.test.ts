import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot, processStat } from './process.ts';

test('finds the package, and what the kernel says of this process', () => {
  expect(existsSync(join(packageRoot(), 'proto'))).toBe(true);
  expect(processStat(process.pid)).toMatchObject({ ended: false });
});

test.each(['packages/telemetry/src/adapters.ts', 'dist/client.js'])('%s loads no library of the servers', (file) => {
  const program = `
    import { createRequire } from 'node:module';
    await import(${JSON.stringify(join(packageRoot(), file))});
    console.log(Object.keys(createRequire(import.meta.url).cache).join('\\n'));`;
  const args = ['--import', 'tsx', '--input-type=module', '--eval', program];
  const loaded = execFileSync(process.execPath, args, { cwd: packageRoot(), encoding: 'utf8' });
  expect(loaded.match(/node_modules\/(pino|nats|@grpc|@opentelemetry)\//g)).toBeNull();
});
