import {
  fromFacts,
  type Config,
  type GetPlayerResponse,
  type KickResponse,
  type SettingChange,
  type StatusResponse,
} from '@fraynet/cluster';
import { MAX_BAN_SECONDS, MAX_TRACE_SECONDS } from '@fraynet/cluster/adapters';
import type { GrpcClient } from '@fraynet/rpc';
import { didYouMean } from '@fraynet/text';
import { parseValue, whole } from '../settings/parsers.ts';
import { UsageError } from '../usage-error.ts';
import { configText, playerText, statusText, type Outcome } from './ctl-text.ts';
import { exportPlayer, importPlayer } from './player-files.ts';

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
