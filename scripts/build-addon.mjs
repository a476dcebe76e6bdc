// Builds the UDP addon unless it is up to date. A failure is only a notice, since node:dgram can stand in; with
// --required it is an error. The compiler is called directly: node-gyp would add Python, make and a download.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import process from 'node:process';
import { fileURLToPath } from 'node:url';

const SCRIPT = fileURLToPath(import.meta.url);
const SOURCE_DIR = join(dirname(SCRIPT), '../packages/udp/native');
// The build for `npm run test:sanitized` has a name of its own, so that no server loads it by accident.
const IS_SANITIZED = process.env.FRAYNET_SANITIZED === '1';
const OUTPUT = join(SOURCE_DIR, IS_SANITIZED ? 'build/sanitized-udp.node' : 'build/udp.node');

const FLAGS = [
  ...['-std=c11', '-D_GNU_SOURCE', '-O2', '-Wall', '-Wextra', '-fstack-protector-strong'],
  ...['-shared', '-fPIC', '-fvisibility=hidden'],
  // A symbol that this Node lacks then fails the load, and not the first packet.
  '-Wl,-z,now',
  ...(IS_SANITIZED
    ? ['-O1', '-g', '-fsanitize=address,undefined,float-cast-overflow', '-fno-sanitize-recover=all']
    : []),
];

/** @type {(extension: RegExp) => string[]} */
const sources = (extension) =>
  readdirSync(SOURCE_DIR)
    .filter((name) => extension.test(name))
    .map((name) => join(SOURCE_DIR, name));

/** @type {(variable: string | undefined) => string[]} */
const words = (variable) => variable?.match(/\S+/g) ?? [];

/**
 * Loads the addon in a child, since a damaged file can crash the process that loads it.
 * @param {string} file
 * @returns {string | undefined} why it does not load
 */
function loadFailure(file) {
  const probe = 'try { require(process.argv[1]) } catch (error) { console.error(error.message); process.exit(1) }';
  const child = spawnSync(process.execPath, ['-e', probe, file], { encoding: 'utf8' });
  return child.status === 0 ? undefined : child.stderr?.trim() || `the loader ended with ${child.signal}`;
}

/** @returns {boolean} */
function isUpToDate() {
  if (!existsSync(OUTPUT)) return false;
  const builtMs = statSync(OUTPUT).mtimeMs;
  const edited = [SCRIPT, ...sources(/\.[ch]$/)].some((file) => statSync(file).mtimeMs > builtMs);
  return !edited && loadFailure(OUTPUT) === undefined;
}

/** @returns {string} */
function findHeaders() {
  const prefixes = [
    process.env.npm_config_nodedir,
    dirname(dirname(process.execPath)),
    join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'node-gyp', process.versions.node),
  ];
  const candidates = prefixes.flatMap((prefix) => (prefix ? [join(prefix, 'include/node')] : []));
  const found = candidates.find((directory) => existsSync(join(directory, 'node_api.h')));
  if (found) return found;
  throw new Error(
    `Node's headers are not in ${candidates.join(' or ')}; install them (Debian: libnode-dev, Alpine: nodejs-dev, ` +
      'Fedora: nodejs-devel, anywhere: npx node-gyp install)',
  );
}

/** @returns {void} */
function build() {
  if (process.platform !== 'linux') {
    throw new Error(`it needs Linux, and this is ${process.platform}; use a Linux container or virtual machine`);
  }
  if (isUpToDate()) return;

  const [compiler = 'cc', ...compilerFlags] = words(process.env.CC);
  const flags = [...compilerFlags, ...FLAGS, ...words(process.env.CFLAGS), '-isystem', findHeaders()];
  // Renamed into place, so that a running server or a second build never sees half a file.
  const draft = join(dirname(OUTPUT), `draft-${process.pid}.node`);
  mkdirSync(dirname(OUTPUT), { recursive: true });
  try {
    const result = spawnSync(compiler, [...flags, ...sources(/\.c$/), '-o', draft], { stdio: ['ignore', 2, 2] });
    if (result.status !== 0) {
      throw new Error(
        `${compiler} ${result.error ? 'could not be run' : 'failed'}; install a C compiler and the C library's ` +
          'headers (Debian: gcc libc6-dev, Alpine: build-base, Fedora: gcc), or set CC',
      );
    }
    const failure = loadFailure(draft);
    if (failure !== undefined) throw new Error(`it compiles but does not load: ${failure}`);
    renameSync(draft, OUTPUT);
  } finally {
    rmSync(draft, { force: true });
  }
  process.stderr.write(`fraynet: built ${OUTPUT}\n`);
}

try {
  build();
} catch (error) {
  process.stderr.write(`fraynet: the UDP addon was not built: ${error instanceof Error ? error.message : error}\n`);
  if (process.argv.includes('--required')) process.exitCode = 1;
  else process.stderr.write(`fraynet: the slower node:dgram path will be used; to try again: node ${SCRIPT}\n`);
}
