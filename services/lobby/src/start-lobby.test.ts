import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { EmbeddedBus } from '@fraynet/bus/adapters';
import { defineLobby, defineLobbyServer } from '@fraynet/rooms';
import { openFileStore } from '@fraynet/store/adapters';
import { eventually, recordingLog, scratchDir } from '@fraynet/test-support';
import { expect, onTestFinished, test } from 'vitest';
import { startLobby } from './start-lobby.ts';

async function readyLobby(dir: string) {
  const store = await openFileStore(dir);
  onTestFinished(() => store.close());
  const server = defineLobbyServer(defineLobby({ modes: { duel: { players: { min: 2, max: 2 } } } }));
  const context = { id: 'lobby-1', bus: new EmbeddedBus(), store, log: recordingLog().log };
  const lobby = await startLobby({ privateKey: randomBytes(32), protocolId: 1n, server }, context);
  await eventually(() => expect(lobby.ready).toBe(true));
  return lobby;
}

test('a stop waits for the last edit to be stored', async () => {
  const lobby = await readyLobby(scratchDir());
  const banned = lobby.banFromRooms('ann', 60);
  await expect(Promise.all([lobby.stop(), banned])).resolves.toEqual([undefined, undefined]);
});

test('a stop that leaves an edit unsaved fails', async () => {
  const dir = scratchDir();
  const lobby = await readyLobby(dir);
  rmSync(join(dir, 'lobby.kv'));
  void lobby.banFromRooms('ann', 60).catch(() => undefined);
  await expect(lobby.stop()).rejects.toThrow("could not save the lobby's last edit");
});
