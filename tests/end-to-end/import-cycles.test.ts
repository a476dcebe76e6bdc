// Nx keeps cycles out between packages. This keeps them out between files, where imports of types count too.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { packageRoot } from '@fraynet/telemetry/adapters';
import ts from 'typescript';
import { expect, test } from 'vitest';

/** By file: those that it imports. */
type Graph = ReadonlyMap<string, readonly string[]>;

function sourceGraph(root: string): Graph {
  const inside = (folder: string, recursive = false): string[] =>
    readdirSync(join(root, folder), { recursive, encoding: 'utf8' }).map((name) => join(folder, name));
  const files = ['packages', 'services', 'tools', 'examples', 'tests']
    .flatMap((folder) => inside(folder, true))
    .filter((file) => file.endsWith('.ts'));
  const importsOf = (file: string): string[] =>
    ts
      .preProcessFile(readFileSync(join(root, file), 'utf8'))
      .importedFiles.flatMap(({ fileName }) => (fileName.startsWith('.') ? join(dirname(file), fileName) : []));
  return new Map(files.map((file) => [file, importsOf(file)]));
}

/** At least one through each group of files that import each other. */
function cyclesOf(graph: Graph): string[] {
  const cycles: string[] = [];
  const done = new Set<string>();
  const visit = (file: string, path: readonly string[]): void => {
    if (path.includes(file)) {
      cycles.push([...path.slice(path.indexOf(file)), file].join(' -> '));
    } else if (!done.has(file)) {
      for (const next of graph.get(file) ?? []) visit(next, [...path, file]);
      done.add(file);
    }
  };
  for (const file of graph.keys()) visit(file, []);
  return cycles;
}

test('a cycle is named file by file, and two ways to one file are none', () => {
  const diamond = { a: ['b', 'c'], b: ['d'], c: ['d'] };
  expect(cyclesOf(new Map(Object.entries(diamond)))).toEqual([]);
  expect(cyclesOf(new Map(Object.entries({ ...diamond, d: ['b'] })))).toEqual(['b -> d -> b']);
});

test('no file imports itself by way of others', () => {
  const graph = sourceGraph(packageRoot());
  expect(graph.get('services/gateway/src/start-gateway.ts')).toContain('services/gateway/src/gateway-core.ts');
  expect(cyclesOf(graph), 'move what they share to a file of its own, or name only what is used').toEqual([]);
});
