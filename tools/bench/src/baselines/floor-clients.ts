import { BotNetwork } from '@fraynet/bots';
import { createLog } from '@fraynet/telemetry/adapters';
import { Crypto, DEFAULT_PROTOCOL_ID, parseAddress, type PacketBatch } from '@fraynet/transport';
import { loadUdpPath } from '@fraynet/udp';
import { BaselineCrowd, LOOPBACK, UDP_HEADER_BYTES, type BaselinePlan, type BaselineResult } from './baseline.ts';
import { DOWN_KEY, fillRow, UP_KEY } from './floor-server.ts';

/** A sealed packet with an ack and a few inputs. */
const INPUT_BYTES = 40;

/** Live receivers, on the same kind of sockets as the bots. A datagram counts only if it opens. */
export async function play(plan: BaselinePlan, [port]: readonly number[]): Promise<BaselineResult> {
  const log = createLog({ name: 'floor', level: 'warn', output: process.stderr });
  const faults = { rttMs: 0, jitterMs: 0, lossRatio: 0, seed: 1 };
  const udp = loadUdpPath('native');
  const network = new BotNetwork({ udp, protocolId: DEFAULT_PROTOCOL_ID, count: plan.players, log, ...faults });
  const { outbox, cipher } = network;
  const server = parseAddress(`${LOOPBACK}:${port}`);
  const sockets = await network.bindFor(Array.from({ length: plan.players }, () => server));
  const playerOf: number[] = [];
  sockets.forEach((socket, player) => (playerOf[socket] = player));
  const crowd = new BaselineCrowd(plan);
  let sequence = 0;

  function receive(batch: PacketBatch): void {
    for (let row = 0; row < batch.count; row++) batch.setKey(row, DOWN_KEY);
    cipher.open(batch);
    for (let row = 0; row < batch.count; row++) {
      const isState = batch.crypto(row) === Crypto.done;
      crowd.noteMessage(playerOf[batch.socket(row)], batch.length(row) + UDP_HEADER_BYTES, isState);
    }
  }

  crowd.pace(
    (player) => {
      const row = outbox.add(sockets[player]);
      outbox.batch.setAddress(row, server);
      fillRow(outbox.batch, row, sequence++, INPUT_BYTES, UP_KEY);
      return true;
    },
    () => {
      network.flush();
      network.drain(receive);
    },
  );
  return crowd.measure();
}
