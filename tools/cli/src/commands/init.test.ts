import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith, scratchDir } from '@fraynet/test-support';
import { expect, test } from 'vitest';
import { ignore, ownSource } from './init.ts';

const COMMIT = 'git+ssh://git@example.com/fraynet.git#0123abc';
const DOWNLOAD = 'https://example.com/fraynet-1.2.3.tgz';

test.each([
  ['a branch', 'git+ssh://git@example.com/fraynet.git#main', COMMIT, COMMIT],
  ['a registry', '^1.0.0', DOWNLOAD, '1.2.3'],
  ["a tarball's URL", DOWNLOAD, DOWNLOAD, DOWNLOAD],
  ['a tarball', 'file:here.tgz', 'file:here.tgz', 'file:HOST/here.tgz'],
  ['a tarball that was not saved', undefined, 'file:here.tgz', 'file:HOST/here.tgz'],
  ['a tarball that is gone', 'file:gone.tgz', 'file:gone.tgz', 'file:HOST/node_modules/fraynet'],
  ['nobody knows where', undefined, undefined, 'file:HOST/node_modules/fraynet'],
])('a Fraynet from %s is found again', (_from, asked, resolved, source) => {
  const host = scratchDir();
  const root = join(host, 'node_modules/fraynet');
  mkdirSync(root, { recursive: true });
  const files = {
    'here.tgz': {},
    'package.json': { dependencies: { fraynet: asked } },
    'node_modules/.package-lock.json': { packages: { 'node_modules/fraynet': { resolved } } },
    'node_modules/fraynet/package.json': { version: '1.2.3' },
  };
  for (const [name, json] of Object.entries(files)) writeFileSync(join(host, name), JSON.stringify(json));
  expect(ownSource(root, join(host, 'game'))).toBe(source.replace('HOST', host));
});

test.each([
  ['UTF-16 becomes UTF-8', Buffer.from('\ufeff# mine\r\n*.key\r\n', 'utf16le'), '# mine\n*.key\n'],
  ['Windows-1252 keeps its bytes', Buffer.from('# été\n*.key', 'latin1'), '# été\n*.key\n'],
])('a .gitignore in %s, and gains the lines that it lacks', (_, contents, start) => {
  const path = join(folderWith({ '.gitignore': contents }), '.gitignore');
  ignore(path);
  expect(readFileSync(path, 'latin1')).toBe(`${start}node_modules/\n.fraynet/\n`);
});
