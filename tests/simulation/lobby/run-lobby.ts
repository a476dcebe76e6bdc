import { createHash } from 'node:crypto';
import { SYNC_MS, VirtualCluster } from '@fraynet/testing';
import { Nemesis } from '../nemesis.ts';
import { SeededRun, type SeedResult } from '../seeded-run.ts';
import { testLobbyServer, worldServer, type LobbyGame } from './game.ts';
import { StoredLobby } from './stored-lobby.ts';
import { Visitor, VISITORS } from './visitor.ts';

/** To settle may take long enough for a client to log in again, and for a whole match. */
const COURSE = { playMs: 20_000, hasFaults: true, restMs: 0, settleMs: 25_000 };

/** Plays in the lobby of a whole cluster, under faults that the seed chooses. `tamper` lets a test plant a bug. */
export function runLobby(seed: number, tamper?: (cluster: VirtualCluster<LobbyGame>) => void): SeedResult {
  const run = new LobbyRun(seed);
  tamper?.(run.cluster);
  run.play(COURSE);
  const { violations, story, ...result } = run.judge();
  const inLobby = (line: string): string => `in the lobby's run, ${line}`;
  return { seed, violations: violations.map(inLobby), story: story.map(inLobby), ...result };
}

class LobbyRun extends SeededRun<LobbyGame> {
  readonly cluster: VirtualCluster<LobbyGame>;
  readonly actors: readonly Visitor[];
  readonly nemesis: Nemesis<LobbyGame>;
  readonly #stored = new StoredLobby();
  readonly #digest = createHash('sha256');

  constructor(seed: number) {
    super();
    const lobby = testLobbyServer({ profile: ({ account }) => ({ rating: 1500 + 60 * Number(account.at(-1)) }) });
    const processes = { gateways: 2, zones: 2, aois: 2, lobbies: 2 };
    const cluster = new VirtualCluster({ server: worldServer, lobby, seed, ...processes, syncMs: SYNC_MS });
    this.cluster = cluster;
    this.actors = VISITORS.map((account) => new Visitor(cluster, account, this.report));
    this.nemesis = new Nemesis(cluster, this.actors, seed);
    cluster.bus.onPublish = (bytes) => this.#digest.update(bytes);
    cluster.store.onWrite = (key) => {
      const entry = key.startsWith('lobby/') ? cluster.store.entries.get(key) : undefined;
      if (entry) this.#digest.update(entry.value);
      if (entry) this.report(...this.#stored.take(entry.value));
    };
  }

  judge(): Omit<SeedResult, 'seed'> {
    const statuses = this.actors.flatMap(({ matches }) => [...matches].map(({ status }) => status));
    if (statuses.includes('desynced')) this.report('the peers of a match have come to different states');
    return this.result(this.#digest.digest('hex'), {
      'lobby requests': this.cluster.counters.total('requests'),
      'lobby conflicts': this.cluster.counters.total('log_conflicts'),
      'matches finished': statuses.filter((status) => status === 'finished').length,
    });
  }

  protected wrongAtRest(): string[] {
    return this.actors.flatMap((visitor) => visitor.differences(this.#stored));
  }
}
