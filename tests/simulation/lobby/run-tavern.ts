import { createHash } from 'node:crypto';
import { SYNC_MS, VirtualCluster } from '@fraynet/testing';
import { LEVELS, Nemesis } from '../nemesis.ts';
import type { SeedResult } from '../seed-result.ts';
import { StoredLobby } from './stored-lobby.ts';
import { tavernLobbyServer, tavernServer, type Tavern } from './tavern-game.ts';
import { Visitor } from './visitor.ts';

const VISITORS = 10;
const FAULTS_MS = 20_000;
/** Long enough for a client to log in again, and for a whole match. */
const SETTLE_MS = 25_000;
const STEP_MS = 30;

/** Plays in the lobby of a whole cluster, under faults that the seed chooses. `tamper` lets a test plant a bug. */
export function runTavern(seed: number, tamper?: (cluster: VirtualCluster<Tavern>) => void): SeedResult {
  const lobby = tavernLobbyServer({ profile: ({ account }) => ({ rating: 1500 + 60 * Number(account.at(-1)) }) });
  const cluster = new VirtualCluster({
    server: tavernServer,
    lobby,
    seed,
    gateways: 2,
    zones: 2,
    aois: 2,
    lobbies: 2,
    syncMs: SYNC_MS,
  });
  const violations: string[] = [];
  const report = (...found: readonly string[]): void =>
    void violations.push(...found.map((what) => `${(cluster.nowMs / 1000).toFixed(2)} s, in the lobby: ${what}`));
  const visitors: Visitor[] = [];
  for (let index = 0; index < VISITORS; index++) visitors.push(new Visitor(cluster, index, visitors, report));
  const level = LEVELS[seed % LEVELS.length];
  const nemesis = new Nemesis(cluster, visitors, level);
  const stored = new StoredLobby();
  const digest = createHash('sha256');
  cluster.bus.onPublish = (bytes) => digest.update(bytes);
  cluster.store.onWrite = (key) => {
    const entry = key.startsWith('lobby/') ? cluster.store.entries.get(key) : undefined;
    if (entry) digest.update(entry.value);
    if (entry) report(...stored.take(entry.value));
  };
  tamper?.(cluster);

  function playUntil(untilMs: number, isDone: () => boolean = () => false): void {
    while (cluster.nowMs < untilMs && violations.length === 0 && !isDone()) {
      for (const visitor of visitors) visitor.update();
      cluster.run(STEP_MS);
    }
  }
  const differences = (): string[] => visitors.flatMap((visitor) => visitor.differences(stored));
  try {
    playUntil(cluster.nowMs + 2000);
    playUntil(cluster.nowMs + FAULTS_MS, () => (nemesis.update(), false));
    for (const visitor of visitors) visitor.isActive = false;
    playUntil(nemesis.endMs);
    playUntil(cluster.nowMs + SETTLE_MS, () => differences().length === 0);
    if (violations.length === 0) report(...differences());
  } catch (error) {
    report(`a core threw ${error instanceof Error ? (error.stack ?? error.message) : String(error)}`);
  }

  const matches = visitors.flatMap((visitor) => [...visitor.matches]);
  if (matches.some(({ status }) => status === 'desynced')) report('the peers of a match have come to different states');
  for (const { process, message } of cluster.logLines.filter((line) => line.level === 'error'))
    report(`${process} logged "${message}"`);
  const counts = {
    'lobby requests': cluster.counters.total('requests'),
    'lobby conflicts': cluster.counters.total('log_conflicts'),
    'matches finished': matches.filter(({ status }) => status === 'finished').length,
  };
  const story = nemesis.story.map((line) => `in the lobby's run, ${line}`);
  return { seed, level, violations, story, digest: digest.digest('hex'), virtualSeconds: cluster.nowMs / 1000, counts };
}
