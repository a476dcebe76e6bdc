import {
  checkFits,
  checkFunction,
  checkInteger,
  checkKeys,
  checkName,
  checkRecord,
  DefinitionError,
  digest,
  isRecord,
  MessageLayout,
  shown,
  StructField,
  type EventLayout,
} from '@fraynet/schema';
import { HISTORY_MS, MAX_INPUT_BYTES, MAX_INPUT_BYTES_PER_SECOND, MAX_STATE_BYTES, WINDOW_MS } from './limits.ts';
import type { AnyRollbackOptions } from './options.ts';

/** A rollback game's definition, checked and laid out. */
export class RollbackLayout {
  readonly tickHz: number;
  readonly tickMs: number;
  readonly windowTicks: number;
  readonly historyTicks: number;
  readonly state: StructField;
  readonly input: StructField;
  /** The most that one input takes in a run, with the bits that say what has changed. */
  readonly inputBits: number;
  readonly start: AnyRollbackOptions['start'];
  readonly step: AnyRollbackOptions['step'];
  /** The shape of each part, as JSON, by its path. */
  readonly shapes: Readonly<Record<string, string>>;
  readonly hash: string;
  readonly #events: readonly EventLayout[];

  constructor(options: AnyRollbackOptions) {
    checkKeys('defineRollback', options, ['tickHz', 'state', 'input', 'events', 'start', 'step']);
    this.tickHz = checkInteger('tickHz', options.tickHz ?? 30, 10, 120);
    this.tickMs = 1000 / this.tickHz;
    this.windowTicks = (WINDOW_MS / 1000) * this.tickHz;
    this.historyTicks = (HISTORY_MS / 1000) * this.tickHz;
    this.state = new StructField('state', options.state);
    checkFits('state', 32 * this.state.laneCount, MAX_STATE_BYTES, 'lower its limits');
    this.input = new StructField('input', options.input);
    this.inputBits = 1 + this.input.members.length + this.input.maxBits;
    const maxInputBytes = Math.min(MAX_INPUT_BYTES, Math.floor(MAX_INPUT_BYTES_PER_SECOND / this.tickHz));
    checkFits('input', this.inputBits, maxInputBytes, 'lower its limits');
    this.#events = eventsOf(options.events ?? {});
    checkFunction('start', options.start);
    checkFunction('step', options.step);
    this.start = options.start;
    this.step = options.step;
    this.shapes = {
      tickHz: String(this.tickHz),
      state: JSON.stringify(this.state.describe()),
      input: JSON.stringify(this.input.describe()),
    };
    this.hash = digest([this.shapes, this.#events.map(({ name, payload }) => [name, payload.field?.describe()])]);
  }

  event(name: string): EventLayout {
    const event = this.#events.find((candidate) => candidate.name === name);
    if (event) return event;
    const names = this.#events.map((known) => known.name).join(', ');
    throw new RangeError(`the rollback game has no event ${shown(name)}; it has ${names || 'none'}`);
  }
}

function eventsOf(events: NonNullable<AnyRollbackOptions['events']>): EventLayout[] {
  checkRecord('events', events);
  return Object.entries(events).map(([name, declared], index) => {
    checkName('events', name);
    const given: unknown = declared;
    if (!isRecord(given) || given.declares !== 'event')
      throw new DefinitionError(`events.${name} must be made by event(), not ${shown(given)}`);
    const payload = new MessageLayout(name, new StructField(`events.${name}`, declared.fields));
    return { ...declared, name, index, payload };
  });
}
