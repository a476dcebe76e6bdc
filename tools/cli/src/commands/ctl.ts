// `fraynet ctl`: each action makes a call of the control API, and says what came of it as text and as JSON.
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import {
  CONTROL_API,
  fromFacts,
  type Config,
  type GetPlayerResponse,
  type KickResponse,
  type Process,
  type SettingChange,
  type StatusResponse,
} from '@fraynet/cluster';
import { MAX_BAN_SECONDS, MAX_PLAYER_JSON_BYTES, MAX_TRACE_SECONDS } from '@fraynet/cluster/adapters';
import type { GrpcClient } from '@fraynet/rpc';
import { errorMessage } from '@fraynet/telemetry';
import { checkDecoded, decodeText, didYouMean, formatTable, lineAt } from '@fraynet/text';
import { z } from 'zod';
import { CALLER_SETTINGS, openApi } from '../api-client.ts';
import { attempt, UsageError } from '../errors.ts';
import { writeResultFile } from '../files.ts';
import { parseValue, whole } from '../settings/schemas.ts';
import { DEFAULT_GRPC_PORT } from '../settings/table.ts';
import { defineCommand } from './command.ts';

/** Whole characters, of up to 4 bytes each, so that a piece fits the 64 KiB of a gRPC request. */
const PIECE = /[^]{1,15000}/gu;

/** Indenting a longer JSON could take it past the limit of an import. */
const MAX_INDENTED_LENGTH = 500_000;

/** JSON leaves these unescaped. The controls could steer a terminal, and an import takes U+FFFD for a decoding error. */
const TO_ESCAPE = /[\u007f-\u009f\ufffd]/g;

const EXPORTED = z.object({ format: z.number(), components: z.object({}) });

/** What an action prints, without --json and with it. */
interface Outcome {
  readonly text: string;
  /** Absent if the text is JSON already. */
  readonly json?: object;
}

/** `usage` also says how many arguments it takes: those in brackets may be left out, and `...` allows any number. */
type Action = [usage: string, help: string, run: (client: GrpcClient, args: readonly string[]) => Promise<Outcome>];

const ACTIONS = new Map<string, Action>([
  ['status', ['', 'every process, with its facts and gauges', status]],
  ['player', ['ACCOUNT', 'what each process knows of a player', player]],
  ['trace', ['ACCOUNT [SECONDS]', 'trace every input of a player, by default for 60 s; 0 stops', trace]],
  ['kick', ['ACCOUNT [DETAIL]', "end a player's session, showing it DETAIL", kick]],
  ['ban', ['ACCOUNT SECONDS [DETAIL]', 'kick and ban an account; 0 lifts its ban', ban]],
  ['export', ['ACCOUNT [FILE]', 'print a player as JSON, or write it to FILE', exportPlayer]],
  ['import', ['ACCOUNT FILE', 'replace the save of a player who is not in the world', importPlayer]],
  ['drain', ['ID', 'make a process move its work away and exit', drain]],
  ['config', ['[NAME=VALUE...]', 'show or set live settings; NAME= unsets one', config]],
]);

export const ACTION_ROWS = [...ACTIONS].map(([name, [usage, help]]) => [`  ${name} ${usage}`, help]);

export const ctl = defineCommand({
  name: 'ctl',
  summary: 'inspect and steer a running cluster',
  details:
    'Calls the gRPC API of any one process, which answers for the whole cluster. The actions are:\n\n' +
    formatTable(ACTION_ROWS).trimEnd(),
  examples: [
    'status',
    'ban ann 3600 "no spam, please"',
    'export ann ann.json',
    'config budgetKbit=128 --server 10.0.0.7:50051 --api-secret-file api.key',
  ],
  argument: ['<ACTION...>', 'an action and its arguments'],
  switches: { json: 'print JSON instead of a table' },
  settings: ['server', 'grpcPort', ...CALLER_SETTINGS],
  async run({ settings, args, switches, terminal, lifetime }) {
    const action = parseAction(args);
    const { server, grpcPort = DEFAULT_GRPC_PORT } = settings;
    if (server === undefined && grpcPort === 0) throw new UsageError('--grpc-port 0 names no port; give --server');
    const target = server ?? { address: `127.0.0.1:${grpcPort}`, tls: false };
    const client = await openApi(CONTROL_API, target, '--server', settings);
    lifetime.onEnd(() => client.close());

    const outcome = await lifetime.unlessStopped(action(client));
    if (outcome === undefined) throw new Error('interrupted; the call may or may not have been carried out');
    const { text, json } = outcome;
    terminal.print(switches.has('json') && json ? `${JSON.stringify(json, undefined, 2)}\n` : text);
  },
});

/** Checks the words after `ctl`, and returns the way to carry them out. */
export function parseAction([name, ...args]: readonly string[]): (client: GrpcClient) => Promise<Outcome> {
  const action = ACTIONS.get(name);
  if (action === undefined) {
    const names = [...ACTIONS.keys()];
    const advice = didYouMean(name, names, `they are ${names.join(', ')}`);
    throw new UsageError(`${JSON.stringify(name)} is not an action; ${advice}`);
  }
  const [usage, , run] = action;
  const words = usage.match(/\S+/g) ?? [];
  const isTooMany = args.length > words.length && !usage.includes('...');
  if (isTooMany || args.length < words.filter((word) => !word.startsWith('[')).length)
    throw new UsageError(`write: fraynet ctl ${name} ${usage}`.trim());
  return (client) => run(client, args);
}

async function status(client: GrpcClient): Promise<Outcome> {
  const response = await client.call<StatusResponse>('Status');
  const processes = response.processes.map((one) => ({
    ...one,
    facts: fromFacts(one.facts),
    gauges: fromFacts(one.gauges),
  }));
  const text = formatTable([
    ['id', 'state', 'host', 'pid', 'details'],
    ...processes.map((one) => [one.id, stateOf(one), one.host, String(one.pid), factsText(one.gauges, one.facts)]),
    ...response.silent.map((id) => [id, 'no answer', '-', '-', '']),
  ]);
  return { text, json: { ...response, processes } };
}

async function player(client: GrpcClient, [account]: readonly string[]): Promise<Outcome> {
  const response = await client.call<GetPlayerResponse>('GetPlayer', { account });
  const views = response.views.map((view) => ({ ...view, facts: fromFacts(view.facts) }));
  const rows = views.map(({ processId, facts }) => [processId, factsText(facts)]);
  return { text: formatTable([['process', 'details'], ...rows]), json: { account, views } };
}

async function trace(client: GrpcClient, [account, given = '60']: readonly string[]): Promise<Outcome> {
  const seconds = parseValue(whole(0, MAX_TRACE_SECONDS), given, 'SECONDS');
  const { isConnected } = await client.call<{ isConnected: boolean }>('TracePlayer', { account, seconds });
  const name = JSON.stringify(account);
  const started =
    `${name} is traced for ${seconds} s${isConnected ? '' : ', but is not connected now'}. ` +
    `In Jaeger, search fraynet-gateway for the tag account=${name}.\n`;
  return { text: seconds > 0 ? started : `${name} is not traced now.\n`, json: { account, seconds, isConnected } };
}

async function kick(client: GrpcClient, [account, detail = '']: readonly string[], banSeconds = 0): Promise<Outcome> {
  const { wasInWorld } = await client.call<KickResponse>('Kick', { account, detail, banSeconds });
  const banned = banSeconds > 0 ? `, and is banned for ${banSeconds} s` : '';
  const text = `${JSON.stringify(account)} was ${wasInWorld ? 'kicked' : 'not in the world'}${banned}.\n`;
  return { text, json: { account, wasInWorld, banSeconds } };
}

async function ban(client: GrpcClient, [account, seconds, detail]: readonly string[]): Promise<Outcome> {
  const banSeconds = parseValue(whole(0, MAX_BAN_SECONDS), seconds, 'SECONDS');
  if (banSeconds > 0) return kick(client, [account, detail], banSeconds);
  await client.call('Unban', { account });
  return { text: `${JSON.stringify(account)} is not banned now.\n`, json: { account, banSeconds } };
}

async function drain(client: GrpcClient, [processId]: readonly string[]): Promise<Outcome> {
  await client.call('Drain', { processId });
  return { text: `${processId} is draining, and will then exit.\n`, json: { processId, draining: true } };
}

async function config(client: GrpcClient, args: readonly string[]): Promise<Outcome> {
  const changes = args.map(changeOf);
  const response = await client.call<Config>(changes.length > 0 ? 'SetConfig' : 'GetConfig', { changes });
  const rows = response.settings.map(({ name, value, range, help }) => [name, value || '(as started)', range, help]);
  return { text: formatTable([['setting', 'value', 'range', 'meaning'], ...rows]), json: response };
}

function changeOf(word: string): SettingChange {
  const at = word.indexOf('=');
  if (at < 0)
    throw new UsageError(`${JSON.stringify(word)} is not NAME=VALUE; \`fraynet ctl config\` lists the settings`);
  return { name: word.slice(0, at), value: word.slice(at + 1) };
}

function stateOf({ ready, draining }: Pick<Process, 'ready' | 'draining'>): string {
  if (draining) return 'draining';
  return ready ? 'ready' : 'not ready';
}

function factsText(...groups: Readonly<Record<string, unknown>>[]): string {
  return groups
    .flatMap((facts) => Object.entries(facts))
    .map(([name, value]) => {
      if (typeof value === 'number') return `${name}=${Number(value.toFixed(2))}`;
      return `${name}=${/^\S+$/.test(String(value)) ? String(value) : JSON.stringify(value)}`;
    })
    .join(' ');
}

async function exportPlayer(client: GrpcClient, args: readonly string[]): Promise<Outcome> {
  const [account, file] = [args[0], args.at(1)];
  const { json } = await client.call<{ json: string }>('ExportPlayer', { account });
  const shown = json.length > MAX_INDENTED_LENGTH ? json : JSON.stringify(JSON.parse(json), undefined, 2);
  const text = `${shown.replace(TO_ESCAPE, (raw) => `\\u${raw.charCodeAt(0).toString(16).padStart(4, '0')}`)}\n`;
  if (file === undefined) return { text };
  await checkReplaceable(file);
  await writeResultFile(file, text, 0o600);
  return { text: `${JSON.stringify(account)} was exported to ${file}.\n`, json: { account, file } };
}

async function importPlayer(client: GrpcClient, [account, file]: readonly string[]): Promise<Outcome> {
  const json = await attempt(`import ${file}`, () => readJson(file));
  const requests = Array.from(json.matchAll(PIECE), ([piece]) => ({ account, json: piece }));
  await client.call('ImportPlayer', requests);
  return { text: `${JSON.stringify(account)} was imported from ${file}.\n`, json: { account, file } };
}

/** A slip in a command line must not overwrite a file that is not an exported player. A device or an empty file may go. */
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
