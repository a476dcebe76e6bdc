import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { checkFits, checkFunction, checkInteger, checkKeys, checkName, checkRecord, isRecord } from '../checks.ts';
import { DefinitionError, shown } from '../errors.ts';
import { Detail } from '../fields/detail.ts';
import type { Field, Fields } from '../fields/field.ts';
import { StructField } from '../fields/struct.ts';
import type { Command, Effect, GameEvent, GameSpec } from '../game/declarations.ts';
import { GROUND, type GameMap, type GameOptions, type GroundAt } from '../game/game-options.ts';
import { resolveInterest, type Interest } from '../game/interest.ts';
import { RegionGrid } from '../game/region-grid.ts';
import {
  INPUT_COMPONENT,
  kindsOf,
  MAX_RECORD_BYTES,
  privateLanesOf,
  type ComponentLayout,
  type KindLayout,
} from './kind-layout.ts';
import { viewMaker, type ViewMaker } from './live-view.ts';
import { MessageLayout } from './message-layout.ts';

/** So that a datagram holds a send's inputs, and some history, even when all of them differ. */
const MAX_INPUT_BYTES = 64;
const MAX_TICKS_PER_SEND = 12;
const MAX_KINDS = 256;
const MAX_NAME_LENGTH = 64;

/** A declaration that has a name, and so a number on the wire. */
export interface Named {
  readonly name: string;
  readonly index: number;
  readonly payload: MessageLayout;
}

/** The options of a declaration. */
type OptionsOf<Declared> = Omit<Declared, 'declares' | 'fields' | 'returns'>;

export type TaskLayout = Named & { readonly result: MessageLayout };
export type CommandLayout = TaskLayout & OptionsOf<Command>;
export type EventLayout = Named & OptionsOf<GameEvent>;
export type EffectLayout = Named & OptionsOf<Effect>;

/** Declarations of one sort, by position and by name. */
class Catalog<Item extends { readonly name: string }> {
  readonly list: readonly Item[];
  readonly #what: string;
  readonly #byName: ReadonlyMap<string, Item>;

  constructor(what: string, list: readonly Item[]) {
    this.#what = what;
    this.list = list;
    this.#byName = new Map(list.map((item) => [item.name, item]));
  }

  get names(): string[] {
    return [...this.#byName.keys()];
  }

  find(name: string): Item | undefined {
    return this.#byName.get(name);
  }

  named(name: string): Item {
    const item = this.#byName.get(name);
    if (item) return item;
    throw new RangeError(`the game has no ${this.#what} ${shown(name)}; it has ${this.names.join(', ') || 'none'}`);
  }
}

/** A game's definition, checked and laid out for the services and the client. */
export class GameLayout {
  /** Empty if the game has none. */
  readonly name: string;
  readonly tickHz: number;
  readonly sendHz: number;
  readonly tickMs: number;
  /** State and input are sent on the ticks that this divides. */
  readonly ticksPerSend: number;
  readonly interest: Interest;
  readonly regions: RegionGrid;
  readonly kinds: Catalog<KindLayout>;
  readonly player: KindLayout;
  readonly input: StructField;
  readonly makeInputView: ViewMaker;
  /** Where a player's input is kept for other clients, if players are predicted. */
  readonly inputComponent: ComponentLayout | undefined;
  /** The lanes of the input that other clients are not sent. */
  readonly privateInputLanes: readonly number[];
  readonly map: GameMap | undefined;
  /** Stands for the map on the wire; 0 if there is none. */
  readonly mapCode: number;
  /** The height that an entity's position need not spell out on the wire. It is 0 without a map of `defineMap`'s. */
  readonly groundAt: GroundAt;
  readonly commands: Catalog<CommandLayout>;
  readonly events: Catalog<EventLayout>;
  readonly timers: Catalog<Named>;
  readonly tasks: Catalog<TaskLayout>;
  readonly effects: Catalog<EffectLayout>;
  readonly transfers: Catalog<Named>;
  readonly step: (player: object, input: object, dt: number, scene: object) => unknown;
  readonly simulate: ((scene: object, dt: number) => unknown) | undefined;
  /** The most that one entity or unreliable event can take in a batch. */
  readonly largestItemBytes: number;
  /** Covers all that crosses the wire, and nothing that only the server knows. */
  readonly hash: string;
  /** Covers the map and the regions too. Services work together only if it is the same. */
  readonly clusterHash: string;
  /** Covers `clusterHash` and who may be sent what. An aoi serves a region only if it is the same. */
  readonly viewHash: string;

  constructor(options: GameOptions<GameSpec>) {
    const sections = ['entities', 'input', 'commands', 'events', 'timers', 'tasks', 'effects', 'transfers'];
    const shared = ['predict', 'privateInput', 'step', 'simulate'];
    const settings = ['name', 'tickHz', 'sendHz', 'interest', 'regions', 'map'];
    checkKeys('defineGame', options, [...settings, ...sections, ...shared]);
    this.name = checkGameName(options.name);
    this.tickHz = checkInteger('tickHz', options.tickHz ?? 30, 10, 120);
    const slowestHz = Math.max(5, Math.ceil(this.tickHz / MAX_TICKS_PER_SEND));
    this.sendHz = checkInteger('sendHz', options.sendHz ?? this.tickHz, slowestHz, this.tickHz);
    this.tickMs = 1000 / this.tickHz;
    this.ticksPerSend = this.tickHz / this.sendHz;
    if (!Number.isInteger(this.ticksPerSend)) {
      throw new DefinitionError(`sendHz must divide tickHz, and ${this.sendHz} does not divide ${this.tickHz}`);
    }
    this.interest = resolveInterest(options.interest ?? {}, this.sendHz);
    this.regions = new RegionGrid(options.regions);

    checkRecord('entities', options.entities);
    this.input = new StructField('input', options.input);
    const kinds = kindsOf(options);
    if (kinds.length > MAX_KINDS)
      throw new DefinitionError(`entities has ${kinds.length} kinds; the most is ${MAX_KINDS}`);
    this.kinds = new Catalog('entity kind', kinds);
    const player = kinds.find(({ name }) => name === 'player');
    if (!player) throw new DefinitionError('entities needs a kind named player, which each client controls one of');
    if (player.countAt[Detail.owner] === 0) {
      throw new DefinitionError(
        `entities.player.${player.components[0].name} has the position, so it cannot be upTo: 'server'`,
      );
    }
    this.player = player;

    this.inputComponent = player.components.find(({ name }) => player.isPredicted && name === INPUT_COMPONENT);
    this.privateInputLanes = privateLanesOf(this.input, options.privateInput ?? []);
    // Each field also has a bit that says whether it changed.
    const inputBits = this.input.maxBits + this.input.members.length;
    checkFits('input', inputBits, MAX_INPUT_BYTES, 'send large things as commands');
    this.makeInputView = viewMaker(this.input, 0, 0, 'input');
    checkFunction('step', options.step);
    this.step = options.step as GameLayout['step'];
    this.simulate = options.simulate as GameLayout['simulate'];
    if (this.simulate !== undefined) checkFunction('simulate', this.simulate);
    if (this.simulate && !kinds.some(({ isPredicted }) => isPredicted))
      throw new DefinitionError('simulate moves the predicted kinds, and predict names none');
    this.map = checkMap(options.map);
    this.groundAt = (this.map as { [GROUND]?: GroundAt } | undefined)?.[GROUND] ?? ((): number => 0);
    this.mapCode = this.map ? 1 + parseInt(digest(this.map.hash).slice(0, 7), 16) : 0;

    const resultOf = ({ name }: Named, returns?: Field): MessageLayout =>
      new MessageLayout(`${name}'s result`, returns);
    this.commands = catalog('command', options.commands, (named, { returns, perSecond, ordered, durable }) => {
      return { ...named, result: resultOf(named, returns), perSecond, ordered, durable };
    });
    this.events = catalog('event', options.events, (named, { audience, reliable, ordered, predicted }) => {
      const bits = named.payload.field?.maxBits ?? 0;
      if (!reliable) checkFits(`events.${named.name}`, bits, MAX_RECORD_BYTES, 'make it reliable');
      if (reliable && typeof audience === 'object') this.#checkReach(named.name, audience.withinM);
      return { ...named, audience, reliable, ordered, predicted };
    });
    this.timers = catalog('timer', options.timers, (named) => named);
    this.tasks = catalog('task', options.tasks, (named, { returns }) => ({
      ...named,
      result: resultOf(named, returns),
    }));
    this.effects = catalog('effect', options.effects, (named, { durable }) => ({ ...named, durable }));
    this.transfers = catalog('transfer', options.transfers, (named) => named);
    const eventBits = this.events.list.map(({ reliable, payload }) => (reliable ? 0 : (payload.field?.maxBits ?? 0)));
    this.largestItemBytes = Math.max(
      ...kinds.map((kind) => kind.maxBytes),
      ...eventBits.map((bits) => Math.ceil(bits / 8)),
    );
    this.hash = digest(this.#describe());
    this.clusterHash = digest([this.hash, this.mapCode, this.regions.describe()]);
    this.viewHash = digest([this.clusterHash, this.#describeAudiences()]);
  }

  predictedKind(name: string): KindLayout {
    const kind = this.kinds.named(name);
    if (kind.isPredicted) return kind;
    throw new RangeError(`the kind ${name} is not predicted; add it to predict, or find it with within()`);
  }

  /** A region finds the audience of a reliable event among its own players and its ghosts. */
  #checkReach(name: string, withinM: number): void {
    const { count, borderM } = this.regions;
    if (count === 1 || withinM <= borderM) return;
    throw new DefinitionError(
      `events.${name} is reliable and reaches ${withinM} m, beyond regions.borderM of ${borderM}; raise that`,
    );
  }

  /** What an aoi goes by to keep data from a viewer, apart from each component's `upTo`, which `hash` covers. */
  #describeAudiences(): unknown {
    return [
      this.kinds.list.map(({ components, countAt }) =>
        components.slice(0, countAt[Detail.owner]).map(({ groupAt }) => groupAt ?? null),
      ),
      this.events.list.map(({ audience, reliable }) => [audience, reliable]),
      this.inputComponent ? this.privateInputLanes : [],
    ];
  }

  #describe(): unknown {
    const { near, mid, far } = this.interest;
    const describe = ({ field }: MessageLayout): unknown => field?.describe();
    return [
      [this.tickHz, this.sendHz],
      [near.radiusM, mid.radiusM, far.radiusM],
      this.kinds.list.map((kind) => kind.describe()),
      this.input.describe(),
      this.commands.list.map(({ name, payload, result }) => [name, describe(payload), describe(result)]),
      this.events.list.map(({ name, payload }) => [name, describe(payload)]),
    ];
  }
}

/** 16 hex digits that stand for any JSON value. */
export function digest(value: unknown): string {
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(value))).subarray(0, 8));
}

function checkGameName(name: unknown): string {
  if (name === undefined) return '';
  if (typeof name === 'string' && name.length > 0 && name.length <= MAX_NAME_LENGTH) return name.normalize();
  throw new DefinitionError(`name must be text of 1 to ${MAX_NAME_LENGTH} characters, not ${shown(name)}`);
}

function checkMap(map: unknown): GameMap | undefined {
  if (map === undefined || (isRecord(map) && typeof map.hash === 'string' && typeof map.raycast === 'function'))
    return map as GameMap | undefined;
  const given = map instanceof Promise ? 'a promise; await it' : shown(map);
  throw new DefinitionError(`map must be a map, with a hash and a raycast, not ${given}`);
}

function catalog<Declared extends { readonly declares: string; readonly fields: Fields }, Item extends Named>(
  sort: Declared['declares'],
  declarations: Readonly<Record<string, Declared>> | undefined,
  complete: (named: Named, declared: Declared) => Item,
): Catalog<Item> {
  checkRecord(`${sort}s`, declarations ?? {});
  const list = Object.entries(declarations ?? {}).map(([name, declared], index) => {
    checkName(`${sort}s`, name);
    const what = `${sort}s.${name}`;
    if (!isRecord(declared) || declared.declares !== sort) {
      throw new DefinitionError(`${what} must be made by ${sort}(), not ${shown(declared)}`);
    }
    const payload = new MessageLayout(name, new StructField(what, declared.fields));
    return complete({ name, index, payload }, declared);
  });
  return new Catalog(sort, list);
}
