import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { Crypto, PacketBatch, portableCipher, ROW_DATAGRAM_BYTES, TAG_BYTES } from '@fraynet/transport';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { loadUdpPath } from './index.ts';

type KeyName = 'clientToServerKey' | 'serverToClientKey';
interface Vectors extends Record<KeyName | 'protocolId', string> {
  packets: { key: KeyName; plaintext: string; datagram: string }[];
}
interface Packet {
  readonly key: Uint8Array;
  readonly datagram: Uint8Array;
}

const vectorsFile = join(packageRoot(), 'packages/transport/fixtures/netcode-vectors.json');
const vectors = JSON.parse(readFileSync(vectorsFile, 'utf8')) as Vectors;
const protocolId = BigInt(vectors.protocolId);
const fromHex = (hex: string): Uint8Array => new Uint8Array(Buffer.from(hex, 'hex'));

const sealed = vectors.packets.map(({ key, datagram }) => ({
  key: fromHex(vectors[key]),
  datagram: fromHex(datagram),
}));
const plain = sealed.map(({ key, datagram }, i) => {
  const header = datagram.subarray(0, 1 + (datagram[0] >> 4));
  return {
    key,
    datagram: Uint8Array.of(...header, ...fromHex(vectors.packets[i].plaintext), ...new Uint8Array(TAG_BYTES)),
  };
});

function pendingBatch(packets: readonly Packet[]): PacketBatch {
  const batch = new PacketBatch(packets.length);
  for (const { key, datagram } of packets) {
    const row = batch.add(0);
    batch.setDatagram(row, datagram);
    batch.setKey(row, key);
  }
  return batch;
}

const rows = (batch: PacketBatch): number[] => Array.from({ length: batch.count }, (_, row) => row);
const states = (batch: PacketBatch): Crypto[] => rows(batch).map((row) => batch.crypto(row));
const withoutTag = (datagram: Uint8Array): Uint8Array => datagram.slice(0, -TAG_BYTES);

describe.each(['native', 'dgram'] as const)("the %s path's cipher", (name) => {
  const cipher = loadUdpPath(name).cipher(protocolId);

  it("seals every packet as netcode's C library does", () => {
    const batch = pendingBatch(plain);
    cipher.seal(batch);
    expect(rows(batch).map((row) => batch.datagram(row))).toEqual(sealed.map(({ datagram }) => datagram));
    expect(new Set(states(batch))).toEqual(new Set([Crypto.done]));
  });

  it("opens every packet of netcode's C library", () => {
    const batch = pendingBatch(sealed);
    cipher.open(batch);
    expect(rows(batch).map((row) => withoutTag(batch.datagram(row)))).toEqual(plain.map((p) => withoutTag(p.datagram)));
    expect(new Set(states(batch))).toEqual(new Set([Crypto.done]));
  });

  it('refuses a packet with any byte changed or cut off, and opens the next', () => {
    for (const { key, datagram } of sealed) {
      const spoiled = [...datagram.keys()].flatMap((at) => [
        datagram.with(at, datagram[at] ^ 1),
        datagram.slice(0, at),
      ]);
      const batch = pendingBatch([...spoiled, datagram].map((bytes) => ({ key, datagram: bytes })));
      cipher.open(batch);
      expect(states(batch)).toEqual([...spoiled.map(() => Crypto.failed), Crypto.done]);
    }
  });

  it('refuses another key or protocol id, and leaves no plaintext behind', () => {
    const longest = plain.reduce(
      (best, { datagram }, i) => (datagram.length > plain[best].datagram.length ? i : best),
      0,
    );
    const otherKey = pendingBatch([{ ...sealed[longest], key: new Uint8Array(32) }]);
    const otherProtocol = pendingBatch([sealed[longest]]);
    const stranger = loadUdpPath(name).cipher(protocolId + 1n);
    cipher.open(otherKey);
    stranger.open(otherProtocol);
    expect([...states(otherKey), ...states(otherProtocol)]).toEqual([Crypto.failed, Crypto.failed]);
    expect(withoutTag(otherProtocol.datagram(0))).not.toEqual(withoutTag(plain[longest].datagram));
  });

  describe.each(['seal', 'open'] as const)('asked to %s', (direction) => {
    it.each([
      { flaw: 'no sequence', prefix: 0x05, length: 100 },
      { flaw: 'a sequence of nine bytes', prefix: 0x95, length: 100 },
      { flaw: 'no room for the tag', prefix: 0x85, length: 1 + 8 + TAG_BYTES - 1 },
      { flaw: 'no bytes', prefix: 0x15, length: 0 },
      { flaw: 'a negative length', prefix: 0x15, length: -1 },
      { flaw: 'a length beyond the row', prefix: 0x15, length: ROW_DATAGRAM_BYTES + 1 },
    ])('fails a row with $flaw, and writes nothing else', ({ prefix, length }) => {
      const batch = pendingBatch([{ key: sealed[0].key, datagram: new Uint8Array(ROW_DATAGRAM_BYTES).fill(prefix) }]);
      batch.setLength(0, length);
      const before = batch.bytes.slice();
      cipher[direction](batch);
      expect(states(batch)).toEqual([Crypto.failed]);
      batch.setCrypto(0, Crypto.pending);
      expect(batch.bytes).toEqual(before);
    });

    it('leaves alone the rows that are not pending, or beyond the count', () => {
      const batch = pendingBatch(sealed.slice(0, 4));
      [Crypto.none, Crypto.done, Crypto.failed].forEach((state, row) => {
        batch.setCrypto(row, state);
      });
      batch.count = 3;
      const before = batch.bytes.slice();
      cipher[direction](batch);
      expect(batch.bytes).toEqual(before);
    });
  });
});

it('seals random packets alike with OpenSSL, libsodium and JavaScript, and each opens them', () => {
  const packet = fc.record({
    key: fc.uint8Array({ minLength: 32, maxLength: 32 }),
    datagram: fc.uint8Array({ minLength: 1, maxLength: ROW_DATAGRAM_BYTES, size: 'max' }),
  });
  const agree = (id: bigint, packets: Packet[]): void => {
    const ciphers = [portableCipher(id), loadUdpPath('native').cipher(id), loadUdpPath('dgram').cipher(id)];
    const reference = pendingBatch(packets);
    ciphers[0].seal(reference);
    for (const cipher of ciphers) {
      const batch = pendingBatch(packets);
      cipher.seal(batch);
      expect(Buffer.compare(batch.bytes, reference.bytes)).toBe(0);

      for (const row of rows(batch)) batch.setCrypto(row, Crypto.pending);
      cipher.open(batch);
      expect(states(batch)).toEqual(states(reference));
      const changed = packets.filter((p, row) =>
        Buffer.compare(withoutTag(batch.datagram(row)), withoutTag(p.datagram)),
      );
      expect(changed).toEqual([]);
    }
  };
  fc.assert(fc.property(fc.bigInt(0n, 2n ** 64n - 1n), fc.array(packet, { minLength: 1 }), agree), { seed: 1 });
});
