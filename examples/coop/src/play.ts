// One player's evening, as a game's client would script it: a party, a word, a queue, and a match.
import { connect, joinLobby, type Lobby } from 'fraynet/client';
import { steer } from './bots.ts';
import { camp } from './camp.ts';
import { coop, type Coop } from './lobby.ts';

const FRAME_MS = 16;

function until<Value>(lobby: Lobby<Coop>, find: () => Value | false | undefined): Promise<Value> {
  return new Promise((resolve) => {
    const stop = lobby.onChange(check);
    function check(): void {
      const found = find();
      if (!found) return;
      stop();
      resolve(found);
    }
    check();
  });
}

/** With a `friend`, it invites that account and leads. With none, it waits to be invited. */
export async function play(
  token: Uint8Array | string,
  friend: string | undefined,
  print: (line: string) => void,
): Promise<void> {
  const client = await connect(camp, { token });
  const lobby = joinLobby(client, coop);
  const frames = setInterval(() => {
    const match = lobby.room?.match;
    client.update(performance.now(), { move: { x: 0, y: 0 } });
    match?.update(performance.now(), steer(match.state, match.seat, match.tick));
  }, FRAME_MS);
  const gone = client.closed.then(({ reason }) => Promise.reject(new Error(`the session has ended: ${reason}`)));
  lobby.onChat(({ scope, account, text }) => print(`[${scope}] ${account}: ${text}`));
  try {
    await Promise.race([gone, friend === undefined ? follow(lobby) : lead(lobby, friend)]);
    const match = await Promise.race([gone, until(lobby, () => lobby.room?.match)]);
    match.onEvent('slain', ({ slime, by }) => print(`hero ${by} has slain slime ${slime}`));
    await Promise.race([gone, until(lobby, () => !lobby.room?.isStarted)]);
    print(`the match is ${match.status} at tick ${match.confirmedTick}, with checksum ${match.checksum}`);
  } finally {
    clearInterval(frames);
    client.close();
  }
}

async function lead(lobby: Lobby<Coop>, friend: string): Promise<void> {
  while ((await lobby.online({ accounts: [friend] })).length === 0) await new Promise((wake) => setTimeout(wake, 500));
  await lobby.invite(friend);
  const party = await until(lobby, () => lobby.party);
  await party.values.motto.set('no slime left behind');
  await party.say('ready when you are');
  await lobby.queue('dungeon');
  const room = await until(lobby, () => lobby.room);
  if (await room.values.torch.hold()) await room.say('follow my torch');
  if (room.isHost) await room.start();
}

async function follow(lobby: Lobby<Coop>): Promise<void> {
  await lobby.lookFor('dungeon');
  await lobby.accept(await until(lobby, () => lobby.invitations.at(0)));
}
