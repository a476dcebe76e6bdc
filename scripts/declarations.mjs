// Bundles the public entries' types into dist/types/. They share chunks, since a game's type carries unique symbols.
import { readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';
import ts from 'typescript';

const ROOT = dirname(import.meta.dirname);
const TYPES = join(ROOT, 'dist/types');
const ONLY_DECLARATIONS = {
  noEmit: false,
  allowJs: false,
  checkJs: false,
  noCheck: true,
  declaration: true,
  emitDeclarationOnly: true,
};

/** @type {(file: string) => { exports?: Record<string, string>, compilerOptions: { paths: Record<string, string[]> } }} */
const readJson = (file) => JSON.parse(readFileSync(resolve(ROOT, file), 'utf8'));

/** @type {(source: string) => string} */
const declarationOf = (source) => source.replace(/\.ts$/, '.d.ts');

const { compilerOptions } = readJson('tsconfig.base.json');
const entries = Object.entries(compilerOptions.paths).map(([name, [file]]) => ({ name, file: join(ROOT, file) }));
const sources = workspaceSources();
// tsc emits nothing for what it reaches through node_modules.
const paths = Object.fromEntries([...sources].map(([name, file]) => [name, [file]]));
const own = { paths, rootDir: ROOT, typeRoots: [join(ROOT, 'node_modules/@types')] };
const { options } = ts.convertCompilerOptionsFromJson({ ...compilerOptions, ...ONLY_DECLARATIONS, ...own }, ROOT);
const program = ts.createProgram(
  entries.map(({ file }) => file),
  options,
);

/** @type {import('rollup').Plugin} */
const emitOnDemand = {
  name: 'emit',
  resolveId(id, importer) {
    if (importer === undefined) return id;
    const isRelative = /^\..*\.ts$/.test(id);
    const source = isRelative ? resolve(dirname(importer), id) : sources.get(id);
    // Third parties stay outside, as does generated code, which no public type needs.
    return source === undefined ? false : declarationOf(source);
  },
  load(id) {
    let code = '';
    const source = program.getSourceFile(id.replace(/\.d\.ts$/, '.ts'));
    const { diagnostics } = program.emit(source, (_name, text) => (code = text));
    if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
    return code;
  },
};
const build = await rollup({
  input: Object.fromEntries(entries.map(({ name, file }) => [name.split('/')[1] ?? 'index', declarationOf(file)])),
  plugins: [emitOnDemand, dts()],
  treeshake: { moduleSideEffects: false },
  logLevel: 'silent',
});
rmSync(TYPES, { recursive: true, force: true });
await build.write({
  dir: TYPES,
  entryFileNames: '[name].d.ts',
  chunkFileNames: ({ name }) => `chunks/${name.replace(/\.d$/, '')}.d.ts`,
  hoistTransitiveImports: false,
});

/** @returns {Map<string, string>} the source file of each `@fraynet/*` import */
function workspaceSources() {
  const scope = join(ROOT, 'node_modules/@fraynet');
  const sources = new Map();
  for (const name of readdirSync(scope)) {
    const dir = realpathSync(join(scope, name));
    for (const [subpath, file] of Object.entries(readJson(join(dir, 'package.json')).exports ?? {}))
      sources.set(`@fraynet/${name}${subpath.slice(1)}`, join(dir, file));
  }
  return sources;
}
