import { countReportRows, readReportRows, type Batches, type Reports } from '@fraynet/bus';
import type { GameLayout } from '@fraynet/schema';
import type { Counters } from '@fraynet/telemetry';
import { Mirror } from './mirror/mirror.ts';
import { Scene } from './scene/scene.ts';
import { BatchLog } from './sending/batch-log.ts';
import { MAX_BATCH_BYTES } from './sending/batch-packer.ts';
import type { Pace } from './sending/pace.ts';
import { ViewWriter, type Destination } from './sending/view-writer.ts';
import { Roster } from './viewers/roster.ts';

const MAX_GATEWAYS = 1024;
const GATEWAY_SILENCE_SECONDS = 5;
/** A batch with no verdict after this long counts as lost. */
const VERDICT_SECONDS = 5;
const VIEWERS_PER_CHECK = 8;

interface Gateway extends Destination {
  readonly roster: Roster;
  /** Its latest report on each viewer, which says all that earlier ones did. It is read as the batches are written. */
  readonly reports: Uint8Array;
  readonly viewerCount: number;
  silentSends: number;
}

/** The mirror, and every view of it that this aoi serves, by gateway. It is replaced when the timeline begins again. */
export class Views {
  readonly mirror: Mirror;
  readonly #sendHz: number;
  readonly #pace: Pace;
  readonly #counters: Counters;
  readonly #gateways = new Map<string, Gateway>();
  readonly #scene: Scene;
  readonly #log: BatchLog;
  readonly #writer: ViewWriter;
  #checks = 0;
  #isCheckDue = false;

  constructor(layout: GameLayout, pace: Pace, counters: Counters) {
    this.#sendHz = layout.sendHz;
    this.#pace = pace;
    this.#counters = counters;
    this.mirror = new Mirror(layout, {
      onRemove: (slot) => this.#scene.noteRemoval(slot),
      onVisibilityChange: (slot) => this.#scene.reshown.add(slot),
      drop: (reason) => counters.drop(reason),
    });
    this.#scene = new Scene(layout, this.mirror.store);
    this.#log = new BatchLog(VERDICT_SECONDS * layout.tickHz);
    this.#writer = new ViewWriter(layout, pace, this.mirror, this.#scene, this.#log, counters);
  }

  get count(): number {
    let total = 0;
    for (const { viewerCount } of this.#gateways.values()) total += viewerCount;
    return total;
  }

  /** Calls `visit` with the entity of each viewer in the latest reports. */
  forEachEntity(visit: (entity: number) => void): void {
    for (const { reports } of this.#gateways.values()) readReportRows(reports, ({ entity }) => visit(entity));
  }

  /** `publish` is given that gateway's batches in each send from now on. */
  takeReports(id: string, reports: Reports, publish: (batches: Batches) => void): void {
    const { viewers, maxBatchBytes, overheadBytes, promotions = [] } = reports;
    const known = this.#gateways.get(id);
    if (!known && this.#gateways.size >= MAX_GATEWAYS) {
      this.#counters.drop('too-many-gateways');
      return;
    }
    this.#gateways.set(id, {
      roster: known?.roster ?? new Roster(),
      reports: viewers,
      viewerCount: countReportRows(viewers),
      parties: promotions.length > 0 ? new Map(promotions.map((one) => [one.connection, one.entities])) : undefined,
      silentSends: 0,
      maxBatchBytes: Math.min(maxBatchBytes, MAX_BATCH_BYTES),
      overheadBytes: Math.min(overheadBytes, MAX_BATCH_BYTES),
      publish,
    });
  }

  /** Counts that many sends as passed, and drops the viewers of any gateway that has been silent for too long. */
  expireGateways(sends: number): void {
    for (const [id, gateway] of this.#gateways) {
      gateway.silentSends += sends;
      if (gateway.silentSends > GATEWAY_SILENCE_SECONDS * this.#sendHz) this.#gateways.delete(id);
    }
  }

  /** Writes every viewer's batches for a tick. */
  send(tick: number): void {
    const scene = this.#scene;
    const writer = this.#writer;
    const log = this.#log;
    const { choiceEverySends } = this.#pace;
    this.mirror.settle(tick);
    this.expireGateways(1);
    scene.begin(tick, this.mirror.appeared);
    writer.beginSend();
    for (const gateway of this.#gateways.values()) {
      gateway.roster.takeReports(gateway.reports, tick, choiceEverySends);
      gateway.roster.forEach(scene.store, (viewer) => {
        viewer.dropVanished(scene);
        log.takeVerdicts(viewer, tick);
        writer.write(viewer, gateway);
      });
      writer.endSlice(gateway);
    }
    writer.endSend();
    log.endSend();
    scene.end();
    this.#counters.add('batches_repaired', log.lostBatches);
    log.lostBatches = 0;
    if (this.#isCheckDue) this.#checkSomeViewers();
  }

  /** Has the next send throw if it leaves a viewer's tiers inconsistent. */
  checkInvariants(): void {
    this.#isCheckDue = true;
  }

  /** A check visits every slot, so each call takes the next few viewers. */
  #checkSomeViewers(): void {
    const stride = Math.ceil(this.count / VIEWERS_PER_CHECK);
    let position = this.#checks++;
    this.#isCheckDue = false;
    for (const { roster } of this.#gateways.values())
      for (const viewer of roster.viewers) if (position++ % stride === 0) viewer.checkInvariants(this.#scene);
  }
}
