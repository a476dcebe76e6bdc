// Ways to change traffic. Each tap puts `change` in the way of one player's, at one layer and in one direction.
import { BusCodec, type Body } from '@fraynet/bus';
import type { Game } from '@fraynet/schema';
import type { VirtualBus, VirtualCluster, VirtualPlayer } from '@fraynet/testing';
import { bodyEnd, bodyStart, Link, TAG_BYTES, type PacketBatch } from '@fraynet/transport';
import { onTestFinished } from 'vitest';

const MAX_PAYLOAD_BYTES = 1200;
const MAX_INPUT_BYTES = 960;

export type Change = (bytes: Uint8Array) => Uint8Array;
export type Tap = <G extends Game>(cluster: VirtualCluster<G>, player: VirtualPlayer<G>, change: Change) => void;

function changeBody(batch: PacketBatch, row: number, change: Change): void {
  const start = bodyStart(batch, row);
  const body = change(batch.bytes.slice(start, bodyEnd(batch, row))).subarray(0, MAX_PAYLOAD_BYTES);
  batch.bytes.set(body, start);
  batch.setLength(row, start + body.length + TAG_BYTES - batch.start(row));
}

/** The changed datagram comes first, and then the real one, as when someone on the path races it. */
export const sealedUp: Tap = ({ gateways: [{ core }] }, player, change) => {
  const receive = core.receiveDatagrams.bind(core);
  core.receiveDatagrams = (batch, nowMs, unreadMs) => {
    if (batch.address(0).port === player.address.port) {
      const real = batch.datagram(0).slice();
      batch.setDatagram(0, change(real));
      receive(batch, nowMs, unreadMs);
      batch.setDatagram(0, real);
    }
    receive(batch, nowMs, unreadMs);
  };
};

export const sealedDown: Tap = (_cluster, player, change) => {
  const receive = player.receive.bind(player);
  player.receive = (datagram, from) => {
    receive(change(datagram), from);
    receive(datagram, from);
  };
};

export const framesUp: Tap = (_cluster, player, change) => {
  const { receive } = Link.prototype;
  Link.prototype.receive = function (batch, row, ...rest) {
    if (batch.address(row).port === player.address.port) changeBody(batch, row, change);
    receive.call(this, batch, row, ...rest);
  };
  // These run last first, so the method ends as it began.
  onTestFinished(() => void (Link.prototype.receive = receive));
};

export const framesDown: Tap = (_cluster, { core }, change) => {
  const handle = core.handle.bind(core);
  core.handle = (batch, row, ...rest) => {
    if (core.connection.state === 'connected') changeBody(batch, row, change);
    handle(batch, row, ...rest);
  };
};

export const inputs: Tap = (_cluster, { core: { connection } }, change) => {
  const send = connection.send.bind(connection);
  connection.send = (message, length, nowMs) => {
    const changed = change(message.slice(0, length));
    send(changed, Math.min(changed.length, MAX_INPUT_BYTES), nowMs);
  };
};

export const reliableUp: Tap = (_cluster, { core: { connection } }, change) => {
  const send = connection.sendReliable.bind(connection);
  connection.sendReliable = (bytes, options) => send(change(bytes), options);
};

export const batches: Tap = (_cluster, { core }, change) => {
  const onBatch = core.onBatch.bind(core);
  core.onBatch = (bytes, start, end, ...rest) => {
    const changed = change(bytes.slice(start, end));
    onBatch(changed, 0, changed.length, ...rest);
  };
};

export const reliableDown: Tap = (_cluster, { core }, change) => {
  const onMessage = core.onMessage.bind(core);
  core.onMessage = (bytes, ...rest) => onMessage(change(bytes), ...rest);
};

/** Gives what to publish in place of a message. `body` is a copy, which may be changed. */
export type Tamper = (body: Body, encode: () => Uint8Array) => Uint8Array[];

/** Passes each message that is published through `tamper`, until the returned function is called. */
export function tamperWithBus(bus: VirtualBus, tamper: Tamper): () => void {
  const publish = bus.publish.bind(bus);
  bus.publish = (from, subject, bytes) => {
    let encoded = bytes;
    const codec = new BusCodec(from.id, {
      publish: (_subject, written) => (encoded = written),
      drop(reason) {
        throw new Error(`${from.id} published a message that is dropped as ${reason}`);
      },
    });
    codec.receive(new Uint8Array(bytes), (envelope) => {
      const body = { ...envelope };
      const encode = (): Uint8Array => (codec.publish(subject, body), encoded);
      for (const changed of tamper(body, encode)) publish(from, subject, changed);
    });
  };
  return () => (bus.publish = publish);
}
