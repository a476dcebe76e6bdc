// Parties and rooms on real processes.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect, joinLobby } from '@fraynet/client';
import { camp } from '@fraynet/coop/camp';
import { coop } from '@fraynet/coop/lobby';
import { play } from '@fraynet/coop/play';
import { LOBBY_API } from '@fraynet/lobby';
import { grpcClient } from '@fraynet/rpc';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { eventually, folderWith, Fraynet, run } from '@fraynet/test-support';
import { expect, onTestFinished, test } from 'vitest';

const COOP = { FRAYNET_GAME: join(packageRoot(), 'examples/coop/src/server.ts') };

async function lobbyApi(fraynet) {
  const api = await grpcClient(LOBBY_API, { address: await fraynet.says(/ctl status --server (\S+)/) });
  onTestFinished(() => api.close());
  return { api, tokenFor: async (account) => (await api.call('IssueToken', { account })).token };
}

test('the co-op example forms a party, chats, queues and plays a match, whose recording replays', async () => {
  const cwd = folderWith();
  const dev = new Fraynet('dev --port 0 --grpc-port 0 --viewer-port 0 --record tapes', { cwd, env: COOP });
  const { tokenFor } = await lobbyApi(dev);
  const [ann, bob] = [[], []];
  await Promise.all([
    play(await tokenFor('ann'), 'bob', (line) => ann.push(line)),
    play(await tokenFor('bob'), undefined, (line) => bob.push(line)),
  ]);
  expect(bob).toEqual(ann);
  expect(ann.slice(0, 2)).toEqual(['[party] ann: ready when you are', '[room] ann: follow my torch']);
  expect(ann.filter((line) => line.includes('has slain'))).toHaveLength(6);
  expect(ann.at(-1)).toMatch(/the match is finished/);

  await dev.stop();
  const file = readdirSync(join(cwd, 'tapes')).find((name) => name.startsWith('room'));
  expect(await run(`replay tapes/${file}`, { cwd, env: COOP })).toMatchObject({ code: 0 });
  expect(dev.stderr).not.toMatch(/"level":"error"/);
});

test('two lobbies on NATS follow the weights file, explain and ban, and one carries on when the other is killed', async () => {
  const cwd = folderWith({ 'weights.yaml': '\ufeffrating: { weight: "3", limit: none }\r\n' });
  const cluster = new Fraynet('cluster --port 0 --viewer-port 0 --lobbies 2 --matchmaking weights.yaml', {
    cwd,
    env: COOP,
  });
  const { api, tokenFor } = await lobbyApi(cluster);
  async function guest(account) {
    const client = await connect(camp, { token: await tokenFor(account) });
    onTestFinished(() => client.close());
    return joinLobby(client, coop);
  }
  const [ann, bob, cat] = await Promise.all(['ann', 'bob', 'cat'].map(guest));
  async function ratingWeight() {
    await bob.room?.leave();
    await bob.queue('dungeon');
    const { criteria } = await eventually(() => api.call('ExplainMatch', { account: 'bob' }));
    return criteria.find(({ name }) => name === 'rating').weight;
  }
  await ann.queue('dungeon');
  expect(await ratingWeight()).toBe(3);
  writeFileSync(join(cwd, 'weights.yaml'), 'rating: { weight: 7, limit: none }\n');
  await eventually(async () => expect(await ratingWeight()).toBe(7));
  writeFileSync(join(cwd, 'weights.yaml'), '# A slip.\nratnig: 9\n');
  await cluster.says(/(?:weights\.yaml.*line 2.*ratnig.*){2}/s);
  await eventually(async () => expect(await ratingWeight()).toBe(7));

  await api.call('BanFromRooms', { account: 'cat', seconds: 60 });
  await expect(cat.queue('dungeon')).rejects.toMatchObject({ name: 'LobbyError', reason: 'banned' });
  await api.call('BanFromRooms', { account: 'cat', seconds: 0 });

  process.kill(Number(await cluster.says(/^lobby-1 +pid (\d+)/m)), 'SIGKILL');
  await Promise.all([cat.queue('dungeon'), ann.room.say('still here'), bob.room.say('me too')]);
  await eventually(() => expect([ann, bob, cat].map(({ room }) => room.members.length)).toEqual([3, 3, 3]));
});

test('bots get their tokens from --lobby, queue, and play the rooms that they get', async () => {
  const cwd = folderWith();
  const dev = new Fraynet('dev --port 0 --grpc-port 0 --viewer-port 0', { cwd });
  const address = await dev.says(/ctl status --server (\S+)/);
  const bots = await run(`bots --scenario matchmaking --lobby ${address} --count 12 --seconds 2 --json report.json`, {
    cwd,
  });
  expect(bots.code).toBe(0);
  expect(JSON.parse(readFileSync(join(cwd, 'report.json'), 'utf8'))).toMatchObject({
    connected: 12,
    dropped: 0,
    matched: 12,
  });
});

test('a weights file with a mistake stops a lobby from starting, with the line and the key', async () => {
  const cwd = folderWith({ 'weights.yaml': 'modes:\n  dungeon:\n    rating: -1\n' });
  const { code, messages } = await run('lobby --key-file good.key --matchmaking weights.yaml', { cwd });
  expect(code).toBe(2);
  expect(messages[0]).toMatch(/weights\.yaml.*line 3.*rating/);
});
