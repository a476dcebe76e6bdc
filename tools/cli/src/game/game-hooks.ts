// Module hooks that let a game lie anywhere on disk. They run on Node's loader thread, beneath those of tsx.
import { readFile } from 'node:fs/promises';
import type { ResolveHook } from 'node:module';

/** The bundle puts the public entries beside this file. In a checkout, tsconfig's paths name their source instead. */
const ENTRIES = new Map(
  [
    ['fraynet', 'index.js', 'packages/api/src/index.ts'],
    ['fraynet/server', 'server.js', 'packages/api/src/server.ts'],
    ['fraynet/client', 'client.js', 'packages/api/src/client.ts'],
    ['fraynet/rapier', 'rapier.js', 'packages/rapier/src/index.ts'],
    ['fraynet/testing', 'testing.js', 'packages/testing/src/studio/index.ts'],
  ].flatMap(([name, file, sourceFile]) => {
    const bundled = new URL(file, import.meta.url).href;
    const source = new URL(`../${sourceFile}`, import.meta.url).href;
    return [name, source].map((specifier) => [specifier, bundled] as const);
  }),
);

const GAME_FILE = /^file:(?!.*\/node_modules\/).*\.[jt]sx?$/;
const MODULE_SYNTAX = /(^|;)\s*(import\s*['"{*]|import\s+[\w$]|export\s*[{*]|export\s+\w)/m;

export const resolve: ResolveHook = async (specifier, context, nextResolve) => {
  // The running copy, even where another is installed: a game and the services must share one.
  const entry = ENTRIES.get(specifier);
  if (entry !== undefined) return { url: entry, format: 'module', shortCircuit: true };

  // Without "type": "module", tsx would turn a file's imports into calls of require, which these hooks never see.
  const resolved = await nextResolve(specifier, context);
  if (resolved.format === 'module' || !GAME_FILE.test(resolved.url)) return resolved;
  const source = await readFile(new URL(resolved.url), 'utf8');
  return MODULE_SYNTAX.test(source) ? { ...resolved, format: 'module' } : resolved;
};
