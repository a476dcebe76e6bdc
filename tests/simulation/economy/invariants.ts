// The economy's invariants. Each function says in words what is wrong, and gives nothing if all is well.
import type { EntityId } from '@fraynet/schema';
import { alive, type VirtualCluster } from '@fraynet/testing';
import type { Entity } from '@fraynet/world';
import type { RegionState, ZoneCore } from '@fraynet/zone';
import { CHEST_GOLD, CHESTS, ITEMS, MULES, START_GOLD, THIEVES, type EconomyGame } from './game.ts';
import type { MailService } from './mail-service.ts';
import { isHidden } from './secrets.ts';
import { LEFTOVER_ITEM } from './throwing.ts';
import type { Trader } from './trader.ts';

/** Twice that at which a gateway stops taking more, which leaves room for what it had read by then. */
const MAX_ZONE_BACKLOG_BYTES = 16 * 1024 * 1024;

type Cluster = VirtualCluster<EconomyGame>;

function entitiesIn(regions: readonly RegionState[]): Entity<EconomyGame>[] {
  return regions.flatMap(({ entities }) =>
    entities.byKind.flatMap((own) => [...own]),
  ) as unknown as Entity<EconomyGame>[];
}

export function sum<Item>(items: readonly Item[], count: (item: Item) => number | boolean): number {
  return items.reduce((total, item) => total + Number(count(item)), 0);
}

/** It holds at every moment. A zone whose epoch has passed does not count, since nobody listens to it. */
export function nothingIsInTwoPlaces(regions: readonly RegionState[]): string[] {
  const wrong: string[] = [];
  const owners = new Map<EntityId, number>();
  const holders: (Entity<EconomyGame> | undefined)[] = [];
  for (const { entities, region } of regions) {
    for (const own of entities.byKind) {
      for (const entity of own as unknown as Iterable<Entity<EconomyGame>>) {
        const { id, kind } = entity;
        const other = owners.get(id);
        if (other !== undefined) wrong.push(`entity ${id} is in regions ${other} and ${region} at once`);
        owners.set(id, region);
        for (const item of entity.goods.items) {
          const first = holders[item];
          if (item === LEFTOVER_ITEM) wrong.push(`${kind} ${id} holds an item that a handler made before it threw`);
          else if (first) wrong.push(`item ${item} is held by ${first.kind} ${first.id} and ${kind} ${id} at once`);
          holders[item] = entity;
        }
      }
    }
  }
  return wrong;
}

/** Once the faults have stopped, and everyone is in the world and at rest. */
export function worldIsWhole(cluster: Cluster, traders: readonly Trader[], mail: MailService): string[] {
  const { regions } = cluster;
  const entities = entitiesIn(regions);
  const wanted = { mule: MULES, thief: THIEVES, chest: CHESTS, player: traders.length };
  const wrong = Object.entries(wanted).flatMap(([kind, count]) => {
    const found = entities.filter((entity) => entity.kind === kind).length;
    return found === count ? [] : `there are ${found} of the kind ${kind}, not ${count}`;
  });
  const timers = sum(regions, (region) => region.timers.size);
  const walkers = entities.filter((entity) => 'reins' in entity).length;
  if (timers !== walkers) wrong.push(`${walkers} mules and thieves have ${timers} timers`);
  return [
    ...wrong,
    ...goodsAreConserved(entities, traders.length),
    ...eachEndedOnce(entities),
    ...traders.flatMap((trader) => traderIsRight(trader, entities, mail)),
    ...queuesAreEmpty(cluster, traders.length),
  ];
}

/** That no item exists twice is checked at every moment. */
function goodsAreConserved(entities: readonly Entity<EconomyGame>[], traders: number): string[] {
  const gold = sum(entities, (entity) => entity.goods.gold + (entity.kind === 'player' ? entity.purse.spent : 0));
  const minted = START_GOLD * traders + CHEST_GOLD * CHESTS;
  const wrong = gold === minted ? [] : [`the world holds ${gold} gold, not ${minted}`];
  const held = new Set(entities.flatMap(({ goods }) => goods.items));
  for (let item = 1; item <= ITEMS; item++) if (!held.has(item)) wrong.push(`item ${item} is lost`);
  return wrong;
}

/** Each effect has applied once, and each task and transfer has had one `done`. */
function eachEndedOnce(entities: readonly Entity<EconomyGame>[]): string[] {
  return (['effects', 'tasks', 'transfers'] as const).flatMap((what) => {
    const [begun, ended, begunSum, endedSum] = (['begun', 'ended', 'begunSum', 'endedSum'] as const).map((field) =>
      sum(entities, ({ tally }) => tally[what][field]),
    );
    if (begun !== ended) return `${begun} ${what} began, and ${ended} ended`;
    return begunSum === endedSum ? [] : `the ${what} that ended are not those that began`;
  });
}

/** It holds at every moment. */
export function queuesAreBounded(cluster: Cluster, regions: readonly RegionState[]): string[] {
  const sessions = regions.flatMap((region) => [...region.sessions.byEntity.values()]);
  const backlogs = alive(cluster.gateways).map(({ core }) => core.gauges().zone_backlog_bytes);
  return [
    ...sessions.flatMap(({ outbox, login }) =>
      outbox.isOverfull ? `${login.account}'s outbox is over its limit` : [],
    ),
    ...backlogs.flatMap((bytes) => (bytes > MAX_ZONE_BACKLOG_BYTES ? `a gateway holds ${bytes} bytes for zones` : [])),
  ];
}

/** Whatever waits in a world at rest has leaked. */
function queuesAreEmpty(cluster: Cluster, players: number): string[] {
  const gateways = alive(cluster.gateways).map(({ core }) => core.gauges());
  const outsideZones = {
    'bytes for zones': sum(gateways, (gauges) => gauges.zone_backlog_bytes),
    handshakes: sum(gateways, (gauges) => gauges.handshakes),
    'spare connections': sum(gateways, (gauges) => gauges.connections) - players,
    'spare viewers': sum(alive(cluster.aois), ({ core }) => core.gauges().viewers) - players,
  };
  const left = [...alive(cluster.zones).map(({ core }) => inFlight(core)), outsideZones].flatMap((counts) =>
    Object.entries(counts),
  );
  return left.flatMap(([what, count]) => (count > 0 ? `${count} ${what} are left` : []));
}

function traderIsRight(trader: Trader, all: readonly Entity<EconomyGame>[], mail: MailService): string[] {
  const { account, player, commands, isInGuild } = trader;
  const own = all.find(({ id }) => id === player?.core.replica?.entity);
  if (!player?.core.isInWorld || own?.kind !== 'player') return [`${account} is not in the world`];
  const wrong = commands.faultsAgainst(own.history.commands).map((fault) => `${account}'s ${fault}`);
  wrong.push(...mail.runsWithoutCause(account, own));
  if (own.gait.taps > trader.taps) wrong.push(`${account} made ${trader.taps} taps, and ${own.gait.taps} ran`);
  if (!trader.hasOwnSecret) wrong.push(`${account} was never sent its owner-only data`);
  if (player.client.self.goods.gold !== own.goods.gold) wrong.push(`${account} is shown the wrong gold`);
  const others = all.filter((other) => other !== own && !isHidden(other.kind, other.body.position.y, isInGuild));
  const { entities } = player.client;
  const isShown = ({ id, body }: Entity<EconomyGame>): boolean => {
    const seen = entities.get(id)?.body.position;
    return seen?.x === body.position.x && seen.z === body.position.z;
  };
  if (entities.size !== others.length || !others.every(isShown)) wrong.push(`${account}'s view differs from the world`);
  return wrong;
}

/** A history that a crash has cut off may ring the same bell as the one that survives. */
export function noBellIsHeardTwice(traders: readonly Trader[], rung: readonly string[]): string[] {
  const countIn = (bells: readonly string[], bell: string): number => bells.filter((other) => other === bell).length;
  return traders.flatMap(({ account, bells }) =>
    bells.some((bell) => countIn(bells, bell) > countIn(rung, bell)) ? `${account} heard a bell twice` : [],
  );
}

/** For a run in which no zone has crashed and nobody has left. */
export function nothingIsLost(cluster: Cluster, traders: readonly Trader[], bells: readonly string[]): string[] {
  const wrong: string[] = [];
  if (cluster.counters.total('takeovers') > 0) wrong.push('a region was taken over from a zone that was alive');
  for (const { account, bells: heard, commands, despawnedMules } of traders) {
    if (!bells.every((bell) => heard.includes(bell))) wrong.push(`${account} missed a bell`);
    const unrun = commands.sent.length - commands.count('answered') - commands.count('failed');
    if (unrun > 0) wrong.push(`${unrun} of ${account}'s commands were refused, or have an unknown outcome`);
    if (despawnedMules > 0) wrong.push(`${account} saw a mule despawn`);
  }
  return wrong;
}

/** Counts, by name, what a zone still has in flight. In a world at rest each count is 0. */
function inFlight({ states, hosts }: ZoneCore): Record<string, number> {
  const all = states.flatMap(({ sessions }) => [...sessions.byEntity.values()]);
  const traffics = [...hosts.values()].map(({ traffic }) => traffic);
  return {
    'unacked messages': sum(all, ({ outbox }) => outbox.next - outbox.acked),
    'queues of replies': sum(all, ({ queue }) => !queue.isEmpty),
    'unfinished transfers': sum(all, ({ ledger }) => ledger.sent.length),
    'unfinished tasks': sum(states, ({ tasks }) => tasks.size),
    'kept effects and outcomes': sum(states, ({ kept }) => kept.size),
    'outboxes with mail': sum(traffics, ({ neighbours }) => !neighbours.outbox.isEmpty),
    'regions with unsaved leavers': sum(traffics, ({ saver }) => !saver.leavers.isEmpty),
  };
}

/** Names the stretch of a session between two crashes, if one of these regions has the player. */
export function eraOf(regions: readonly RegionState[], player: EntityId): string | undefined {
  const session = regions.map(({ sessions }) => sessions.byEntity.get(player)).find((one) => one !== undefined);
  return session && `${player} of ${session.login.session} since ${session.era}`;
}
