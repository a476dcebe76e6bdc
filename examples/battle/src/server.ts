import { defineServer } from 'fraynet/server';
import { decodeArea } from './area.ts';
import { combat, hit, reloaded, respawn, scored } from './combat.ts';
import { EQUIPMENT_SLOTS, game, randomItem, roll } from './game.ts';
import { standingPlace } from './map.ts';
import { spawnNpcs, walkNpcs, wander } from './npcs.ts';

export { bots } from './bots.ts';

export default defineServer(game, {
  onStart: spawnNpcs,

  onJoin(world, { entity, data, isNew }) {
    const random = (): number => world.random();
    entity.body.position = standingPlace(decodeArea(data), random);
    // Timers are not saved, so one who left while dead or reloading starts afresh.
    respawn(world, entity);
    if (!isNew) return;
    Object.assign(entity.attributes, {
      mana: roll(random, 1000),
      stamina: roll(random, 1000),
      armour: roll(random, 1000),
    });
    for (const trait of ['strength', 'agility', 'intellect', 'spirit', 'luck'] as const)
      entity.traits[trait] = roll(random, 100);
    entity.equipment.slots = Array.from({ length: EQUIPMENT_SLOTS }, () => randomItem(random));
  },

  canAct: ({ action }) => action.current !== 'dead',
  systems: [walkNpcs, combat],
  timers: { reloaded, respawn, wander },
  effects: { hit, scored },

  commands: {
    equip(_world, { entity: { equipment } }, { slot, item }) {
      const worn = equipment.slots;
      equipment.slots = worn.with(slot, item);
      return worn[slot].id;
    },
  },
});
