// A load test on real sockets: checks the options, opens the network, plays, and lets the bots leave.
import { randomBytes } from 'node:crypto';
import { shown, type Game } from '@fraynet/schema';
import { errorMessage } from '@fraynet/telemetry';
import { checkPrivateKey, checkWhole, MAX_TOKEN_DATA_BYTES, mintToken, type Address } from '@fraynet/transport';
import type { BotScenario } from '@fraynet/world';
import { BotNetwork, type NetworkOptions } from '../network/bot-network.ts';
import type { ProcessRecord } from '../report/run-record.ts';
import { planRoster, type BotPlan } from '../swarm/roster.ts';
import { Swarm } from '../swarm/swarm.ts';
import { play, repeat, type PlayOptions } from './play.ts';

/** Each bot has a port of its own. */
const MAX_BOTS = 65_535;
/** More than any seed that a user can give, so that no two workers make the same moves. */
const SEEDS_PER_WORKER = 2 ** 33;

type TokenSource =
  | { readonly privateKey: Uint8Array }
  /** A lobby, which also chooses the gateways. */
  | { readonly issue: (account: string, data: Uint8Array | undefined) => Promise<Uint8Array> };

export interface BotOptions extends NetworkOptions, PlayOptions {
  readonly game: Game;
  readonly scenario: BotScenario;
  readonly gateways: readonly Address[];
  readonly tokens: TokenSource;
  /** The time over which the joins are spread. */
  readonly rampSeconds?: number;
  /** Makes this process one of `of` workers, which share the `count` bots. */
  readonly worker?: { readonly index: number; readonly of: number };
}

/** Runs a load test. Bots that fail or are dropped show in the record; it rejects if the game's own code throws. */
export async function runBots(options: BotOptions): Promise<ProcessRecord> {
  checkOptions(options);
  const { game, scenario, tokens, protocolId, rampSeconds, log, udp, worker = { index: 0, of: 1 } } = options;
  if (udp.fallbackReason !== undefined && worker.index === 0)
    log.warn({ reason: udp.fallbackReason }, 'the bots use node:dgram, which costs more CPU');
  const first = Math.floor((options.count * worker.index) / worker.of);
  const count = Math.floor((options.count * (worker.index + 1)) / worker.of) - first;
  const seed = options.seed + SEEDS_PER_WORKER * worker.index;
  const network = new BotNetwork({ ...options, count, seed });
  try {
    const roster = planRoster(count, options.gateways, scenario.fullClientShare, first);
    const sockets = await network.bindFor(roster.map(({ gateways }) => gateways[0]));
    const thrown: unknown[] = [];
    const onError = (error: unknown): void => void (thrown[0] ??= error);
    const mint = tokensFrom(tokens, { protocolId, data: scenario.tokenData }, onError);
    const { cipher, outbox } = network;
    const crowd = { roster, sockets, seed, rampSeconds, bystanders: options.count - count };
    const swarm = new Swarm({ ...crowd, game, scenario, cipher, outbox, log, mint, onError });
    try {
      return await play(swarm, network, options, thrown);
    } catch (error) {
      throw new Error(`the bots have stopped: ${errorMessage(error)}`, { cause: error });
    } finally {
      network.stopUplinkFaults();
      await repeat(() => {
        const haveLeft = swarm.dismiss();
        network.flush();
        return haveLeft ? 'done' : 'idle';
      });
    }
  } finally {
    await network.close();
  }
}

function checkOptions(options: BotOptions): void {
  const { tokens, gateways, count, seconds, rttMs, jitterMs, lossRatio, rampSeconds = 0, worker } = options;
  checkScenario(options.scenario);
  if ('privateKey' in tokens) checkPrivateKey(tokens.privateKey);
  checkWhole('the number of bots', count, 1, MAX_BOTS);
  if (worker) checkWhole('the number of workers', worker.of, worker.index + 1, count);
  if (gateways.length === 0) throw new RangeError('the bots need at least one gateway');
  if (!(seconds > 0)) throw new RangeError(`the measured time is ${seconds} s; it must be above 0`);
  if (!(lossRatio >= 0 && lossRatio <= 1)) throw new RangeError(`the loss is ${lossRatio}; it must be from 0 to 1`);
  for (const [name, time] of Object.entries({ rttMs, jitterMs, rampSeconds }))
    if (!(time >= 0 && time < Infinity)) throw new RangeError(`${name} is ${time}; it must be finite, and 0 or more`);
}

/** A game's module is loaded without a check of its types. */
export function checkScenario(scenario: BotScenario): void {
  const { start, tokenData, churnPerSecond = 0, fullClientShare = 0 } = Object(scenario) as Record<string, unknown>;
  if (typeof start !== 'function')
    throw new TypeError(`a scenario must be an object with a function start(bot), not ${shown(scenario)}`);
  if (tokenData !== undefined && !(tokenData instanceof Uint8Array && tokenData.length <= MAX_TOKEN_DATA_BYTES))
    throw new TypeError(`the scenario's tokenData must be a Uint8Array of up to ${MAX_TOKEN_DATA_BYTES} bytes`);
  for (const [name, share] of Object.entries({ churnPerSecond, fullClientShare })) {
    if (!(typeof share === 'number' && share >= 0 && share <= 1))
      throw new RangeError(`the scenario's ${name} is ${shown(share)}; it must be a share of the bots, from 0 to 1`);
  }
}

/** Gives a new token for a bot's account, or undefined while that is on its way. */
function tokensFrom(
  source: TokenSource,
  { protocolId, data }: { readonly protocolId: bigint; readonly data: Uint8Array | undefined },
  onError: (error: unknown) => void,
): (plan: BotPlan) => Uint8Array | undefined {
  const prefix = `bot-${randomBytes(6).toString('hex')}`;
  const asked = new Map<number, Uint8Array | undefined>();
  return ({ index, gateways: addresses }) => {
    const account = `${prefix}-${index}`;
    const facts = { protocolId, addresses, account, data, nowUnixSeconds: Date.now() / 1000 };
    if ('privateKey' in source) return mintToken({ ...source, ...facts, random: randomBytes });
    const token = asked.get(index);
    if (token) {
      asked.delete(index);
    } else if (!asked.has(index)) {
      asked.set(index, undefined);
      source.issue(account, data).then((issued) => asked.set(index, issued), onError);
    }
    return token;
  };
}
