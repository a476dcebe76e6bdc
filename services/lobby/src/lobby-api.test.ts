import { randomBytes } from 'node:crypto';
import { request as httpRequest } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { json } from 'node:stream/consumers';
import { PRESENCE_SUBJECT } from '@fraynet/bus';
import { EmbeddedBus } from '@fraynet/bus/adapters';
import { grpcClient, listenGrpc, listenHttp, type ApiAccess } from '@fraynet/rpc';
import { recordingLog, testAuthority } from '@fraynet/test-support';
import { openRequest, portableAead, readToken, readUserData, requestOf } from '@fraynet/transport';
import { expect, onTestFinished, test } from 'vitest';
import { LOBBY_API, lobbyService, tokenRoute } from './lobby-api.ts';
import { MAX_WAITING, startLobby } from './start-lobby.ts';
import { gatewayBeacon } from './testing/beacons.ts';

const privateKey = randomBytes(32);
const SECRET = 'correct-horse-battery';
const ANN = { account: 'ann' };

async function serve(access: ApiAccess = {}, isOpen = true) {
  const [bus, { log, lines }] = [new EmbeddedBus(), recordingLog()];
  const store = { fault: undefined };
  const lobby = await startLobby({ privateKey, protocolId: 1n }, { id: 'lobby-1', bus, store, log });
  const where = { host: '127.0.0.1', port: 0 };
  const grpc = await listenGrpc({ ...where, access, services: [lobbyService(() => lobby)], log });
  const api = { route: tokenRoute(() => lobby), access, log };
  const http = await listenHttp({ ...where, services: () => new Map(), api });
  const gateway = { isOpen };
  const beacon = () => bus.publish(PRESENCE_SUBJECT, gatewayBeacon(7777, gateway));
  const timer = setInterval(beacon, 20);
  onTestFinished(async () => void (clearInterval(timer), await grpc.close(), await http.close()));
  beacon();
  await bus.flush();

  const post = (body, { headers = {}, ...options } = {}) =>
    new Promise((resolve, reject) => {
      const all = {
        method: 'POST',
        agent: false,
        headers: { 'content-type': 'application/json', ...headers },
        ...options,
      };
      (access.tls ? httpsRequest : httpRequest)(`${http.url}/v1/tokens`, all, async (response) => {
        resolve({ status: response.statusCode, ...(await json(response)) });
      })
        .on('error', reject)
        .end(typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body));
    });
  async function call(request, target = {}) {
    const client = await grpcClient(LOBBY_API, { address: grpc.address, ...target });
    return client.call('IssueToken', request).finally(client.close);
  }
  return { post, call, lines, lobby, gateway, store };
}

function identityIn(token: Uint8Array) {
  const { userData, clientId } = openRequest(requestOf(token), privateKey, portableAead)!;
  const { account, data } = readUserData(userData, clientId)!;
  return [account, [...data], readToken(token).addresses[0].port];
}

test('issues a token by gRPC and by HTTP', async () => {
  const { post, call } = await serve();
  const byGrpc = await call({ account: 'zoë', data: Uint8Array.of(1, 2) });
  const byHttp = await post({ account: 'zoë', data: 'AQI=', expireSeconds: 30 });
  expect(byGrpc).toMatchObject({ gateways: ['127.0.0.1:7777'], expireSeconds: 60 });
  expect(byHttp).toMatchObject({ status: 200, gateways: ['127.0.0.1:7777'], expireSeconds: 30 });
  for (const token of [byGrpc.token, Buffer.from(byHttp.token, 'base64')]) {
    expect(identityIn(token)).toEqual(['zoë', [1, 2], 7777]);
  }
  expect(await post({ ...ANN, data: null, expireSeconds: null })).toMatchObject({ status: 200, expireSeconds: 60 });
});

test('a bad request is told what is wrong, and a good one that no gateway is open', async () => {
  const { post, call, lobby } = await serve({}, false);
  for (const [body, status, error] of [
    ['{', 400, 'not JSON'],
    [Buffer.from('{"account":"zoë"}', 'latin1'), 400, 'not JSON in UTF-8'],
    ['null', 400, 'the body: '],
    [{ account: 7 }, 400, 'account: '],
    [{ account: '' }, 400, 'the account takes 0 bytes'],
    [{ ...ANN, expires: 5 }, 400, '"expires"'],
    [{ ...ANN, expireSeconds: 601 }, 400, '601'],
    [{ ...ANN, data: 'not base64' }, 400, 'data: '],
    [{ ...ANN, data: 'AAAA'.repeat(54) }, 400, 'at most 160'],
    [{ account: 'a'.repeat(5000) }, 413, 'over 4096 bytes'],
    [ANN, 503, 'no gateway is open'],
  ]) {
    expect(await post(body)).toEqual({ status, error: expect.stringContaining(error) });
  }
  await expect(call({})).rejects.toThrow('INVALID_ARGUMENT: the account takes 0 bytes');
  await expect(call(ANN)).rejects.toThrow('UNAVAILABLE: no gateway is open');
  expect(lobby.counters.drops.get('no-open-gateway')).toBe(2);
});

test('a gateway that has opened since its last beacon is named', async () => {
  const { lobby, gateway } = await serve({}, false);
  gateway.isOpen = true;
  expect((await lobby.issue(ANN)).gateways).toEqual(['127.0.0.1:7777']);
  expect([...lobby.counters.drops]).toEqual([]);
});

test('only so many requests wait for a gateway, and each leaves its place', async () => {
  const { lobby, gateway } = await serve({}, false);
  for (let round = 0; round < 2; round++) {
    const waiting = Array.from({ length: MAX_WAITING }, () => lobby.issue(ANN));
    const extra = lobby.issue(ANN);
    gateway.isOpen = round === 1;
    await expect(Promise.race([...waiting, extra])).rejects.toThrow('no gateway is open');
    expect(lobby.counters.drops.get('no-open-gateway')).toBe(round * (MAX_WAITING + 1) + 1);
    const outcomes = await Promise.allSettled(waiting);
    expect(outcomes[0].status).toBe(gateway.isOpen ? 'fulfilled' : 'rejected');
  }
});

test('a lobby that drains answers the requests that wait, and lets no more wait', async () => {
  const { lobby, gateway } = await serve({}, false);
  const refusals = [];
  lobby.issue(ANN).catch((error) => refusals.push(error.kind));
  await lobby.drain();
  expect(refusals).toEqual(['unavailable']);
  gateway.isOpen = true;
  await expect(lobby.issue(ANN)).rejects.toThrow('no gateway is open');
});

test('no token is issued while the store is lost', async () => {
  const { post, store } = await serve();
  store.fault = 'lost';
  expect((await post(ANN)).status).toBe(503);
  store.fault = undefined;
  expect((await post(ANN)).status).toBe(200);
});

test("a lobby does not take its own stall for a gateway's silence", async () => {
  const { lobby } = await serve();
  const stall = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1100);
  stall();
  const issued = lobby.issue(ANN);
  stall();
  expect((await issued).gateways).toEqual(['127.0.0.1:7777']);
});

test('nothing that a web page can send gets a token from a lobby on loopback', async () => {
  const { post } = await serve();
  expect((await post(ANN, { headers: { 'content-type': 'text/plain' } })).status).toBe(415);
  expect((await post('', { method: 'OPTIONS' })).status).toBe(405);
  expect((await post(ANN, { headers: { origin: 'null' } })).status).toBe(403);
  for (const host of ['game.example', '127.0.0.1.example:80'])
    expect((await post(ANN, { headers: { host } })).status).toBe(403);
  for (const host of ['localhost:80', '[::1]:80']) expect((await post(ANN, { headers: { host } })).status).toBe(200);
});

test('with a secret, only its bearer is served, under any host name', async () => {
  const { post, call, lines } = await serve({ secret: SECRET });
  for (const secret of [undefined, 'wrong', `${SECRET}x`]) {
    await expect(call(ANN, { secret })).rejects.toThrow('UNAUTHENTICATED');
    expect((await post(ANN, { headers: secret && { authorization: `Bearer ${secret}` } })).status).toBe(401);
  }
  expect((await call(ANN, { secret: SECRET })).token).toHaveLength(2048);
  expect((await post(ANN, { headers: { authorization: `bearer ${SECRET}`, host: 'lobby' } })).status).toBe(200);
  expect(lines.join()).not.toContain(SECRET);
});

test('with mTLS, only a client that the CA has signed is served, and it checks the server', async () => {
  const [{ ca, issue }, other] = [await testAuthority(), await testAuthority()];
  const { post, call } = await serve({ tls: { ...(await issue('127.0.0.1')), clientCa: ca } });
  const client = await issue('backend');
  expect((await call(ANN, { tls: { ca, ...client } })).token).toHaveLength(2048);
  expect((await post(ANN, { ca, ...client })).status).toBe(200);

  for (const tls of [{ ca }, { ca, ...(await other.issue('backend')) }]) {
    await expect(call(ANN, { tls })).rejects.toThrow('UNAVAILABLE');
    expect(await post(ANN, tls).catch(() => ({ status: 403 }))).toMatchObject({ status: 403 });
  }
  await expect(call(ANN)).rejects.toThrow('UNAVAILABLE');
  const impostor = await serve({ tls: await issue('elsewhere') });
  await expect(impostor.call(ANN, { tls: { ca } })).rejects.toThrow('does not match');
});

test.each(['0.0.0.0', '::'])('at %s, neither listener opens without a secret or mTLS', async (host) => {
  const { log } = recordingLog();
  // The port is no port, so nothing could listen even if the check were gone.
  const where = { host, port: -1 };
  for (const access of [{}, { tls: { cert: '', key: '' } }]) {
    await expect(listenGrpc({ ...where, access, services: [], log })).rejects.toThrow('would be open to anyone');
    const api = { route: tokenRoute(undefined), access, log };
    await expect(listenHttp({ ...where, services: () => new Map(), api })).rejects.toThrow('would be open to anyone');
  }
});
