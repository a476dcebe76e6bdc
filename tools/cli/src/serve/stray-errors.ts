import { Counters, type Log } from '@fraynet/telemetry';
import { catchGameErrors } from '@fraynet/telemetry/adapters';
import { loadGame, type GameModule } from '../game/load-game.ts';

/** An interval that throws on every turn gets a line this often. */
const LOG_EVERY_MS = 1000;
const COUNTER = 'stray_errors';

/** Undefined in a process that serves no game. Until a service has started, the errors are counted apart. */
let counters: Counters | undefined;

/** Loads a game for the services of this process, which then outlives what the game's timers and promises throw. */
export function loadServedGame(path: string | undefined, log: Log): Promise<GameModule> {
  let loggedMs = -Infinity;
  let unlogged = 0;
  counters = new Counters();
  catchGameErrors((err) => {
    counters?.add(COUNTER);
    if (performance.now() - loggedMs < LOG_EVERY_MS) {
      unlogged++;
      return;
    }
    log.error({ err, ...(unlogged > 0 && { unlogged }) }, "the game's asynchronous code threw, and nothing caught it");
    [loggedMs, unlogged] = [performance.now(), 0];
  });
  return loadGame(path);
}

/** Moves the count to a service, which reports it for the whole process. */
export function countStrayErrorsIn(service: Counters): void {
  if (!counters) return;
  service.add(COUNTER, counters.total(COUNTER));
  counters = service;
}
