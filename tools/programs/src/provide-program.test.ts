import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import { scratchDir } from '@fraynet/test-support';
import { expect, onTestFinished, test } from 'vitest';
import { provideNatsServer, RELEASE_NAME } from './nats-server.ts';
import { provideProgram } from './provide-program.ts';

const ARCHIVE = `${RELEASE_NAME}.tar.gz`;

function writeProgram(dir: string, name: string, script = ''): string {
  mkdirSync(dir, { recursive: true });
  writeFileSync(join(dir, name), `#!/bin/sh\nPATH='${process.env.PATH}'\n${script}`, { mode: 0o755 });
  return join(dir, name);
}

/** A machine with no programs, whose release mirror is on loopback and serves `files`. */
async function bareMachine(files: Record<string, Buffer | string> = {}) {
  const mirror = createServer((request, response) => {
    const file = files[basename(request.url!)];
    response.writeHead(file === undefined ? 404 : 200).end(file);
  }).listen(0, '127.0.0.1');
  await once(mirror, 'listening');
  onTestFinished(() => mirror.close().closeAllConnections());
  const env = {
    PATH: scratchDir(),
    FRAYNET_NATS_SERVER_MIRROR: `http://127.0.0.1:${(mirror.address() as AddressInfo).port}`,
  };
  return { env, systemDirs: [scratchDir()], toolsDir: scratchDir() };
}

function release(): Record<string, Buffer | string> {
  const dir = scratchDir();
  writeProgram(join(dir, RELEASE_NAME), 'nats-server', 'echo released');
  execFileSync('tar', ['-czf', ARCHIVE, RELEASE_NAME], { cwd: dir });
  const archive = readFileSync(join(dir, ARCHIVE));
  const sum = createHash('sha256').update(archive).digest('hex');
  return { [ARCHIVE]: archive, SHA256SUMS: `${'0'.repeat(64)}  other.zip\n${sum}  ${ARCHIVE}\n` };
}

const outputOf = (program: string): string => execFileSync(program, { encoding: 'utf8' }).trim();

test('looks in the setting, then on PATH, in system folders and in the tools folder', async () => {
  const machine = await bareMachine();
  for (const dir of [machine.toolsDir, machine.systemDirs[0], machine.env.PATH]) {
    const program = writeProgram(dir, 'nats-server');
    expect(await provideNatsServer(machine)).toBe(program);
  }
  const own = writeProgram(scratchDir(), 'my-nats');
  expect(await provideNatsServer({ ...machine, env: { FRAYNET_NATS_SERVER: own } })).toBe(own);
  await expect(provideNatsServer({ ...machine, env: { FRAYNET_NATS_SERVER: `${own}x` } })).rejects.toThrow(
    'which is not a program',
  );
});

test("fetches lists of its own when apt's are empty", async () => {
  const machine = await bareMachine();
  writeProgram(
    machine.env.PATH,
    'apt-get',
    `case "$*" in
       *Dir::State::Lists*update) touch lists/fresh ;;
       *Dir::State::Lists*download*) test -e lists/fresh && touch nats-server_2.deb ;;
       *) exit 100 ;;
     esac`,
  );
  const packaged = writeProgram(scratchDir(), 'nats-server', 'echo packaged');
  writeProgram(machine.env.PATH, 'dpkg', `mkdir -p "$3/usr/sbin" && cp '${packaged}' "$3/usr/sbin"`);
  expect(outputOf(await provideNatsServer(machine))).toBe('packaged');
});

test('without apt it takes the release, also in several calls at once', async () => {
  const machine = await bareMachine(release());
  const programs = await Promise.all([provideNatsServer(machine), provideNatsServer(machine)]);
  expect(programs.map(outputOf)).toEqual(['released', 'released']);
  expect(readdirSync(machine.toolsDir)).toEqual(['nats-server']);
});

test('refuses a release that does not match its checksum', async () => {
  const machine = await bareMachine({ ...release(), [ARCHIVE]: 'something else' });
  await expect(provideNatsServer(machine)).rejects.toThrow('does not match its published checksum');
  expect(readdirSync(machine.toolsDir)).toEqual([]);
});

test('with no source left, says what to install', async () => {
  await expect(provideNatsServer(await bareMachine())).rejects.toThrow(/status 404.*Install version 2\.9 or later/);
});

test('another program comes from micromamba, or else as a release that is no archive', async () => {
  const binary = '#!/bin/sh\necho released';
  const machine = await bareMachine({
    tool: binary,
    sums: `${createHash('sha256').update(binary).digest('hex')} *tool`,
  });
  const release = { baseUrl: machine.env.FRAYNET_NATS_SERVER_MIRROR, file: 'v1/tool', sums: 'v1/sums' };
  const tool = { name: 'tool', advice: 'it', condaPackage: 'tool-package', release };
  expect(outputOf(await provideProgram(tool, machine))).toBe('released');

  const packaged = writeProgram(scratchDir(), 'tool', 'echo from conda');
  const create = `while [ "$1" != --prefix ]; do shift; done; mkdir -p "$2/bin" && cp '${packaged}' "$2/bin"`;
  writeProgram(machine.env.PATH, 'micromamba', create);
  expect(outputOf(await provideProgram(tool, { ...machine, toolsDir: scratchDir() }))).toBe('from conda');
});
