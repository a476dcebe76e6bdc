// `fraynet init`: copies the template, and writes a package.json that depends on the Fraynet that is running.
import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, existsSync, lstatSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { isRecord } from '@fraynet/schema';
import { errorMessage } from '@fraynet/telemetry';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { checkDecoded, decodeText, shellWords } from '@fraynet/text';
import { defineCommand } from './command.ts';

const SCRIPTS = {
  start: 'fraynet dev --game src/server.ts --watch',
  test: 'tsc && tsx --test src/*.test.ts',
};
const TOOLS = ['@types/node', 'tsx', 'typescript'];
/** npm leaves a .gitignore out of a package, so the template cannot hold it. */
const IGNORED = ['node_modules/', '.fraynet/', '*.key'];
/** What `npm init` writes for a project with no tests. */
const NO_TEST = 'no test specified';

type Table = Partial<Record<string, string>>;

/** A package.json, or the lock file in node_modules. */
interface Manifest {
  readonly name?: string;
  readonly version?: string;
  readonly scripts?: Table;
  readonly dependencies?: Table;
  readonly devDependencies?: Table;
  readonly packages?: Partial<Record<string, { readonly resolved?: string }>>;
}

export const init = defineCommand({
  name: 'init',
  summary: 'write a small working game',
  details:
    'Writes a game with a server, a browser client, bots and tests, which depends on this copy of Fraynet. ' +
    'It adds to a package.json and a .gitignore that are there, and overwrites nothing.',
  examples: ['my-game', '.'],
  argument: ['[DIR]', 'the folder, which is made if need be (default: this one)'],
  settings: [],
  run({ args, terminal }) {
    const dir = resolve(args.at(0) ?? '.');
    scaffold(dir);
    const way = relative('.', dir);
    const steps = [...(way === '' ? [] : [`cd ${shellWords([way])}`]), 'npm install', 'npm start'];
    terminal.print(`Wrote a game to ${dir}. To play it, run:\n${steps.map((step) => `  ${step}\n`).join('')}`);
  },
});

/** Copies the template into `dir`, or throws before it has written anything. */
function scaffold(dir: string): void {
  const root = packageRoot();
  const template = join(root, 'template');
  const isThere = (name: string): boolean => lstatSync(join(dir, name), { throwIfNoEntry: false }) !== undefined;
  for (const folder of [dir, join(dir, 'src')])
    if (existsSync(folder) && !existsSync(`${folder}/.`))
      throw new Error(`${folder} is a file, where a folder must go`);

  const files = ['tsconfig.json', ...readdirSync(join(template, 'src')).map((name) => join('src', name))];
  const manifest = readManifest(join(dir, 'package.json'));
  const scripts = Object.keys(SCRIPTS).filter((name) => manifest.scripts?.[name]?.includes(NO_TEST) === false);
  const taken = [...files.filter(isThere), ...scripts.map((name) => `the script "${name}" in package.json`)];
  if (taken.length > 0)
    throw new Error(`${dir} already has ${taken.join(', ')}; nothing was written, so name another folder`);

  // A checkout builds its type declarations only when asked.
  execFileSync(process.execPath, [join(root, 'scripts/prepare.mjs')], { stdio: 'inherit' });
  for (const name of isThere('README.md') ? files : [...files, 'README.md'])
    cpSync(join(template, name), join(dir, name));
  writeFileSync(join(dir, 'package.json'), `${JSON.stringify(gameManifest(manifest, root, dir), null, 2)}\n`);
  ignore(join(dir, '.gitignore'));
}

function gameManifest(given: Manifest, root: string, dir: string): object {
  const own = readManifest(join(root, 'package.json'));
  const versions = { ...own.dependencies, ...own.devDependencies };
  const declared = { ...given.dependencies, ...given.devDependencies };
  const tools = TOOLS.filter((name) => !(name in declared)).map((name) => [name, versions[name]] as const);
  return {
    name: packageName(dir),
    private: true,
    ...given,
    type: 'module',
    scripts: { ...given.scripts, ...SCRIPTS },
    dependencies: { ...given.dependencies, ...('fraynet' in declared ? {} : { fraynet: ownSource(root, dir) }) },
    devDependencies: { ...given.devDependencies, ...Object.fromEntries(tools) },
  };
}

/** npm takes only lower-case ASCII, and refuses a package that depends on its own name. */
function packageName(dir: string): string {
  const plain = basename(dir).normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
  const name = plain.match(/[a-z0-9]+/g)?.join('-') ?? 'game';
  return name === 'fraynet' ? 'fraynet-game' : name;
}

/** Adds the lines that a .gitignore lacks. */
export function ignore(path: string): void {
  const bytes = existsSync(path) ? readFileSync(path) : Buffer.of();
  const text = decodeText(bytes);
  // PowerShell writes UTF-16. Git cannot read that, and would let the key be committed.
  if (bytes.includes(0)) writeFileSync(path, text);
  const missing = IGNORED.filter((line) => !text.split('\n').includes(line));
  appendFileSync(path, (/[^\n]$/.test(text) ? '\n' : '') + missing.map((line) => `${line}\n`).join(''));
}

/**
 * What a package.json in `dir` must say to get the Fraynet at `root`. Where its origin is unknown or gone, that is a
 * link to `root`: a bare version might fetch a stranger's package of the same name.
 */
export function ownSource(root: string, dir: string): string {
  const link = fileSource(root, dir);
  if (basename(dirname(root)) !== 'node_modules') return link;
  const host = dirname(dirname(root));
  const { dependencies, devDependencies } = readManifest(join(host, 'package.json'));
  const asked = dependencies?.fraynet ?? devDependencies?.fraynet;
  const { packages } = readManifest(join(host, 'node_modules/.package-lock.json'));
  const resolved = packages?.['node_modules/fraynet']?.resolved;

  // It names the commit, where `asked` may name a branch that moves.
  if (resolved?.startsWith('git')) return resolved;
  const source = asked ?? resolved;
  if (source === undefined) return link;
  if (source.startsWith('file:')) {
    const path = resolve(host, source.slice('file:'.length));
    return existsSync(path) ? fileSource(path, dir) : link;
  }
  return /[:/]/.test(source) ? source : (readManifest(join(root, 'package.json')).version ?? source);
}

/** A file inside the game's folder moves with it. */
function fileSource(path: string, dir: string): string {
  return `file:${(path.startsWith(dir + sep) ? relative(dir, path) : path).replaceAll(sep, '/')}`;
}

/** Empty if there is no such file. */
function readManifest(path: string): Manifest {
  if (!existsSync(path)) return {};
  try {
    const manifest: unknown = JSON.parse(checkDecoded(decodeText(readFileSync(path))));
    if (isRecord(manifest)) return manifest;
    throw new Error('it is not a JSON object');
  } catch (error) {
    throw new Error(`cannot read ${path}: ${errorMessage(error)}`, { cause: error });
  }
}
