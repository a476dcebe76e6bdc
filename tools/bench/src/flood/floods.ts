// Floods of datagrams and of commands, for the gateway of a benchmark's own cluster.
import { randomBytes, randomInt } from 'node:crypto';
import battle from '@fraynet/battle';
import { runLoop } from '@fraynet/cluster/adapters';
import { MAX_PENDING_COMMANDS } from '@fraynet/replication';
import { Counters } from '@fraynet/telemetry';
import { PacketBatch, parseAddress, requestOf, ROW_DATAGRAM_BYTES } from '@fraynet/transport';
import { loadUdpPath } from '@fraynet/udp';
import { CommandError, connect } from 'fraynet/client';
import { createToken } from 'fraynet/server';
import { SILENT_LOG, type BenchCluster } from '../harness/bench-cluster.ts';
import { sum } from '../harness/figures.ts';

const BATCH_ROWS = 64;
const KINDS_OF_JUNK = 1021;
const SEND_EVERY_MS = 2;
/** After a longer stall, the rest is not made up for, and the rate that is reported falls. */
const MAX_CATCH_UP_MS = 100;
const BUFFER_BYTES = 256 * 1024;
const COUNTER_BYTES = 4;
const FRAME_MS = 16;
const STANDING = { move: { x: 0, y: 0 }, yaw: 0, fire: false };

export interface FloodKind {
  /** Random bytes of any length, or requests that are right in all but the key that sealed them. */
  readonly datagrams: 'junk' | 'forged';
  /** How many addresses of loopback they come from, in turn. */
  readonly sources: number;
}

export interface DatagramFlood {
  /** Those that the kernel has taken. */
  sent(): number;
  stop(): Promise<void>;
}

/** Sends at an even pace. It needs the native UDP path. */
export function floodDatagrams({ gateways }: BenchCluster, kind: FloodKind, perSecond: number): DatagramFlood {
  const target = parseAddress(gateways[0]);
  const junk = (): Uint8Array => randomBytes(randomInt(1 + COUNTER_BYTES, ROW_DATAGRAM_BYTES));
  const forged = requestOf(createToken({ privateKey: randomBytes(32), gateways, account: 'x', expireSeconds: 600 }));
  const datagrams = kind.datagrams === 'junk' ? Array.from({ length: KINDS_OF_JUNK }, junk) : [forged];
  const counters = new Counters();
  const sockets = loadUdpPath('native').sockets({ log: SILENT_LOG, counters, receiveBufferBytes: BUFFER_BYTES });
  const sources = sockets.bindLoopbackAddresses?.(kind.sources);
  if (!sources) throw new Error(`cannot take ${kind.sources} addresses of loopback; raise ulimit -n`);

  const batch = new PacketBatch(BATCH_ROWS);
  let count = 0;
  let owed = 0;
  let lastMs = performance.now();
  const stopLoop = runLoop((nowMs) => {
    owed += (Math.min(nowMs - lastMs, MAX_CATCH_UP_MS) * perSecond) / 1000;
    lastMs = nowMs;
    while (owed >= 1) {
      for (batch.count = 0; batch.count < BATCH_ROWS && owed >= 1; owed--, count++) {
        const row = batch.add(sources[count % sources.length]);
        batch.setAddress(row, target);
        batch.setDatagram(row, datagrams[count % datagrams.length]);
        // A gateway tells tokens apart by their last bytes. Each differs there, so anything kept for each would add up.
        batch.view.setUint32(batch.start(row) + batch.length(row) - COUNTER_BYTES, count);
      }
      sockets.send(batch);
    }
    return nowMs + SEND_EVERY_MS;
  });
  return {
    sent: () => count - sum([...counters.drops.values()]),
    stop() {
      stopLoop();
      return sockets.close();
    },
  };
}

export interface CommandFlood {
  /** The commands that the zone has run, and those that it has refused for their rate. */
  readonly outcomes: { ran: number; limited: number };
  /** Returns why the session ended, if it did not last until now. */
  stop(): Promise<string | undefined>;
}

/** Joins the battle, and keeps as many commands under way as the protocol allows. */
export async function floodCommands({ privateKey, gateways }: BenchCluster): Promise<CommandFlood> {
  const token = createToken({ privateKey, gateways, account: 'flooder' });
  const client = await connect(battle.game, { token });
  const outcomes = { ran: 0, limited: 0 };
  let pending = 0;

  async function sendOne(): Promise<void> {
    pending++;
    try {
      await client.commands.equip({ slot: 0, item: { id: 1, type: 'cloth' } });
      outcomes.ran++;
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      if (error.reason === 'rate-limited') outcomes.limited++;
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
