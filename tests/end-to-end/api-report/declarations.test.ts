import { join } from 'node:path';
import { folderWith } from '@fraynet/test-support';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { declarationsOf } from './declarations.ts';

const INNER = `
declare const KEY: unique symbol;
interface Options { retries: number }
interface Machinery { gears: number }
export interface Handle { readonly [KEY]: Machinery }
export class Line { #secret = 1; }
/** Opens it. */
export function open(options: Options) { return { line: new Line(), tries: options.retries }; }
export function unlisted(): void {}`;

function reportOf(inner: string) {
  const index = "export { open as connect, type Handle, type Line } from './inner.ts';";
  const dir = folderWith({ 'inner.ts': inner, 'index.ts': index });
  const options = {
    lib: ['lib.es5.d.ts'],
    types: [],
    allowImportingTsExtensions: true,
    module: ts.ModuleKind.Preserve,
  };
  return declarationsOf(new Map([['it', join(dir, 'index.ts')]]), options);
}

test('it has the exports, their inferred types and the types that they reach, and nothing else', () => {
  const { exports, texts } = reportOf(INNER);
  expect(exports.get('it')).toEqual(['type Handle', 'type Line', 'open as connect']);
  expect(texts.map((text) => text.replace(/\s+/g, ' '))).toEqual([
    'interface Handle { readonly [KEY]: Machinery; }',
    'class Line { }',
    'interface Options { retries: number; }',
    'function open(options: Options): { line: Line; tries: number; };',
  ]);
});

test('an export that has lost its declaration is an error', () => {
  expect(() => reportOf(INNER.replace('function open', 'function begin'))).toThrow(
    'exports connect, which is declared nowhere',
  );
});
