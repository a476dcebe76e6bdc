// Runs tests with the UDP addon under AddressSanitizer and UBSan. Arguments go to Vitest, in place of the addon's tests.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import process from 'node:process';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const ADDON_TESTS = ['packages/udp/src', 'tests/fuzz/datagrams.test.ts'];

/**
 * Node is not built with AddressSanitizer, so its runtime must be loaded ahead of Node's own allocator. That also
 * puts guards round the buffers that JavaScript hands to the addon.
 * @returns {string}
 */
function findRuntime() {
  const [compiler = 'cc'] = process.env.CC?.match(/\S+/g) ?? [];
  const file = spawnSync(compiler, ['-print-file-name=libasan.so'], { encoding: 'utf8' }).stdout?.trim() ?? '';
  if (isAbsolute(file) && existsSync(file)) return file;
  process.stderr.write(
    `fraynet: ${compiler} has no libasan.so; on Linux with glibc, install GCC and its sanitizers ` +
      '(Debian: gcc, Fedora: gcc libasan libubsan), or set CC\n',
  );
  process.exit(1);
}

const runtime = findRuntime();
// Reports go to files, so that one from a child process fails the run even if its test expects that child to fail.
const reportDir = mkdtempSync(join(tmpdir(), 'fraynet-sanitized-'));
const logPath = `log_path="${join(reportDir, 'report')}"`;
const env = {
  ...process.env,
  FRAYNET_SANITIZED: '1',
  LD_PRELOAD: runtime,
  // Node leaves memory to the system when it exits, and every such block would be reported as a leak.
  ASAN_OPTIONS: `${logPath}:detect_leaks=0:detect_stack_use_after_return=1`,
  UBSAN_OPTIONS: `${logPath}:print_stacktrace=1`,
};

/** @type {(script: string, args: string[]) => boolean} */
const passes = (script, args) =>
  spawnSync(process.execPath, [script, ...args], { cwd: ROOT, env, stdio: 'inherit' }).status === 0;

const tests = process.argv.length > 2 ? process.argv.slice(2) : ADDON_TESTS;
const hasPassed =
  passes('scripts/build-addon.mjs', ['--required']) && passes('node_modules/vitest/vitest.mjs', ['run', ...tests]);
const reports = readdirSync(reportDir).map((name) => readFileSync(join(reportDir, name), 'utf8'));
rmSync(reportDir, { recursive: true });
for (const report of reports) process.stderr.write(report);
process.exitCode = hasPassed && reports.length === 0 ? 0 : 1;
