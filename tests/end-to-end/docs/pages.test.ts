// The pages themselves: their generated tables are current, and all that they point to exists.
import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { expect, test } from 'vitest';

const ROOT = packageRoot();
const DOCS = readdirSync(join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' }).map((name) => `docs/${name}`);
const PAGES = ['README.md', 'CHANGELOG.md', 'template/README.md', ...DOCS.filter((name) => name.endsWith('.md'))];

const output = async (program: string, ...args: string[]) =>
  (await promisify(execFile)(program, args, { cwd: ROOT })).stdout;

const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');
const proseOf = (page: string) => read(page).replace(/^ *```.*?^ *```/gms, '');

/** As GitHub makes them from headings. */
function anchorsOf(page: string): string[] {
  const headings = Array.from(proseOf(page).matchAll(/^#+ (.*)/gm), ([, heading]) => heading.toLowerCase());
  return headings.map((heading) => heading.replace(/[^\w -]/g, '').replaceAll(' ', '-'));
}

const LINKS = PAGES.flatMap((page) =>
  Array.from(proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g), ([text, path, anchor]) => ({
    name: `${page}: ${text}`,
    target: path === '' ? page : join(dirname(page), path),
    anchor,
  })),
);

test('the generated tables are those of the code', async () => {
  await output('npm', 'run', '--silent', 'docs', '--', '--check');
});

test('every link leads to a file, and to a heading in it', () => {
  const dead = LINKS.filter(
    ({ target, anchor }) => !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  expect(LINKS.length).toBeGreaterThan(200);
  expect(dead.map(({ name }) => name)).toEqual([]);
});

test('every page and picture is linked to', () => {
  const targets = new Set(LINKS.map(({ target }) => target));
  expect(DOCS.filter((name) => name.includes('.') && !targets.has(name))).toEqual([]);
});

test('the package has every page, and all that the pages link to', async () => {
  const [{ files }] = JSON.parse(await output('npm', 'pack', '--dry-run', '--json', '--ignore-scripts'));
  const packed = new Set(files.map(({ path }) => path));
  expect(PAGES.filter((page) => !packed.has(page))).toEqual([]);
  expect(LINKS.filter(({ target }) => !packed.has(target)).map(({ name }) => name)).toEqual([]);
});

test('every path of the repository that a page names exists', () => {
  const pattern =
    /(?<=[` ])(?:packages|services|tools|tests|proto|scripts|infra|examples|template|docs)\/[\w./-]*[\w/](?=[` \n])/g;
  const named = PAGES.flatMap((page) => read(page).match(pattern) ?? []);
  expect(named.length).toBeGreaterThan(50);
  expect(named.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
});

test("the methods on an input's way are in the files that the contributors' page gives", () => {
  const rows = [...read('docs/contributing.md').matchAll(/\| `(\S+\.ts)` +\| ((?:`[#\w]+`(?:, )?)+) +\|$/gm)];
  const missing = rows.flatMap(([, path, methods]) =>
    methods.match(/[#\w]+/g).flatMap((method) => (read(path).includes(`${method}(`) ? [] : `${method} in ${path}`)),
  );
  expect(rows.length).toBeGreaterThan(8);
  expect(missing).toEqual([]);
});

test('every page that the code mentions exists', async () => {
  const mentions = await output('git', 'grep', '--untracked', '-hoIE', '(^|[^/A-Za-z])docs/[A-Za-z0-9/-]+\\.md');
  const pages = new Set(mentions.match(/docs\/\S+/g));
  expect([...pages].filter((page) => !DOCS.includes(page))).toEqual([]);
});
