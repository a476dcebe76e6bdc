import battle from '@fraynet/battle';
import { MAX_PENDING_COMMANDS } from '@fraynet/replication';
import { CommandError, connect } from 'fraynet/client';
import { createToken } from 'fraynet/server';
import type { BenchCluster } from '../bench-cluster.ts';

const FRAME_MS = 16;
const STANDING = { move: { x: 0, y: 0 }, yaw: 0, fire: false };

export interface CommandFlood {
  /** The commands that the zone has run, and those that it has refused for their rate. */
  readonly outcomes: { ran: number; refused: number };
  /** Returns why the session ended, if it did not last until now. */
  stop(): Promise<string | undefined>;
}

/** Joins the battle of a benchmark's own cluster, and keeps as many commands under way as the protocol allows. */
export async function floodCommands({ privateKey, gatewayAddress }: BenchCluster): Promise<CommandFlood> {
  const token = createToken({ privateKey, gateways: [gatewayAddress], account: 'flooder' });
  const client = await connect(battle.game, { token });
  const outcomes = { ran: 0, refused: 0 };
  let pending = 0;

  async function sendOne(): Promise<void> {
    pending++;
    try {
      await client.commands.equip({ slot: 0, item: { id: 1, type: 'cloth' } });
      outcomes.ran++;
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      if (error.reason === 'rate-limited') outcomes.refused++;
    }
    pending--;
  }

  const frames = setInterval(() => {
    for (let room = MAX_PENDING_COMMANDS - pending; room > 0; room--) void sendOne();
    client.update(performance.now(), STANDING);
  }, FRAME_MS).unref();
  return {
    outcomes,
    async stop() {
      clearInterval(frames);
      client.close();
      const { reason } = await client.closed;
      return reason === 'left' ? undefined : reason;
    },
  };
}
