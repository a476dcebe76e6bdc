// `ctl export` and `ctl import`, which carry one player between a file and the cluster.
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { MAX_PLAYER_JSON_BYTES } from '@fraynet/cluster/adapters';
import type { GrpcClient } from '@fraynet/rpc';
import { errorMessage } from '@fraynet/telemetry';
import { z } from 'zod';
import { writeResultFile } from '../result-file.ts';
import { checkDecoded, decodeText, lineAt } from '@fraynet/text';
import { fileProblem } from '../text-file.ts';
import type { Outcome } from './ctl-text.ts';

/** Whole characters, of up to 4 bytes each, so that a piece fits the 64 KiB of a gRPC request. */
const PIECE = /[^]{1,15000}/gu;

/** Indenting a longer JSON could take it past the limit of an import. */
const MAX_INDENTED_LENGTH = 500_000;

/** JSON leaves these unescaped. The controls could steer a terminal, and an import takes U+FFFD for a decoding error. */
const TO_ESCAPE = /[\u007f-\u009f\ufffd]/g;

const EXPORTED = z.object({ format: z.number(), components: z.object({}) });

export async function exportPlayer(client: GrpcClient, args: readonly string[]): Promise<Outcome> {
  const [account, file] = [args[0], args.at(1)];
  const { json } = await client.call<{ json: string }>('ExportPlayer', { account });
  const shown = json.length > MAX_INDENTED_LENGTH ? json : JSON.stringify(JSON.parse(json), undefined, 2);
  const text = `${shown.replace(TO_ESCAPE, (raw) => `\\u${raw.charCodeAt(0).toString(16).padStart(4, '0')}`)}\n`;
  if (file === undefined) return { text };
  await checkReplaceable(file);
  await writeResultFile(file, text, 0o600);
  return { text: `${JSON.stringify(account)} was exported to ${file}.\n`, json: { account, file } };
}

export async function importPlayer(client: GrpcClient, [account, file]: readonly string[]): Promise<Outcome> {
  const json = await readJson(file).catch((error: unknown) => {
    throw new Error(`cannot import ${file}: ${fileProblem(error)}`, { cause: error });
  });
  const requests = Array.from(json.matchAll(PIECE), ([piece]) => ({ account, json: piece }));
  await client.call('ImportPlayer', requests);
  return { text: `${JSON.stringify(account)} was imported from ${file}.\n`, json: { account, file } };
}

/** A slip in a command line must not cost a file that is no exported player. A device or an empty file has nothing to lose. */
async function checkReplaceable(file: string): Promise<void> {
  const stats = await stat(file).catch(() => undefined);
  if (!stats?.isFile() || stats.size === 0) return;
  const json = await readJson(file).catch(() => 'null');
  if (!EXPORTED.safeParse(JSON.parse(json)).success)
    throw new Error(`${file} exists and is not an exported player; choose another name, or remove it`);
}

async function readJson(file: string): Promise<string> {
  // UTF-16 takes twice the bytes, and its mark two more. Whatever is longer still is not read to its end.
  const maxFileBytes = 2 * MAX_PLAYER_JSON_BYTES + 2;
  const bytes = await buffer(createReadStream(file, { end: maxFileBytes }));
  const json = bytes.length > maxFileBytes ? undefined : checkDecoded(decodeText(bytes)).trimEnd();
  if (json === undefined || Buffer.byteLength(json) > MAX_PLAYER_JSON_BYTES)
    throw new Error(`it is over the limit of ${MAX_PLAYER_JSON_BYTES} bytes`);
  if (json === '') throw new Error('it is empty');
  try {
    JSON.parse(json);
  } catch (error) {
    const reason = errorMessage(error).replace(/(?: in JSON)? at position (\d+).*/, (_, position: string) => {
      return ` on line ${lineAt(json, Number(position))}`;
    });
    throw new Error(`it is not JSON (${reason}); start from what \`fraynet ctl export\` writes`, { cause: error });
  }
  return json;
}
