import { join } from 'node:path';
import { gameSchema } from '@fraynet/replication';
import { lobbySchema, partsOf } from '@fraynet/rooms';
import { everyFieldGame, lobby } from '@fraynet/samples';
import { layoutOf, toJson } from '@fraynet/schema';
import { packageRoot } from '@fraynet/telemetry/adapters';
import * as lobbyCodecs from './lobby-codecs.ts';
import { CASES, type Case } from './vector-cases.ts';
import * as worldCodecs from './world-codecs.ts';

export const VECTORS_PATH = join(packageRoot(), 'docs/wire-vectors.json');
export const CODECS: Record<keyof typeof CASES, worldCodecs.Codec> = { ...worldCodecs, ...lobbyCodecs };

/** A value as the file would hold it. */
export function plain(value: unknown): unknown {
  return JSON.parse(JSON.stringify(toJson(value)));
}

/** The file as this code would write it, with a line for each vector. */
export function vectorsText(): string {
  const schema = { ...gameSchema(layoutOf(everyFieldGame)), lobby: lobbySchema(partsOf(lobby).layout) };
  const sections = Object.entries<readonly Case[]>(CASES).map(([section, cases]) => {
    const codec = CODECS[section as keyof typeof CASES] as worldCodecs.Codec<unknown, unknown>;
    const lines = cases.map(({ name, context, given }) => {
      const bytes = codec.encode(given, context);
      const vector = { name, context, given, hex: bytes, decoded: codec.decode(bytes, context) };
      return `    ${JSON.stringify(toJson(vector))}`;
    });
    return `  "${section}": [\n${lines.join(',\n')}\n  ]`;
  });
  return `{\n  "schema": ${JSON.stringify(schema)},\n${sections.join(',\n')}\n}\n`;
}
