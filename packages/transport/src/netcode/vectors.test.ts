import { bytesToHex, hexToBytes } from '@noble/ciphers/utils.js';
import { describe, expect, test } from 'vitest';
import vectors from '../../fixtures/netcode-vectors.json' with { type: 'json' };
import { parseAddress } from '../address.ts';
import { Crypto, PacketBatch } from '../packet-batch.ts';
import { portableAead, portableCipher } from './ciphers.ts';
import {
  bodyEnd,
  bodyStart,
  encryptedType,
  finishPacket,
  PacketType,
  sequenceHigh,
  sequenceLow,
  writeHeader,
} from './packet.ts';
import { openChallenge, openRequest, readRequest, readToken, requestOf, sealChallenge, writeToken } from './tokens.ts';

const protocolId = BigInt(vectors.protocolId);
const privateKey = hexToBytes(vectors.privateKey);
const { connectToken, challengeToken } = vectors;
const servers = {
  timeoutSeconds: connectToken.timeoutSeconds,
  addresses: connectToken.addresses.map(parseAddress),
  clientToServerKey: hexToBytes(vectors.clientToServerKey),
  serverToClientKey: hexToBytes(vectors.serverToClientKey),
};
const expiresUnixSeconds = connectToken.expiresAt;
const publicPart = { ...servers, protocolId, createdUnixSeconds: connectToken.createdAt, expiresUnixSeconds };
const owner = { clientId: BigInt(connectToken.clientId), userData: hexToBytes(connectToken.userData) };

test('the connect token is written and read', () => {
  const written = writeToken({ ...publicPart, ...owner }, hexToBytes(connectToken.nonce), privateKey, portableAead);
  expect(bytesToHex(written)).toBe(connectToken.bytes);
  expect(readToken(hexToBytes(connectToken.bytes))).toEqual(publicPart);
});

test('the connection request is written and read', () => {
  expect(bytesToHex(requestOf(hexToBytes(connectToken.bytes)))).toBe(vectors.connectionRequest);
  const request = hexToBytes(vectors.connectionRequest);
  expect(readRequest(request)).toEqual({ protocolId, expiresUnixSeconds });
  expect(openRequest(request, privateKey, portableAead)).toEqual({ ...servers, ...owner });
});

test('no byte of a request can be changed', () => {
  for (let at = 0; at < vectors.connectionRequest.length / 2; at++) {
    const request = hexToBytes(vectors.connectionRequest);
    request[at] ^= 1;
    expect(readRequest(request) && openRequest(request, privateKey, portableAead)).toBeUndefined();
  }
});

test('the challenge token is written and read', () => {
  const key = hexToBytes(challengeToken.key);
  const challenge = { sequence: BigInt(challengeToken.sequence), ...owner };
  const body = `0700000000000000${challengeToken.bytes}`;
  expect(bytesToHex(sealChallenge(challenge, key, portableAead))).toBe(body);
  expect(openChallenge(hexToBytes(body), key, portableAead)).toEqual(challenge);
  expect(openChallenge(hexToBytes(body), privateKey, portableAead)).toBeUndefined();
});

describe.each(vectors.packets)('the $type packet with sequence $sequence', (packet) => {
  const cipher = portableCipher(protocolId);
  const type = PacketType[packet.type as keyof typeof PacketType];
  const key = servers[packet.key as 'clientToServerKey' | 'serverToClientKey'];
  const [low, high] = [BigInt(packet.sequence) & 0xffffffffn, BigInt(packet.sequence) >> 32n].map(Number);

  function opened(datagram: Uint8Array): PacketBatch {
    const batch = new PacketBatch(1);
    batch.setDatagram(batch.add(0), datagram);
    batch.setKey(0, key);
    cipher.open(batch);
    return batch;
  }

  test('is written', () => {
    const batch = new PacketBatch(1);
    const at = writeHeader(batch, batch.add(0), type, low, high);
    batch.bytes.set(hexToBytes(packet.plaintext), at);
    finishPacket(batch, 0, at + packet.plaintext.length / 2, key);
    cipher.seal(batch);
    expect(bytesToHex(batch.datagram(0))).toBe(packet.datagram);
  });

  test('is read', () => {
    const batch = opened(hexToBytes(packet.datagram));
    expect(batch.crypto(0)).toBe(Crypto.done);
    expect([encryptedType(batch, 0), sequenceLow(batch, 0), sequenceHigh(batch, 0)]).toEqual([type, low, high]);
    expect(bytesToHex(batch.bytes.subarray(bodyStart(batch, 0), bodyEnd(batch, 0)))).toBe(packet.plaintext);
  });

  test('fails to open when cut short or given another type', () => {
    const datagram = hexToBytes(packet.datagram);
    expect(opened(datagram.subarray(0, -1)).crypto(0)).toBe(Crypto.failed);
    expect(opened(datagram.with(0, datagram[0] ^ 1)).crypto(0)).toBe(Crypto.failed);
  });
});
