// Every way in which gold and items change hands, written as a studio would write it, with no care for crashes.
import type { Entity, Player, ServerOptions, World } from '@fraynet/world';
import {
  CHEST_GOLD,
  CHESTS,
  hasRun,
  ITEMS,
  REACH_M,
  REMEMBERED_POKES,
  ROAM_M,
  traderOf,
  withRun,
  type EconomyGame,
  type GameHooks,
} from './game.ts';
import { throwingBy } from './throwing.ts';

/** From each border, so that a chest is often within reach from another region. */
const CHEST_M = 7;
const DRIFT_M = 8;

type Holder = Entity<EconomyGame>;
type Progress = Holder['tally']['effects'];
type Options = ServerOptions<EconomyGame>;
type Command = Options['commands']['buy'];

interface Goods {
  readonly gold: number;
  readonly items: readonly number[];
}

export type Trades = Pick<Options, 'commands' | 'effects' | 'tasks' | 'transfers'> & {
  readonly timers: Omit<Options['timers'], 'turn'>;
};

/** A random number within that of 0. */
export function spread(world: World<EconomyGame>, metres: number): number {
  return (2 * world.random() - 1) * metres;
}

/** Puts out the chests, with all the items in them. */
export function stockChests(world: World<EconomyGame>): void {
  const items = Array.from({ length: ITEMS }, (_, index) => index + 1);
  for (let chest = 0; chest < CHESTS; chest++) {
    world.spawn('chest', {
      body: { position: { x: chest & 1 ? CHEST_M : -CHEST_M, y: 0, z: chest & 2 ? CHEST_M : -CHEST_M } },
      goods: { gold: CHEST_GOLD, items: items.filter((item) => item % CHESTS === chest) },
    });
  }
}

export function tradesOf(hooks: GameHooks): Trades {
  const throwing = throwingBy(hooks);
  const leftBehind = (what: string) => (): void => hooks.onViolation(`a handler that threw left ${what} behind`);

  /** The command is noted in its trader's history. It is given a number that no other trader's command has. */
  const noted = (handler: Command): Command =>
    throwing((world, player: Player<EconomyGame>, { number, gold }) => {
      const { id, purse, history } = player.entity;
      if (number <= purse.lastCommand || hasRun(history.commands, number))
        hooks.onViolation(`command ${number} ran on ${id} after ${purse.lastCommand}`);
      purse.lastCommand = number;
      history.commands = withRun(history.commands, number);
      return handler(world, player, { number: 100 * number + traderOf(player.account), gold });
    });

  /** The command deals with someone of these kinds who is within reach, and answers whether there was one. */
  const withSomeone = (
    kinds: readonly Holder['kind'][],
    deal: (world: World<EconomyGame>, entity: Holder, other: Holder, order: { number: number; gold: number }) => void,
  ): Command =>
    noted((world, { entity }, order) => {
      const other = someoneNear(world, entity, kinds);
      if (other) deal(world, entity, other, order);
      return other !== undefined;
    });

  return {
    commands: {
      buy: noted((world, player, { gold }) => {
        const { goods, purse } = player.entity;
        if (goods.gold < gold) return false;
        goods.gold -= gold;
        purse.spent += gold;
        return world.save(player, true);
      }),
      give: noted((world, player, { number, gold }) => {
        const recipient = someoneNear(world, player.entity, ['player']);
        if (!recipient) return false;
        begin(player.entity.tally.transfers, number);
        return world.transfer('gift', player, recipient, { number, ...remove(player.entity, gold) });
      }),
      poke: withSomeone(['player', 'mule', 'thief'], (world, entity, target, { number }) => {
        begin(entity.tally.effects, number);
        world.affect('poked', target, { number });
      }),
      pickUp: noted((world, { entity }) => gather(world, entity)),
      drop: noted((world, { entity }, { gold }) => {
        add(spawnLoot(world, entity.body.position), remove(entity, gold));
        return true;
      }),
      put: withSomeone(['chest'], (world, entity, chest, { number, gold }) => {
        hand(world, entity, chest, number, remove(entity, gold));
      }),
      take: withSomeone(['chest', 'mule'], (world, entity, source, { number, gold }) => {
        if (world.owns(source)) {
          add(entity, remove(source, gold));
        } else {
          begin(entity.tally.effects, number);
          world.affect('asked', source, { number, gold, by: entity.id });
        }
      }),
      trade: withSomeone(['player'], (world, entity, partner, { number, gold }) => {
        const offer = remove(entity, gold);
        if (world.owns(partner)) add(entity, remove(partner, 2 * gold));
        hand(world, entity, partner, number, offer);
      }),
      pay: withSomeone(['player', 'mule'], (world, entity, payee, { number, gold }) => {
        send(world, entity, payee, number, remove(entity, gold));
      }),
      mail: noted((world, { entity, account }, { gold }) => {
        // If this is undone, the next mail has the same number. So a task that started too soon is seen to run twice.
        const number = entity.tally.tasks.begun + 1;
        begin(entity.tally.tasks, number);
        world.start('mail', entity, { trader: traderOf(account), number, ...remove(entity, gold) });
        return true;
      }),
    },
    effects: {
      poked: throwing((_world, entity, { number }) => {
        if (!('pokes' in entity)) return;
        const { recent } = entity.pokes;
        if (recent.includes(number)) hooks.onViolation(`effect ${number} ran twice on ${entity.id}`);
        entity.pokes.recent = [...recent, number].slice(-REMEMBERED_POKES);
        end(entity.tally.effects, number);
      }),
      paid: throwing((_world, entity, { number, ...goods }) => {
        end(entity.tally.effects, number);
        add(entity, goods);
      }),
      asked: throwing((world, entity, { number, gold, by }) => {
        end(entity.tally.effects, number);
        const asker = world.get(by);
        if (asker) hand(world, entity, asker, number, remove(entity, gold));
      }),
      leftover: leftBehind('an effect'),
    },
    timers: {
      drift: throwing((world, loot) => {
        if (!hooks.isOpen(world.tick)) return;
        world.after(0.5 + world.random(), 'drift', loot, {});
        if (world.random() < 0.3) gather(world, loot);
        const { x, z } = loot.body.position;
        loot.body.position = { x: 0.8 * x + spread(world, DRIFT_M), y: 0, z: 0.8 * z + spread(world, DRIFT_M) };
      }),
      leftover: leftBehind('a timer'),
    },
    tasks: {
      mail: {
        run: ({ number }) => Promise.resolve(number),
        // What was delivered lands at a random place. So does a refund whose sender has left.
        done: throwing((world, entity, outcome, { number, ...goods }) => {
          if (outcome.ok && outcome.value !== number) hooks.onViolation(`task ${number} got the result of another`);
          const place = { x: spread(world, ROAM_M), y: 0, z: spread(world, ROAM_M) };
          const receiver = entity && !outcome.ok ? entity : spawnLoot(world, place);
          end(receiver.tally.tasks, number);
          add(receiver, goods);
        }),
      },
      leftover: { run: () => Promise.resolve(0), done: leftBehind('a task') },
    },
    transfers: {
      gift: {
        receive: throwing((_world, { entity }: Player<EconomyGame>, goods) => {
          // So that refunds are tried too.
          if (goods.gold % 5 === 0) return false;
          add(entity, goods);
          return true;
        }),
        done: throwing((_world, { entity }: Player<EconomyGame>, accepted, { number, ...goods }) => {
          end(entity.tally.transfers, number);
          if (!accepted) add(entity, goods);
        }),
      },
    },
  };
}

function someoneNear(world: World<EconomyGame>, entity: Holder, kinds: readonly Holder['kind'][]): Holder | undefined {
  const near = world.within(entity.body.position, REACH_M);
  const others = near.filter(({ id, kind }) => id !== entity.id && kinds.includes(kind));
  return others.at(Math.floor(world.random() * others.length));
}

/** Takes up to that much gold from a holder, and the item that it has had longest. */
function remove({ goods }: Holder, most: number): Goods {
  const { gold, items } = goods;
  goods.gold -= Math.min(gold, most);
  goods.items = items.slice(1);
  return { gold: Math.min(gold, most), items: items.slice(0, 1) };
}

function add({ goods }: Holder, { gold, items }: Goods): void {
  goods.gold += gold;
  goods.items = [...goods.items, ...items];
}

/** The receiver must be of a kind that is never despawned, or a player, since an effect for anything else may be dropped. */
function send(world: World<EconomyGame>, from: Holder, to: Holder, number: number, goods: Goods): void {
  begin(from.tally.effects, number);
  world.affect('paid', to, { number, ...goods });
}

function hand(world: World<EconomyGame>, from: Holder, to: Holder, number: number, goods: Goods): void {
  if (world.owns(to)) add(to, goods);
  else send(world, from, to, number, goods);
}

function spawnLoot(world: World<EconomyGame>, position: Holder['body']['position']): Holder {
  const loot = world.spawn('loot', { body: { position } });
  world.after(0.5 + world.random(), 'drift', loot, {});
  return loot;
}

/** Takes in the loot within reach that this region owns, and returns whether there was any. */
function gather(world: World<EconomyGame>, entity: Holder): boolean {
  const near = world.within(entity.body.position, REACH_M, 'loot');
  const found = near.filter((loot) => loot.id !== entity.id && world.owns(loot));
  for (const loot of found) {
    add(entity, loot.goods);
    entity.tally.tasks.ended += loot.tally.tasks.ended;
    entity.tally.tasks.endedSum += loot.tally.tasks.endedSum;
    world.despawn(loot);
  }
  return found.length > 0;
}

function begin(progress: Progress, number: number): void {
  progress.begun++;
  progress.begunSum += number;
}

function end(progress: Progress, number: number): void {
  progress.ended++;
  progress.endedSum += number;
}
