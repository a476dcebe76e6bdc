// `npm run docs`: writes the tables of docs/reference that come from the code. Each stands between the two comments
// `<!-- generated: NAME -->` and `<!-- end -->` in its page. With --check, it only reports the pages that are stale.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { COMMANDS, Terminal } from '@fraynet/cli';
import { LIVE_SETTINGS } from '@fraynet/cluster/adapters';
import { METRICS } from '@fraynet/telemetry';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { Command } from 'commander';
import { format, resolveConfig } from 'prettier';
import { parse } from 'yaml';

/** The first row is the heading. */
type Table = string[][];

interface Constant {
  readonly name: string;
  readonly expression: string;
  /** The folders and the file's name, from the package's name on. */
  readonly path: string;
}

const ROOT = packageRoot();
const UNITS = { KiB: 2 ** 10, MiB: 2 ** 20, GiB: 2 ** 30, MB: 1e6, km: 1000, second: 1000 };

const code = (text: string): string => `\`${text}\``;
const number = (value: number): string => value.toLocaleString('en-US');

function flagTable(): Table {
  const program = new Command();
  for (const install of COMMANDS) install(program, new Terminal(process.stdout, process.stderr));
  const uses = program.commands.flatMap((command) =>
    command.options.flatMap(({ flags, description, hidden }) =>
      hidden ? [] : { flags, description, command: command.name() },
    ),
  );
  const rows = uses.map(({ flags, description }) => {
    const [, meaning = description, usual = ''] = /^(.*) \(default: (.*)\)$/.exec(description) ?? [];
    const takers = uses.filter((use) => use.flags === flags && use.description === description);
    const commands = takers.length === COMMANDS.length ? 'all' : takers.map(({ command }) => command).join(', ');
    return [
      code(flags.replace(/[<>]/g, '')),
      commands.replace('gateway, zone, aoi, lobby', 'services'),
      usual,
      meaning,
    ];
  });
  const distinct = new Map(rows.map((row) => [row.join(' '), row]));
  return [['Flag', 'Commands', 'Default', 'Meaning'], ...[...distinct].sort().map(([, row]) => row)];
}

/** The policy's thresholds are the live settings that have a default. */
function liveSettingTables(): Record<string, Table> {
  const policy = [['Name', 'Default', 'Range', 'Meaning']];
  const others = [['Name', 'Range', 'Meaning']];
  for (const [name, setting] of Object.entries(LIVE_SETTINGS)) {
    const range =
      'choices' in setting ? setting.choices.map(code).join(', ') : `${number(setting.min)} to ${number(setting.max)}`;
    if ('default' in setting) policy.push([code(name), number(setting.default), range, setting.help]);
    else others.push([code(name), range, setting.help]);
  }
  return { policy, 'live-settings': others };
}

function metricTable(): Table {
  const rows = METRICS.map(({ name, labels, type, from, help }) => {
    const own = labels.filter((label) => label !== 'service');
    return [code(own.length > 0 ? `${name}{${own.join(',')}}` : name), type, from, help];
  });
  return [['Metric', 'Type', 'From', 'Is'], ...rows];
}

/** Most limits are private to their files, so the constants are read from the source's text. */
function readConstants(): Constant[] {
  const packages = ['packages', 'services', 'tools'].flatMap((parent) =>
    readdirSync(join(ROOT, parent)).map((name) => ({ name, source: join(ROOT, parent, name, 'src') })),
  );
  return packages.flatMap(({ name, source }) =>
    readdirSync(source, { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.ts') && !/\.test\.ts$|\btesting\//.test(file))
      .flatMap((file) => {
        const text = readFileSync(join(source, file), 'utf8');
        const found = text.matchAll(/^(?:export )?const ([A-Z][A-Z_\d]+)(?:: \w+)? = ([^;]*);/gm);
        return Array.from(found, ([, constant, expression]) => ({
          name: constant,
          expression,
          path: `${name}/${file}`,
        }));
      }),
  );
}

/** Replaces each constant in an expression by its definition. A scope is a package, and perhaps a word of a path. */
function expand(expression: string, scope: string, constants: readonly Constant[], file?: string): string {
  const [packageName, word = ''] = scope.split('/');
  return expression.replace(/\b[A-Z][A-Z_\d]{2,}\b/g, (name) => {
    const inPackage = constants.filter((one) => one.name === name && one.path.startsWith(`${packageName}/`));
    const inFile = inPackage.filter(({ path }) => path === file);
    const found = inFile.length > 0 ? inFile : inPackage.filter(({ path }) => path.includes(word));
    if (found.length !== 1)
      throw new Error(`limits.yaml needs one constant ${name} in ${scope}, and there are ${found.length}`);
    return `(${expand(found[0].expression, packageName, constants, found[0].path)})`;
  });
}

function limitTables(): Record<string, Table> {
  const constants = readConstants();
  const withNumbers = (cell: string): string =>
    cell.replace(/\{([\w/-]+): (.*?)\}/g, (_, scope: string, expression: string) => {
      const value = Number(runInNewContext(expand(expression, scope, constants), { ...UNITS }));
      if (!Number.isFinite(value)) throw new Error(`in limits.yaml, ${expression} is ${value}`);
      return number(value);
    });
  const texts = parse(readFileSync(new URL('limits.yaml', import.meta.url), 'utf8')) as Record<string, string>;
  const tables = Object.entries(texts).map(([name, text]): [string, Table] => {
    const lines = text.trim().split('\n');
    return [`limits-${name}`, lines.map((line) => line.split(' | ').map(withNumbers))];
  });
  return Object.fromEntries(tables);
}

function markdownOf([heading, ...rows]: Table): string {
  const lineOf = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [heading, heading.map(() => '--'), ...rows].map(lineOf).join('\n');
}

const unplaced = new Map(
  Object.entries({ flags: flagTable(), metrics: metricTable(), ...liveSettingTables(), ...limitTables() }),
);

for (const page of readdirSync(join(ROOT, 'docs/reference'))) {
  const filepath = join(ROOT, 'docs/reference', page);
  const before = readFileSync(filepath, 'utf8');
  const filled = before.replace(/(<!-- generated: (\S+) -->).*?(<!-- end -->)/gs, (_, start, name: string, end) => {
    const table = unplaced.get(name);
    if (!table) throw new Error(`${page} asks for the table ${name}, which is unknown or stands elsewhere`);
    unplaced.delete(name);
    return `${start}\n\n${markdownOf(table)}\n\n${end}`;
  });
  if (filled === before) continue;
  const after = await format(filled, { ...(await resolveConfig(filepath)), filepath });
  if (after === before) continue;
  if (process.argv.includes('--check')) throw new Error(`docs/reference/${page} is stale; run npm run docs`);
  writeFileSync(filepath, after);
}
if (unplaced.size > 0) throw new Error(`no page has a place for the tables ${[...unplaced.keys()].join(', ')}`);
