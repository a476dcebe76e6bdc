// Writes the report of the public API. With --check it changes nothing, and fails if that is stale.
// Help texts and comments are left out of the report, since they may change freely.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ACTION_ROWS, COMMANDS, Terminal } from '@fraynet/cli';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { Command } from 'commander';
import ts from 'typescript';
import { declarationsOf } from './declarations.ts';

const ROOT = packageRoot();
const read = (path: string): string => readFileSync(join(ROOT, path), 'utf8');

function section(title: string, language: string, lines: readonly string[]): string {
  if (lines.length === 0) throw new Error(`the report has found nothing for "${title}"`);
  return `## ${title}\n\n\`\`\`${language}\n${lines.join('\n')}\n\`\`\`\n`;
}

/** The entries are those of package.json, and their sources are in the `paths` of tsconfig.base.json. */
function librarySections(): string[] {
  const { name, exports } = JSON.parse(read('package.json')) as { name: string; exports: object };
  const { compilerOptions } = JSON.parse(read('tsconfig.base.json')) as { compilerOptions: object };
  const { options } = ts.parseJsonConfigFileContent({ compilerOptions, files: ['package.json'] }, ts.sys, ROOT);
  const subpaths = Object.keys(exports).filter((subpath) => !/\.json$|\*/.test(subpath));
  const entries = subpaths.map((subpath): [string, string] => {
    const entry = name + subpath.slice(1);
    const source = options.paths?.[entry]?.at(0);
    if (source === undefined) throw new Error(`${entry} is exported, but tsconfig.base.json has no path for it`);
    return [entry, join(ROOT, source)];
  });
  const declarations = declarationsOf(new Map(entries), options);
  return [
    ...Array.from(declarations.exports, ([entry, names]) => section(`Exports of ${entry}`, 'text', names)),
    section('Declarations', 'ts', [declarations.texts.join('\n\n')]),
  ];
}

function commandSection(): string {
  const program = new Command();
  for (const install of COMMANDS) install(program, new Terminal(process.stdout, process.stderr));
  const commands = program.commands.map((command) => {
    const flags = command.options.map(({ flags, description }) => {
      return `  ${flags}${/ \(default: .*\)$/.exec(description)?.[0] ?? ''}`;
    });
    return [`fraynet ${command.name()} ${command.usage()}`, ...flags.sort()].join('\n');
  });
  const actions = ACTION_ROWS.map(([usage]) => `fraynet ctl ${usage.trim()}`);
  return section('Commands', 'text', [...commands, ...actions].sort());
}

/** The viewer's routes are left out, as only its own page calls them. */
function routeSection(): string {
  const services = readdirSync(join(ROOT, 'services')).flatMap((service) =>
    readdirSync(join(ROOT, 'services', service, 'src'), { recursive: true, encoding: 'utf8' })
      .filter((file) => /(?<!\.test)\.ts$/.test(file))
      .map((file) => read(`services/${service}/src/${file}`)),
  );
  const probes = read('packages/rpc/src/http-listener.ts').matchAll(/case '(\/.*)':/g);
  const calls = services.join('').matchAll(/\bpath: '(\/.*)'/g);
  const routes = [
    ...Array.from(probes, ([, path]) => `GET ${path}`),
    ...Array.from(calls, ([, path]) => `POST ${path}`),
  ];
  return section('HTTP routes', 'text', routes.sort());
}

const FILE = 'packages/api/api-report.md';
const TITLE = '# The public API\n\n`npm run api` writes this file, and CI compares it with the code.\n';

const path = join(ROOT, FILE);
const report = [TITLE, ...librarySections(), commandSection(), routeSection()].join('\n');
if (!process.argv.includes('--check')) {
  writeFileSync(path, report);
} else if (readFileSync(path, 'utf8') !== report) {
  spawnSync('diff', ['-u', path, '-'], { input: report, stdio: ['pipe', 'inherit', 'inherit'] });
  console.error(`the public API differs from ${FILE}; if the change is meant and breaks no game, run \`npm run api\``);
  process.exitCode = 1;
}
