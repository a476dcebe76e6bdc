// If a vector's bytes or values have changed, so has the wire, and every client that a studio has shipped is broken.
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { CODECS, plain, VECTORS_PATH, vectorsText } from './vectors/vectors.ts';

const { schema, ...sections } = JSON.parse(readFileSync(VECTORS_PATH, 'utf8'));

it.each(Object.keys(sections))('the %s are written and read as the vectors have them', (section) => {
  for (const { name, context, given, hex, decoded } of sections[section]) {
    expect(Buffer.from(CODECS[section].encode(given, context)).toString('hex'), name).toBe(hex);
    expect(plain(CODECS[section].decode(Buffer.from(hex, 'hex'), context)), name).toEqual(decoded);
  }
});

it('the file has the present schema and every case, as `npm run vectors` writes it', () => {
  expect({ schema, ...sections }).toEqual(JSON.parse(vectorsText()));
});

it("a game's hash and map code are those of the first release, since checkpoints and replays hold the hash", () => {
  expect([schema.hash, schema.mapCode]).toEqual(['275cade7750e880f', 234184270]);
});
