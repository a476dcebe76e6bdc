import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import {
  CONTROL_API,
  fromFacts,
  type Config,
  type Fact,
  type GetPlayerResponse,
  type KickResponse,
  type Process,
  type SettingChange,
  type StatusResponse,
} from '@fraynet/cluster';
import { MAX_BAN_SECONDS, MAX_PLAYER_JSON_BYTES, MAX_TRACE_SECONDS } from '@fraynet/cluster/adapters';
import type { GrpcClient } from '@fraynet/rpc';
import { errorMessage } from '@fraynet/telemetry';
import { escapeControls } from '@fraynet/telemetry/adapters';
import { checkDecoded, decodeText, didYouMean, formatTable, lineAt } from '@fraynet/text';
import { z } from 'zod';
import { CALLER_SETTINGS, openApi } from '../api-client.ts';
import { UsageError } from '../errors.ts';
import { fileProblem, writeResultFile } from '../files.ts';
import { parseValue, whole } from '../settings/schemas.ts';
import { DEFAULT_GRPC_PORT } from '../settings/table.ts';
import { defineCommand } from './command.ts';

interface Action {
  readonly usage: string;
  readonly help: string;
  readonly argumentCount: readonly [min: number, max: number];
  run(client: GrpcClient, args: readonly string[]): Promise<Outcome>;
}

const ACTIONS = new Map<string, Action>(
  Object.entries<Action>({
    status: { usage: '', help: 'every process, with its facts and gauges', argumentCount: [0, 0], run: status },
    player: { usage: 'ACCOUNT', help: 'what each process knows of a player', argumentCount: [1, 1], run: player },
    trace: {
      usage: 'ACCOUNT [SECONDS]',
      help: 'trace every input of a player, by default for 60 s; 0 stops',
      argumentCount: [1, 2],
      run: trace,
    },
    kick: {
      usage: 'ACCOUNT [DETAIL]',
      help: "end a player's session, showing it DETAIL",
      argumentCount: [1, 2],
      run: (client, [account, detail]) => kick(client, account, 0, detail),
    },
    ban: {
      usage: 'ACCOUNT SECONDS [DETAIL]',
      help: 'kick and ban an account; 0 lifts its ban',
      argumentCount: [2, 3],
      run: ban,
    },
    export: {
      usage: 'ACCOUNT [FILE]',
      help: 'print a player as JSON, or write it to FILE',
      argumentCount: [1, 2],
      run: exportPlayer,
    },
    import: {
      usage: 'ACCOUNT FILE',
      help: 'replace the save of a player who is not in the world',
      argumentCount: [2, 2],
      run: importPlayer,
    },
    drain: { usage: 'ID', help: 'make a process move its work away and exit', argumentCount: [1, 1], run: drain },
    config: {
      usage: '[NAME=VALUE...]',
      help: 'show or set live settings; NAME= unsets one',
      argumentCount: [0, Infinity],
      run: config,
    },
  }),
);

export const ACTION_ROWS = [...ACTIONS].map(([name, { usage, help }]) => [`  ${name} ${usage}`, help]);

/** Checks the words after `ctl`, and returns the way to carry them out. */
export function parseAction([name, ...args]: readonly string[]): (client: GrpcClient) => Promise<Outcome> {
  const action = ACTIONS.get(name);
  if (action === undefined) {
    const names = [...ACTIONS.keys()];
    const advice = didYouMean(name, names, `they are ${names.join(', ')}`);
    throw new UsageError(`${JSON.stringify(name)} is not an action; ${advice}`);
  }
  const [min, max] = action.argumentCount;
  if (args.length < min || args.length > max) throw new UsageError(`write: fraynet ctl ${name} ${action.usage}`.trim());
  return (client) => action.run(client, args);
}

async function status(client: GrpcClient): Promise<Outcome> {
  const response = await client.call<StatusResponse>('Status');
  const processes = response.processes.map((one) => ({
    ...one,
    facts: fromFacts(one.facts),
    gauges: fromFacts(one.gauges),
  }));
  return { text: statusText(response), json: { ...response, processes } };
}

async function player(client: GrpcClient, [account]: readonly string[]): Promise<Outcome> {
  const response = await client.call<GetPlayerResponse>('GetPlayer', { account });
  const views = response.views.map((view) => ({ ...view, facts: fromFacts(view.facts) }));
  return { text: playerText(response), json: { account, views } };
}

async function trace(client: GrpcClient, [account, given = '60']: readonly string[]): Promise<Outcome> {
  const seconds = secondsOf(given, MAX_TRACE_SECONDS);
  const { isConnected } = await client.call<{ isConnected: boolean }>('TracePlayer', { account, seconds });
  const name = JSON.stringify(account);
  const started =
    `${name} is traced for ${seconds} s${isConnected ? '' : ', but is not connected now'}. ` +
    `In Jaeger, search fraynet-gateway for the tag account=${name}.\n`;
  return { text: seconds > 0 ? started : `${name} is not traced now.\n`, json: { account, seconds, isConnected } };
}

async function kick(client: GrpcClient, account: string, banSeconds: number, detail = ''): Promise<Outcome> {
  const { wasInWorld } = await client.call<KickResponse>('Kick', { account, detail, banSeconds });
  const banned = banSeconds > 0 ? `, and is banned for ${banSeconds} s` : '';
  const text = `${JSON.stringify(account)} was ${wasInWorld ? 'kicked' : 'not in the world'}${banned}.\n`;
  return { text, json: { account, wasInWorld, banSeconds } };
}

async function ban(client: GrpcClient, [account, seconds, detail]: readonly string[]): Promise<Outcome> {
  const banSeconds = secondsOf(seconds, MAX_BAN_SECONDS);
  if (banSeconds > 0) return kick(client, account, banSeconds, detail);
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
  return { text: configText(response), json: response };
}

function secondsOf(text: string, max: number): number {
  return parseValue(whole(0, max), text, 'SECONDS');
}

function changeOf(word: string): SettingChange {
  const at = word.indexOf('=');
  if (at < 0)
    throw new UsageError(`${JSON.stringify(word)} is not NAME=VALUE; \`fraynet ctl config\` lists the settings`);
  return { name: word.slice(0, at), value: word.slice(at + 1) };
}

/** What an action prints, without --json and with it. */
export interface Outcome {
  readonly text: string;
  /** Absent if the text is JSON already. */
  readonly json?: object;
}

export function statusText({ processes, silent }: StatusResponse): string {
  return safeTable([
    ['id', 'state', 'host', 'pid', 'details'],
    ...processes.map((one) => [
      one.id,
      stateOf(one),
      one.host,
      String(one.pid),
      factsText([...one.gauges, ...one.facts]),
    ]),
    ...silent.map((id) => [id, 'no answer', '-', '-', '']),
  ]);
}

export function playerText({ views }: GetPlayerResponse): string {
  return safeTable([['process', 'details'], ...views.map(({ processId, facts }) => [processId, factsText(facts)])]);
}

export function configText({ settings }: Config): string {
  const rows = settings.map(({ name, value, range, help }) => [name, value || '(as started)', range, help]);
  return safeTable([['setting', 'value', 'range', 'meaning'], ...rows]);
}

function stateOf({ ready, draining }: Process): string {
  if (draining) return 'draining';
  return ready ? 'ready' : 'not ready';
}

function factsText(facts: readonly Fact[]): string {
  return Object.entries(fromFacts(facts))
    .map(([name, value]) => {
      if (typeof value === 'number') return `${name}=${Number(value.toFixed(2))}`;
      return `${name}=${/^\S+$/.test(String(value)) ? String(value) : JSON.stringify(value)}`;
    })
    .join(' ');
}

/** Facts can hold what players wrote. */
function safeTable(rows: readonly string[][]): string {
  return formatTable(rows.map((row) => row.map((cell) => escapeControls(cell))));
}

// `ctl export` and `ctl import`, which carry one player between a file and the cluster.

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
    const client = await openApi(
      CONTROL_API,
      server ?? { address: `127.0.0.1:${grpcPort}`, tls: false },
      '--server',
      settings,
    );
    lifetime.onEnd(() => client.close());

    const outcome = await lifetime.unlessStopped(action(client));
    if (outcome === undefined) throw new Error('interrupted; the call may or may not have been carried out');
    const { text, json } = outcome;
    terminal.print(switches.has('json') && json ? `${JSON.stringify(json, undefined, 2)}\n` : text);
  },
});
