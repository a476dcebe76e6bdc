import type { RollbackInput, RollbackState } from 'fraynet';
import { joinLobby, LobbyError } from 'fraynet/client';
import type { BotScenario } from 'fraynet/server';
import type { camp } from './camp.ts';
import { HEROES, REACH_M, type dungeon } from './dungeon.ts';
import { coop } from './lobby.ts';

/** A host starts with fewer than a full room after this long. */
const PATIENCE_MS = 3000;
const STRIKE_TICKS = 10;

/** Queues, plays the room that it gets, and queues again. Returns what to call on each tick. */
export function adventure(bot: Parameters<typeof joinLobby>[0]): (nowMs: number) => void {
  const lobby = joinLobby(bot, coop);
  let isBusy = false;
  let roomId = '';
  let enteredMs = 0;

  function ask(request: () => Promise<void>): void {
    if (isBusy) return;
    isBusy = true;
    // Whatever went wrong, the next tick looks at the lobby afresh.
    void request()
      .catch((error: unknown) => {
        if (!(error instanceof LobbyError)) throw error;
      })
      .finally(() => (isBusy = false));
  }

  return (nowMs) => {
    const { room } = lobby;
    if (!room) {
      if (lobby.isConnected) ask(() => lobby.queue('dungeon'));
      return;
    }
    if (room.id !== roomId) [roomId, enteredMs] = [room.id, nowMs];
    const { match, members } = room;
    const isEnough = members.length === HEROES || (members.length > 1 && nowMs - enteredMs > PATIENCE_MS);
    if (match && !room.isStarted) ask(() => room.leave());
    else if (match) match.update(nowMs, steer(match.state, match.seat, match.tick));
    else if (room.isHost && isEnough) ask(() => room.start());
  };
}

/** Stands in for a player's hands: walks to a slime that is alive, and strikes it. */
export function steer(
  { heroes, slimes }: RollbackState<typeof dungeon>,
  seat: number,
  tick: number,
): RollbackInput<typeof dungeon> {
  const hero = heroes[seat];
  const alive = slimes.filter(({ health }) => health > 0);
  const { x, y } = alive.at(seat % alive.length) ?? hero;
  const distanceM = Math.max(REACH_M, Math.hypot(x - hero.x, y - hero.y));
  return { move: { x: (x - hero.x) / distanceM, y: (y - hero.y) / distanceM }, strike: tick % STRIKE_TICKS === 0 };
}

const matchmaking: BotScenario<typeof camp> = {
  start(bot) {
    const play = adventure(bot);
    return (nowMs) => {
      play(nowMs);
      return { move: { x: 0, y: 0 } };
    };
  },
};

export const bots = { matchmaking };
