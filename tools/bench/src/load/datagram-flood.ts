import { randomBytes, randomInt } from 'node:crypto';
import { runLoop } from '@fraynet/cluster/adapters';
import { Counters } from '@fraynet/telemetry';
import { createLog } from '@fraynet/telemetry/adapters';
import { PacketBatch, parseAddress, requestOf, ROW_DATAGRAM_BYTES } from '@fraynet/transport';
import { loadUdpPath } from '@fraynet/udp';
import { createToken } from 'fraynet/server';
import type { BenchCluster } from '../bench-cluster.ts';

const BATCH_ROWS = 64;
const KINDS_OF_JUNK = 1021;
const SEND_EVERY_MS = 2;
/** After a longer stall, the rest is not made up for, and the rate that is reported falls. */
const MAX_CATCH_UP_MS = 100;
const BUFFER_BYTES = 256 * 1024;
const COUNTER_BYTES = 4;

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

/** Floods the gateway of a benchmark's own cluster at an even pace. It needs the native UDP path. */
export async function floodDatagrams(
  cluster: BenchCluster,
  kind: FloodKind,
  perSecond: number,
): Promise<DatagramFlood> {
  const target = parseAddress(cluster.gatewayAddress);
  const datagrams = kind.datagrams === 'junk' ? junk() : [forgedRequest(cluster.gatewayAddress)];
  const counters = new Counters();
  const log = createLog({ name: 'flood', level: 'silent' });
  const sockets = loadUdpPath('native').sockets({ log, counters, receiveBufferBytes: BUFFER_BYTES });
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
        // A token is known by its tag, so no two are the same token, and whatever is kept for each would add up.
        batch.view.setUint32(batch.start(row) + batch.length(row) - COUNTER_BYTES, count);
      }
      sockets.send(batch);
    }
    return nowMs + SEND_EVERY_MS;
  });
  return {
    sent: () => count - [...counters.drops.values()].reduce((sum, failed) => sum + failed, 0),
    stop() {
      stopLoop();
      return sockets.close();
    },
  };
}

function junk(): Uint8Array[] {
  return Array.from({ length: KINDS_OF_JUNK }, () => randomBytes(randomInt(1 + COUNTER_BYTES, ROW_DATAGRAM_BYTES)));
}

function forgedRequest(gateway: string): Uint8Array {
  return requestOf(createToken({ privateKey: randomBytes(32), gateways: [gateway], account: 'x', expireSeconds: 600 }));
}
