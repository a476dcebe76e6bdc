// Each of these says in words what is wrong, and gives nothing if all is well.
import { isRecord, type EntityId } from '@fraynet/schema';
import type { Entity } from '@fraynet/world';
import type { PlayerRecord, RegionState } from '@fraynet/zone';
import type { VirtualCluster } from '../virtual-cluster.ts';
import type { Letters } from './letters.ts';
import { MULES, START_GOLD, THIEVES, type Market } from './market-game.ts';
import type { Trader } from './trader.ts';

/** Twice that at which a gateway stops taking more, which leaves room for what it had read by then. */
const MAX_ZONE_BACKLOG_BYTES = 16 * 1024 * 1024;

type Cluster = VirtualCluster<Market>;

function ownEntities(cluster: Cluster): { entity: Entity<Market>; region: number }[] {
  return cluster.regions.flatMap(({ entities, region }) =>
    entities.byKind.flatMap((own) =>
      [...own].map((entity) => ({ entity: entity as unknown as Entity<Market>, region })),
    ),
  );
}

function entitiesOf<Kind extends 'player' | 'mule' | 'thief'>(cluster: Cluster, kind: Kind): Entity<Market, Kind>[] {
  return ownEntities(cluster).flatMap(({ entity }) => (entity.kind === kind ? (entity as Entity<Market, Kind>) : []));
}

/** It holds at every moment. A zone whose epoch has passed does not count, since nobody listens to it. */
export function oneWriterEach(cluster: Cluster): string[] {
  const owners = new Map<EntityId, number>();
  return ownEntities(cluster).flatMap(({ entity: { id }, region }) => {
    const other = owners.get(id);
    owners.set(id, region);
    return other === undefined ? [] : `entity ${id} is in regions ${other} and ${region} at once`;
  });
}

/** It holds at every moment, so it would if everything but the store were lost. */
export function storedGoldIsConserved(cluster: Cluster, traders: readonly Trader[]): string[] {
  const records = new Map(traders.map(({ account }) => [account, cluster.savedPlayer(account)]));
  const goldOf = (value: unknown, field: string): number => (isRecord(value) ? Number(value[field]) : NaN);
  const holdings = ({ account, components, ledger }: PlayerRecord): number => {
    const purse = isRecord(components) ? components.purse : { gold: START_GOLD, spent: 0 };
    const isOnItsWay = (sent: PlayerRecord['ledger']['sent'][number]): boolean =>
      !records
        .get(sent.account)
        ?.ledger.received.some((had) => had.account === account && had.id === sent.id && had.accepted);
    const sentGold = ledger.sent.filter(isOnItsWay).reduce((sum, { data }) => sum + goldOf(data, 'gold'), 0);
    return goldOf(purse, 'gold') + goldOf(purse, 'spent') + sentGold;
  };
  const total = [...records.values()].reduce((sum, record) => sum + (record ? holdings(record) : START_GOLD), 0);
  return total === START_GOLD * traders.length
    ? []
    : [`the store holds ${total} gold, not ${START_GOLD * traders.length}`];
}

/** Once the faults have stopped, and everyone is in the world and at rest. */
export function worldIsWhole(cluster: Cluster, traders: readonly Trader[], letters: Letters): string[] {
  const wrong: string[] = [];
  const mules = entitiesOf(cluster, 'mule');
  const players = entitiesOf(cluster, 'player');
  if (mules.length !== MULES) wrong.push(`there are ${mules.length} mules, not ${MULES}`);
  const thieves = entitiesOf(cluster, 'thief');
  if (thieves.length !== THIEVES) wrong.push(`there are ${thieves.length} thieves, not ${THIEVES}`);
  if (players.length !== traders.length) wrong.push(`there are ${players.length} players, not ${traders.length}`);
  const timers = cluster.regions.reduce((sum, region) => sum + region.timers.size, 0);
  const walkers = mules.length + thieves.length;
  if (timers !== walkers) wrong.push(`${walkers} mules and thieves have ${timers} timers`);
  const gold = players.reduce((sum, { purse }) => sum + purse.gold + purse.spent, 0);
  if (gold !== START_GOLD * traders.length)
    wrong.push(`the world holds ${gold} gold, not ${START_GOLD * traders.length}`);
  const shown = [...mules, ...thieves.filter(({ veil }) => veil.secret.length === 0)];
  return [
    ...wrong,
    ...traders.flatMap((trader) => traderIsRight(trader, players, shown)),
    ...traders.flatMap(({ account, player, letters: logins }) => {
      const era = eraOf(cluster.regions, player?.core.replica?.entity ?? 0);
      return letters.faultsOf(logins.at(-1) ?? [], era).map((fault) => `${account} ${fault}`);
    }),
    ...queuesAreEmpty(cluster, traders.length),
  ];
}

/** Names the stretch of a session between two crashes, if one of these regions has the player. */
export function eraOf(regions: readonly RegionState[], player: EntityId): string | undefined {
  const session = regions.map(({ sessions }) => sessions.byEntity.get(player)).find((one) => one !== undefined);
  return session && `${player} of ${session.login.session} since ${session.era}`;
}

/** It holds at every moment. */
export function queuesAreBounded(cluster: Cluster): string[] {
  const sessions = cluster.regions.flatMap((region) => [...region.sessions.byEntity.values()]);
  const overfull = sessions.filter(({ outbox }) => outbox.isOverfull);
  const backlogs = running(cluster.gateways).map(({ core }) => core.gauges().zone_backlog_bytes);
  return [
    ...overfull.map(({ login }) => `${login.account}'s outbox is over its limit`),
    ...backlogs.flatMap((bytes) => (bytes > MAX_ZONE_BACKLOG_BYTES ? `a gateway holds ${bytes} bytes for zones` : [])),
  ];
}

/** Whatever waits in a world at rest has leaked. */
function queuesAreEmpty(cluster: Cluster, players: number): string[] {
  const sum = <Item>(items: readonly Item[], count: (item: Item) => number): number =>
    items.reduce((total, item) => total + count(item), 0);
  const sessions = cluster.regions.flatMap((region) => [...region.sessions.byEntity.values()]);
  const gateways = running(cluster.gateways).map(({ core }) => core.gauges());
  const left = {
    'unacked messages': sum(sessions, ({ outbox }) => outbox.next - outbox.acked),
    'unfinished transfers': sum(sessions, ({ ledger }) => ledger.sent.length),
    'frozen entities': sum(cluster.regions, ({ departures }) => departures.frozen.size),
    'bytes for zones': sum(gateways, (gauges) => gauges.zone_backlog_bytes),
    handshakes: sum(gateways, (gauges) => gauges.handshakes),
    'spare connections': sum(gateways, (gauges) => gauges.connections) - players,
    'spare viewers': sum(running(cluster.aois), ({ core }) => core.gauges().viewers) - players,
  };
  return Object.entries(left).flatMap(([what, count]) => (count > 0 ? `${count} ${what} are left` : []));
}

function running<Process extends { readonly status: string }>(processes: readonly Process[]): Process[] {
  return processes.filter(({ status }) => status !== 'killed');
}

function traderIsRight(trader: Trader, players: Entity<Market, 'player'>[], mules: Entity<Market>[]): string[] {
  const { account, player, pending, purchases } = trader;
  const own = players.find(({ id }) => id === player?.core.replica?.entity);
  if (!player?.core.isInWorld || !own) return [`${account} is not in the world`];
  const wrong: string[] = [];
  if (pending > 0) wrong.push(`${pending} of ${account}'s commands hang`);
  if (own.gait.taps > trader.taps) wrong.push(`${account} made ${trader.taps} taps, and ${own.gait.taps} ran`);
  if (!trader.hasOwnSecret) wrong.push(`${account} was never sent its owner-only data`);
  const { confirmed, unknown } = purchases;
  if (own.purse.purchases < confirmed || own.purse.purchases > confirmed + unknown)
    wrong.push(`${account} has ${own.purse.purchases} purchases, with ${confirmed} confirmed and ${unknown} unknown`);
  if (player.client.self.purse.gold !== own.purse.gold) wrong.push(`${account} is shown the wrong gold`);
  const others = [...players, ...mules].filter((other) => other !== own);
  const { entities } = player.client;
  const isShown = ({ id, body }: Entity<Market>): boolean => {
    const shown = entities.get(id)?.body.position;
    return shown?.x === body.position.x && shown.z === body.position.z;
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
  const diaries = ownEntities(cluster).map(({ entity }) => entity.diary);
  const given = diaries.reduce((sum, { pokesGiven }) => sum + pokesGiven, 0);
  const taken = diaries.reduce((sum, { pokesTaken }) => sum + pokesTaken, 0);
  const wrong = given === taken ? [] : [`${given} effects were sent, and ${taken} ran`];
  const made = traders.reduce((sum, { commands }) => sum + commands, 0);
  const ran = entitiesOf(cluster, 'player').reduce((sum, { gait }) => sum + gait.commands, 0);
  if (made !== ran) wrong.push(`${made} commands were sent, and ${ran} ran`);
  if (cluster.counters.total('takeovers') > 0) wrong.push('a region was taken over from a zone that was alive');
  for (const { account, bells: heard, purchases, despawnedMules } of traders) {
    if (!bells.every((bell) => heard.includes(bell))) wrong.push(`${account} missed a bell`);
    if (purchases.unknown > 0) wrong.push(`${account} has a purchase whose outcome is unknown`);
    if (despawnedMules > 0) wrong.push(`${account} saw a mule despawn`);
  }
  return wrong;
}
