// The paths as a user gets them: bundled into dist/ of a package of their own, and run in a process of their own.
import { execFileSync, spawnSync, type SpawnSyncReturns } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { buildSync } from 'esbuild';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { addonFile } from './native-path.ts';

const NATIVE_DIR = 'packages/udp/native';
const BUILD_SCRIPT = 'scripts/build-addon.mjs';
const PRELUDE = `
  import { PacketBatch, parseAddress } from '@fraynet/transport';
  import { Counters } from '@fraynet/telemetry';
  import { loadUdpPath } from './index.ts';
  const [counters, warnings, local] = [new Counters(), [], parseAddress('127.0.0.1:0')];
  const options = { counters, log: { warn: (_, message) => warnings.push(message) }, receiveBufferBytes: 65536 };
  const report = (value) => console.log(JSON.stringify(value));`;

let root: string;

beforeEach(() => {
  root = realpathSync(mkdtempSync(join(tmpdir(), 'fraynet-udp-')));
  cpSync(join(packageRoot(), BUILD_SCRIPT), join(root, BUILD_SCRIPT));
  cpSync(join(packageRoot(), NATIVE_DIR), join(root, NATIVE_DIR), {
    recursive: true,
    filter: (source) => source !== dirname(addonFile(packageRoot())),
  });
});

afterEach(() => {
  rmSync(root, { recursive: true });
});

function installAddon(): void {
  cpSync(addonFile(packageRoot()), addonFile(root));
}

function installDamagedAddon(): void {
  mkdirSync(dirname(addonFile(root)));
  writeFileSync(addonFile(root), 'not a library');
}

/** Returns what the program reports. `setUp` is shell code that runs first. */
function run(program: string, setUp = ':'): unknown {
  const outfile = join(root, 'dist/main.mjs');
  const stdin = { contents: PRELUDE + program, resolveDir: import.meta.dirname };
  buildSync({ stdin, outfile, bundle: true, platform: 'node', format: 'esm' });
  const shell = ['-c', `${setUp}; exec "$0" "$1"`, process.execPath, outfile];
  return JSON.parse(execFileSync('sh', shell, { cwd: root, encoding: 'utf8' }));
}

function runBuildScript(args: string[], env: NodeJS.ProcessEnv = {}): SpawnSyncReturns<string> {
  const script = join(root, BUILD_SCRIPT);
  return spawnSync(process.execPath, [script, ...args], { env: { ...process.env, ...env }, encoding: 'utf8' });
}

describe('loadUdpPath', () => {
  const program = `
    report(['auto', 'native', 'dgram'].map((preference) => {
      try { return loadUdpPath(preference) } catch (error) { return error.message }
    }));`;

  it('finds the addon from the bundle', () => {
    installAddon();
    expect(run(program)).toEqual([{ name: 'native' }, { name: 'native' }, { name: 'dgram' }]);
  });

  it('says how to build a missing addon, and falls back only when it may', () => {
    const reason = `the UDP addon is not built; build it with: node ${join(root, BUILD_SCRIPT)}`;
    expect(run(program)).toEqual([{ name: 'dgram', fallbackReason: reason }, reason, { name: 'dgram' }]);
  });

  it('says why a damaged addon does not load', () => {
    installDamagedAddon();
    const reason: unknown = expect.stringMatching(/does not load \(.*udp\.node.*\); build it with: node /);
    expect(run(program)).toEqual([{ name: 'dgram', fallbackReason: reason }, reason, { name: 'dgram' }]);
  });
});

it.each(['native', 'dgram'])('names the limit on open files when the %s path reaches it', (name) => {
  installAddon();
  const program = `
    const sockets = loadUdpPath('${name}').sockets(options);
    try { for (;;) await sockets.bind(local) } catch (error) { await sockets.close(); report(error.message) }`;
  expect(run(program, 'ulimit -n 64')).toContain('UDP 127.0.0.1:0: too many open files; raise the limit');
});

/** A program that sends itself datagrams of these lengths, twice over. It goes on with their lengths in `received`. */
function echoTwice(lengths: number[]): string {
  return `
    const sockets = loadUdpPath('native').sockets(options);
    const { socket, address } = await sockets.bind(local);
    const batch = new PacketBatch(${lengths.length});
    for (const length of [${lengths.join()}]) {
      const row = batch.add(socket);
      batch.setAddress(row, address);
      batch.setLength(row, length);
    }
    sockets.send(batch);
    sockets.send(batch);
    const received = [];
    while (counters.drops.size === 0 && received.length < 2 * batch.count) {
      sockets.drain((got) => { for (let row = 0; row < got.count; row++) received.push(got.length(row)) });
    }`;
}

it.each([
  { refusal: 'EIO', by: 'the device', gaveUp: true },
  { refusal: 'ENOPROTOOPT', by: 'an old kernel', gaveUp: true },
  { refusal: 'EMSGSIZE', by: "a route's MTU", gaveUp: false },
  { refusal: 'EINVAL', by: "a route's MTU on an older kernel", gaveUp: false },
])('loses nothing when GSO is refused by $by', ({ refusal, gaveUp }) => {
  installAddon();
  const fixture = join(NATIVE_DIR, 'fixtures/refuse-gso.c');
  execFileSync('cc', ['-shared', '-fPIC', '-D_GNU_SOURCE', `-DREFUSAL=${refusal}`, fixture, '-o', 'refuse.so'], {
    cwd: root,
  });
  const lengths = [10, 500, 500, 400, 600, 600, 700];
  const program = `${echoTwice(lengths)}
    report({ received, warnings, byGso: counters.total('udp_gso_datagrams') });`;
  expect(run(program, 'export LD_PRELOAD="$LD_PRELOAD ./refuse.so"')).toEqual({
    received: [...lengths, ...lengths],
    warnings: gaveUp ? [expect.stringContaining('refuses UDP GSO')] : [],
    byGso: 0,
  });
});

it('has the kernel fragment the datagrams that are too long for their route', () => {
  installAddon();
  const fixture = join(NATIVE_DIR, 'fixtures/narrow-loopback.c');
  execFileSync('cc', ['-shared', '-fPIC', '-D_GNU_SOURCE', '-DMTU=600', fixture, '-o', 'narrow.so'], { cwd: root });
  const lengths = [10, 1000, 1000, 900, 20];
  const program = `${echoTwice(lengths)}
    report(received);`;
  // Only the first of them that are refused go out of turn.
  expect(run(program, 'export LD_PRELOAD="$LD_PRELOAD ./narrow.so"')).toEqual([10, 20, 1000, 1000, 900, ...lengths]);
});

it.each(['SYS_io_uring_setup', 'SYS_io_uring_enter'])('serves many sockets where %s is refused', (call) => {
  installAddon();
  const fixture = join(NATIVE_DIR, 'fixtures/refuse-ring.c');
  execFileSync('cc', ['-shared', '-fPIC', '-D_GNU_SOURCE', `-DREFUSED=${call}`, fixture, '-o', 'refuse.so', '-ldl'], {
    cwd: root,
  });
  const program = `
    const sockets = loadUdpPath('native').sockets(options);
    const batch = new PacketBatch(8);
    while (batch.count < batch.capacity) {
      const { socket, address } = await sockets.bind(local);
      batch.setAddress(batch.add(socket), address);
      batch.setLength(socket, 10 + socket);
    }
    sockets.send(batch);
    sockets.send(batch);
    const received = [];
    while (counters.drops.size === 0 && received.length < 2 * batch.count) {
      sockets.drain((got) => { for (let row = 0; row < got.count; row++) received.push(got.length(row) - got.socket(row)) });
    }
    report(received);`;
  expect(run(program, 'export LD_PRELOAD="$LD_PRELOAD ./refuse.so"')).toEqual(Array<number>(16).fill(10));
});

describe('the build script', () => {
  const noCompiler = (): NodeJS.ProcessEnv => ({ CC: join(root, 'no-such-compiler') });

  it('replaces an addon that does not load, with no warning from the compiler', () => {
    installDamagedAddon();
    expect(runBuildScript(['--required'])).toMatchObject({ status: 0, stderr: `fraynet: built ${addonFile(root)}\n` });
    expect(run("report(loadUdpPath('auto'))")).toEqual({ name: 'native' });
  });

  it('needs no compiler until a source is newer than the addon', () => {
    installAddon();
    expect(runBuildScript(['--required'], noCompiler())).toMatchObject({ status: 0, stderr: '' });
    const later = new Date(statSync(addonFile(root)).mtimeMs + 1000);
    utimesSync(join(root, NATIVE_DIR, 'udp.h'), later, later);
    expect(runBuildScript(['--required'], noCompiler()).status).toBe(1);
  });

  it('says what to install, and succeeds unless the addon is required', () => {
    const { status, stderr } = runBuildScript([], noCompiler());
    expect(stderr).toContain('install a C compiler');
    expect(status).toBe(0);
  });
});
