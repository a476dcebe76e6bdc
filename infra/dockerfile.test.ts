import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { eventually, scratchDir } from '@fraynet/test-support';
import { expect, onTestFinished, test } from 'vitest';
import { expectKnownSettings, INFRA } from './testing/checks.ts';

const ROOT = packageRoot();
const HOME = '/opt/fraynet';
const [, buildStage, lastStage] = readFileSync(join(INFRA, 'Dockerfile'), 'utf8').split(/^FROM /m);

test('the build has its scripts and its workspaces, and the image does not run as root', () => {
  const sent = [...readFileSync(join(ROOT, '.dockerignore'), 'utf8').matchAll(/^!(.*)$/gm)].map(([, path]) => path);
  const { workspaces } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const scripts = buildStage.match(/scripts\/\S+/g)!;
  expect([...sent, ...scripts].filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
  for (const path of [...workspaces, ...scripts]) expect(sent).toContain(path.split('/')[0]);
  expect(lastStage).toMatch(/^USER [1-9]\d*:[1-9]\d*$/m);
});

test('the files that the image copies are enough to run every service, gRPC and the addon', async () => {
  // Brings dist/ up to date too.
  await expectKnownSettings(['dev', '--udp'], []);
  const image = scratchDir();
  for (const [, words] of lastStage.matchAll(/^COPY --from=build (.*)$/gm)) {
    const sources = words.split(' ');
    const target = sources.pop()!;
    for (const source of sources) {
      const from = join(ROOT, relative(HOME, source));
      const to = join(image, target, target.endsWith('/') ? basename(source) : '');
      mkdirSync(dirname(to), { recursive: true });
      if (target === 'node_modules') symlinkSync(from, to);
      else cpSync(from, to, { recursive: true });
    }
  }

  const command = join(image, relative(HOME, /ln -s (\S+) \S+\/fraynet$/m.exec(lastStage)![1]));
  const dev = spawn(command, 'dev --port 0 --grpc-port 0 --udp native'.split(' '), { cwd: scratchDir() });
  onTestFinished(() => void dev.kill('SIGKILL'));
  let said = '';
  for (const stream of [dev.stdout, dev.stderr]) stream.on('data', (text) => (said += text));
  const closed = once(dev, 'close');
  await eventually(() => expect(said).toMatch(/Fraynet is ready|^fraynet: /m));
  dev.kill('SIGTERM');
  expect([await closed, said]).toEqual([[0, null], expect.stringContaining('Fraynet is ready')]);
});
