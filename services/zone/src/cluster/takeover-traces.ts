import type { Attributes, Span } from '@fraynet/telemetry';
import type { RegionRecord } from '../storage/region-record.ts';
import type { ZoneParts } from '../zone-parts.ts';

/** Traces each region that a zone takes, from its claim until it runs. They are few, so no cap applies. */
export class TakeoverTraces {
  readonly #zone: ZoneParts;
  readonly #byRegion = new Map<number, { readonly root: Span; readonly name: string; step: Span }>();

  constructor(zone: ZoneParts) {
    this.#zone = zone;
  }

  /** Call once a claim that began at `startMs` has succeeded. */
  begin({ region, epoch, wasReleased }: RegionRecord, startMs: number): void {
    const { tracer } = this.#zone;
    if (!tracer) return;
    const name = wasReleased ? 'region move' : epoch > 1 ? 'takeover' : 'region start';
    const root = tracer.start(name, { startMs, attributes: { region, epoch } });
    this.#byRegion.set(region, { root, name, step: tracer.start('claim', { parent: root.context, startMs }) });
    this.step(region, 'read checkpoint');
  }

  /** Ends the last step with what it found, and begins the next. */
  step(region: number, name: string, found?: Attributes): void {
    const { tracer } = this.#zone;
    const trace = this.#byRegion.get(region);
    if (!tracer || !trace) return;
    trace.step.end(found);
    trace.step = tracer.start(name, { parent: trace.root.context });
  }

  end(region: number, error?: string): void {
    const trace = this.#byRegion.get(region);
    if (!trace) return;
    const outcome = error === undefined ? undefined : { error };
    this.#byRegion.delete(region);
    trace.step.end(outcome);
    trace.root.end(outcome);
    this.#zone.log.info({ region, ...outcome, traceId: trace.root.traceId }, `traced a ${trace.name}`);
  }
}
