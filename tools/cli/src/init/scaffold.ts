import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, existsSync, lstatSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { decodeText } from '@fraynet/text';
import { readManifest, type Manifest } from './manifest.ts';
import { ownSource } from './own-source.ts';

const SCRIPTS = {
  start: 'fraynet dev --game src/server.ts --watch',
  test: 'tsc && tsx --test src/*.test.ts',
};
const TOOLS = ['@types/node', 'tsx', 'typescript'];
/** npm leaves a .gitignore out of a package, so the template cannot hold it. */
const IGNORED = ['node_modules/', '.fraynet/', '*.key'];
/** What `npm init` writes for a project with no tests. */
const NO_TEST = 'no test specified';

/** Copies the template into `dir`, or throws before it has written anything. */
export function scaffold(dir: string): void {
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

function ignore(path: string): void {
  const text = existsSync(path) ? decodeText(readFileSync(path)) : '';
  const missing = IGNORED.filter((line) => !text.split('\n').includes(line));
  appendFileSync(path, (/[^\n]$/.test(text) ? '\n' : '') + missing.map((line) => `${line}\n`).join(''));
}
