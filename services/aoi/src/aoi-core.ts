import type { Counters, Log } from '@fraynet/platform/ports';
import {
  BEACON_MS,
  REGION,
  BusCodec,
  PRESENCE_SUBJECT,
  processSubject,
  stateSubject,
  type Envelope,
  type RegionState,
  type Reports,
} from '@fraynet/proto';
import { layoutOf, type Game, type GameLayout } from '@fraynet/schema';
import { Pace } from './pace.ts';
import { Views } from './views.ts';

/** An aoi that has applied no state for this long stops asking for viewers. */
const IN_STEP_MS = 1000;
const FORGET_ZONE_MS = 15_000;
/** The most that a batch's header and a record's own head take. */
const BATCH_HEAD_BYTES = 40;

export interface AoiPorts {
  publish(subject: string, bytes: Uint8Array): void;
  readonly log: Log;
  readonly counters: Counters;
}

/**
 * An aoi process: it mirrors the region's state, and after each new one writes every viewer's batches. States that
 * arrive together, as after a stall, make one send between them.
 */
export class AoiCore {
  readonly subjects: readonly string[];
  /** Whether the zone runs another game than this one. */
  isMismatched = false;
  readonly #layout: GameLayout;
  readonly #ports: AoiPorts;
  readonly #bus: BusCodec;
  readonly #pace: Pace;
  #views: Views;
  #zone = '';
  #epoch = 0;
  #heardMs = -Infinity;
  #hasWarnedOfSize = false;
  #appliedMs = -Infinity;
  #unsentStates = 0;
  #beaconMs = -Infinity;

  constructor({ id, game }: { readonly id: string; readonly game: Game }, ports: AoiPorts) {
    this.#layout = layoutOf(game);
    this.#ports = ports;
    this.#pace = new Pace(this.#layout);
    this.#bus = new BusCodec(id, {
      publish: (subject, bytes) => ports.publish(subject, bytes),
      drop: (reason) => ports.counters.drop(reason),
    });
    this.#views = new Views(this.#layout, this.#pace, ports.counters);
    this.subjects = [stateSubject(REGION), processSubject(id)];
  }

  /** May come forward when a message arrives. */
  get nextUpdateMs(): number {
    return this.#unsentStates > 0 ? -Infinity : this.#beaconMs;
  }

  gauges(): Record<string, number> {
    return {
      viewers: this.#views.count,
      mirrored_entities: this.#views.mirror.store.size,
      late_send_share: this.#pace.lateShare,
    };
  }

  receiveBus(bytes: Uint8Array, nowMs: number): void {
    this.#bus.receive(bytes, ({ sender, regionState, reports }: Envelope) => {
      if (regionState) this.#takeState(sender, regionState, nowMs);
      else if (reports) this.#takeReports(sender, reports);
    });
  }

  update(nowMs: number): void {
    const { tick } = this.#views.mirror;
    if (this.#unsentStates > 0 && tick !== undefined) {
      this.#pace.noteSend(this.#unsentStates > 1);
      this.#views.send(tick, (gateway, batches) => this.#bus.publish(processSubject(gateway), { batches }));
    }
    this.#unsentStates = 0;
    if (nowMs < this.#beaconMs) return;
    this.#beaconMs = nowMs + BEACON_MS;
    if (nowMs - this.#appliedMs <= IN_STEP_MS)
      this.#bus.publish(PRESENCE_SUBJECT, { aoiBeacon: { viewers: this.#views.count } });
  }

  #takeReports(gateway: string, reports: Reports): void {
    this.#views.takeReports(gateway, reports);
    const neededBytes = this.#layout.largestItemBytes + BATCH_HEAD_BYTES;
    if (this.#hasWarnedOfSize || reports.maxBatchBytes >= neededBytes) return;
    this.#hasWarnedOfSize = true;
    const fields = { gateway, shortBytes: neededBytes - reports.maxBatchBytes };
    this.#ports.log.error(
      fields,
      "the game's largest entity or event cannot be sent; raise the gateway's --max-datagram-bytes",
    );
  }

  #takeState(zone: string, state: RegionState, nowMs: number): void {
    const { counters, log } = this.#ports;
    // A store that has lost its data counts epochs from the start again, so after a silence any zone is followed.
    const silentMs = nowMs - this.#heardMs;
    const isSuccessor =
      state.epoch > this.#epoch || silentMs > (state.epoch === this.#epoch ? IN_STEP_MS : FORGET_ZONE_MS);
    if ((zone !== this.#zone || state.epoch !== this.#epoch) && !isSuccessor) {
      counters.drop('state-of-old-epoch');
      return;
    }
    const wasMismatched = this.isMismatched;
    this.isMismatched = state.schemaHash !== this.#layout.hash;
    if (this.isMismatched) {
      counters.drop('schema-mismatch');
      const schemas = { zone, zoneSchema: state.schemaHash, schema: this.#layout.hash };
      if (!wasMismatched) log.error(schemas, 'the zone runs another game than this aoi; give both the same --game');
      return;
    }
    if (this.#epoch > 0 && (zone !== this.#zone || state.epoch !== this.#epoch))
      this.#views = new Views(this.#layout, this.#pace, counters);
    this.#zone = zone;
    this.#epoch = state.epoch;
    this.#heardMs = nowMs;

    const { mirror } = this.#views;
    const haveTick = mirror.tick;
    if (haveTick !== undefined && !(state.tick > haveTick)) {
      counters.drop('state-stale');
    } else if (mirror.canApply(state)) {
      mirror.apply(state);
      this.#appliedMs = nowMs;
      this.#unsentStates++;
    } else {
      counters.add('resyncs');
      const resync = { region: REGION, haveTick: haveTick ?? 0, complete: haveTick === undefined };
      this.#bus.publish(processSubject(zone), { resync });
    }
  }
}
