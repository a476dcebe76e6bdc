// What an operator can ask of a zone.
import type { RegionHost } from './host/region-host.ts';
import { kickOf, type Session } from './region/sessions/sessions.ts';
import type { Job } from './storage/jobs.ts';
import { changeRecord } from './storage/player-record.ts';
import type { ZoneParts } from './zone-parts.ts';

export type Hosts = ReadonlyMap<number, RegionHost>;

export function findPlayer(hosts: Hosts, account: string): { host: RegionHost; session: Session } | undefined {
  for (const host of hosts.values()) {
    const session = host.isRunning ? host.state.sessions.byAccount.get(account) : undefined;
    if (session) return { host, session };
  }
  return undefined;
}

export function playerFacts(hosts: Hosts, account: string): Record<string, string | number | boolean> | undefined {
  const found = findPlayer(hosts, account);
  if (!found) return undefined;
  const { state, traffic } = found.host;
  const { entity, row, outbox, generation, ledger } = found.session;
  const { inputs } = state.sessions.rows;
  return {
    region: state.region,
    entity: entity.id,
    ...state.entities.positionOf(entity),
    gateway: traffic.attachments.routeOf(entity.id)?.gateway ?? 'none',
    resumes: generation,
    bufferTicks: Math.max(0, inputs.newestTick(row) - state.time.tick),
    missedInputs: inputs.missed(row),
    unackedMessages: outbox.next - outbox.acked,
    pendingTransfers: ledger.sent.length,
  };
}

/** Returns whether the player is here. */
export function kick(hosts: Hosts, account: string, detail: string, banSeconds: number): boolean {
  const found = findPlayer(hosts, account);
  found?.host.traffic.arrive({ type: 'leave', entity: found.session.entity.id, ending: kickOf(detail, banSeconds) });
  return found !== undefined;
}

/** Bans an account that is not in the world, or with 0 lifts its ban. A session that it has after all ends at its next save. */
export function* ban(zone: ZoneParts, account: string, seconds: number): Job {
  const { banSeconds = 0 } = kickOf('', seconds);
  yield* changeRecord(zone.store, account, ({ record }) => {
    const bannedUntilUnixMs = banSeconds === 0 ? 0 : zone.unixMs() + 1000 * banSeconds;
    return bannedUntilUnixMs === record.bannedUntilUnixMs ? undefined : { ...record, bannedUntilUnixMs };
  });
}
