import type { LogFields } from '@fraynet/platform/ports';
import type { Join } from '@fraynet/proto';
import { SequenceFilter, type InputCodec } from '@fraynet/replication';
import { readOnlyRow, type CommandLayout, type EntityId, type GameLayout } from '@fraynet/schema';
import type { DisconnectReason } from '@fraynet/transport';
import { EVERYONE_GROUP } from '@fraynet/world';
import type { EntityHandle } from './entities.ts';
import { InputTiming } from './input-timing.ts';
import { JitterBuffer } from './jitter-buffer.ts';
import { Outbox } from './outbox.ts';
import type { SnapshotReader, SnapshotWriter } from './snapshot-io.ts';
import type { TickState } from './tick-state.ts';

/** A player's stay in the world. It knows nothing of connections: a seat is the zone's own number for it. */
export class Session {
  readonly seat: number;
  readonly login: Join;
  readonly entity: EntityHandle;
  readonly inputs: JitterBuffer;
  readonly outbox = new Outbox();
  readonly commands = new SequenceFilter();
  /** What the game sees: a `Player`, and its `input`. */
  readonly player: object;
  readonly input: object;
  /** Names the player in a log line. */
  readonly context: LogFields;
  /** What the game's hooks last said. They are asked again after a restore. */
  groups = EVERYONE_GROUP;
  readonly promoted: EntityId[] = [];
  /** Set when the session is to end with the tick. */
  ending: { readonly reason: DisconnectReason; readonly detail: string } | undefined;
  readonly timing: InputTiming;
  readonly #tickHz: number;
  /** By command: the tick from which the player has its whole allowance again. */
  readonly #restedTicks: Float64Array;

  constructor(layout: GameLayout, codec: InputCodec, time: TickState, seat: number, login: Join, entity: EntityHandle) {
    this.seat = seat;
    this.login = login;
    this.entity = entity;
    this.inputs = new JitterBuffer(layout, codec);
    this.timing = new InputTiming(layout);
    this.input = layout.makeInputView(readOnlyRow(this.inputs.current, 'input'));
    this.context = { account: login.account, entity: entity.id };
    this.#tickHz = layout.tickHz;
    this.#restedTicks = new Float64Array(layout.commands.list.length);
    this.player = Object.freeze({
      account: login.account,
      data: Uint8Array.from(login.data),
      entity,
      input: this.input,
      kick: (detail: unknown = '') => {
        time.checkRunning();
        this.end('kicked', String(detail));
      },
    });
  }

  /** The first reason given stands. */
  end(reason: DisconnectReason, detail = ''): void {
    this.ending ??= { reason, detail };
  }

  /** Spends one use of the command's rate, if there is one to spend. */
  allow(command: CommandLayout, tick: number): boolean {
    const costTicks = this.#tickHz / command.perSecond;
    const restedTick = Math.max(this.#restedTicks[command.index], tick) + costTicks;
    // The margin forgives the rounding in a sum of fractions.
    if (restedTick - tick > Math.max(this.#tickHz, costTicks) + 1e-3) return false;
    this.#restedTicks[command.index] = restedTick;
    return true;
  }

  /** Saves what the constructor is not given. */
  save(out: SnapshotWriter): void {
    this.inputs.save(out);
    this.outbox.save(out);
    out.varuint(this.commands.contiguous);
    out.list(this.commands.ahead, (sequence) => out.varuint(sequence));
    for (const tick of this.#restedTicks) out.float(tick);
  }

  load(input: SnapshotReader): void {
    this.inputs.load(input);
    this.outbox.load(input);
    this.commands.contiguous = input.varuint();
    input.list(() => this.commands.ahead.add(input.varuint()));
    for (let i = 0; i < this.#restedTicks.length; i++) this.#restedTicks[i] = input.float();
  }
}
