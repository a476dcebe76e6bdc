import type { Game } from '@fraynet/schema';
import { errorMessage } from '@fraynet/telemetry';
import { checkPrivateKey, checkWhole, type Address } from '@fraynet/transport';
import type { BotScenario } from '@fraynet/world';
import { BotNetwork, type NetworkOptions } from './bot-network.ts';
import { play, repeat, type PlayOptions } from './play.ts';
import type { ProcessRecord } from './report/run-record.ts';
import { planRoster } from './roster.ts';
import { checkScenario } from './scenario-check.ts';
import { Swarm } from './swarm.ts';
import { tokensFrom, type TokenSource } from './tokens.ts';

/** Each bot has a port of its own. */
const MAX_BOTS = 65_535;
/** More than any seed that a user can give, so that no two workers make the same moves. */
const SEEDS_PER_WORKER = 2 ** 33;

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
    const seats = planRoster(count, options.gateways, scenario.fullClientShare, first);
    const sockets = await network.bindFor(seats.map(({ gateways }) => gateways[0]));
    const thrown: unknown[] = [];
    const onError = (error: unknown): void => void (thrown[0] ??= error);
    const mint = tokensFrom(tokens, { protocolId, data: scenario.tokenData }, onError);
    const { cipher, outbox } = network;
    const crowd = { seats, sockets, seed, rampSeconds, bystanders: options.count - count };
    const swarm = new Swarm({ ...crowd, game, scenario, cipher, outbox, log, mint, onError });
    try {
      return await play(swarm, network, options, thrown);
    } catch (error) {
      throw new Error(`the bots have stopped: ${errorMessage(error)}`, { cause: error });
    } finally {
      network.mendUplink();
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
