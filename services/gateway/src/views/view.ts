import type { ViewerReport } from '@fraynet/proto';
import type { Aoi } from './aoi-pool.ts';
import { BatchVerdicts } from './batch-verdicts.ts';

const MAX_BATCHES_PER_SEND = 32;

/** What a connection is shown of the world: which aoi makes its batches, and what became of them. */
export class View {
  readonly verdicts = new BatchVerdicts();
  readonly report: ViewerReport;
  /** Whether the zone has put the player in the world. */
  accepted = false;
  /** Whether the client has sent an unreliable message, which shows that it can read batches. */
  wanted = false;
  aoi: Aoi | undefined;
  /** When the last batch came, or the aoi was chosen. */
  fedAwakeMs = 0;
  #tick = -1;
  #batchesInTick = 0;

  constructor(connection: number) {
    this.report = { connection, view: 0, entity: 0, budgetBytes: 0, resolved: 0, deliveredLow: 0, deliveredHigh: 0 };
  }

  accept(entity: number): void {
    this.accepted = true;
    this.report.entity = entity;
  }

  /** Counts a batch of this tick, and returns whether it is within one send's limit. */
  admits(tick: number): boolean {
    if (tick !== this.#tick) this.#batchesInTick = 0;
    this.#tick = tick;
    return ++this.#batchesInTick <= MAX_BATCHES_PER_SEND;
  }

  /** Takes a new number, so that the next aoi starts from nothing and the last one's batches are ignored. */
  restart(): void {
    this.report.view = (this.report.view + 1) & 0xff;
    this.verdicts.reset();
  }
}
