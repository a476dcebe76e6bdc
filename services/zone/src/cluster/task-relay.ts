import { processSubject, type TaskResult } from '@fraynet/bus';
import { toJson } from '@fraynet/schema';
import type { TaskOutcome } from '@fraynet/world';
import type { RegionHost } from '../host/region-host.ts';
import { readOutcome, UnfitOutcome, type TaskStart } from '../region/effects/tasks.ts';
import type { ZoneContext, ZonePorts } from '../zone-context.ts';

/** How long an outcome waits for its region to run again. */
const PATIENCE_MS = 2000;
/** An outcome is sent on only to a zone that has claimed its region this lately. */
const HEARD_MS = 500;

interface Finished {
  readonly region: number;
  readonly id: number;
  readonly outcome: TaskOutcome<unknown>;
  untilMs?: number;
}

type RelayZone = Pick<ZoneContext, 'id' | 'nowMs' | 'directory' | 'busClock' | 'bus' | 'counters'>;

/** Runs the game's tasks, and brings each outcome to its region, which may have moved to another zone meanwhile. */
export class TaskRelay {
  readonly #zone: RelayZone;
  readonly #hosts: ReadonlyMap<number, RegionHost>;
  readonly #port: Pick<ZonePorts, 'runTask'>;
  #finished: Finished[] = [];

  constructor(zone: RelayZone, hosts: ReadonlyMap<number, RegionHost>, port: Pick<ZonePorts, 'runTask'>) {
    this.#zone = zone;
    this.#hosts = hosts;
    this.#port = port;
  }

  get isEmpty(): boolean {
    return this.#finished.length === 0;
  }

  run(region: number, id: number, start: TaskStart): void {
    this.#port.runTask(start, (outcome) => this.#finished.push({ region, id, outcome }));
  }

  receive({ region, id, outcome }: TaskResult): void {
    const task = this.#hosts.get(region)?.state.tasks.get(id)?.task;
    if (!task) {
      this.#zone.counters.drop('task-too-late');
      return;
    }
    const read = readOutcome(task, outcome);
    this.#finished.push({
      region,
      id,
      outcome: read.misfit ? { ok: true, value: new UnfitOutcome(outcome) } : read.outcome,
    });
  }

  update(): void {
    if (!this.isEmpty) this.#finished = this.#finished.filter((finished) => !this.#deliver(finished));
  }

  #deliver(finished: Finished): boolean {
    const { directory, busClock, bus, id: own, nowMs } = this.#zone;
    const { region, id, outcome } = finished;
    const host = this.#hosts.get(region);
    const owner = directory.running(region, busClock.ms - HEARD_MS)?.zone ?? own;
    if (host?.isRunning) host.traffic.arrive({ type: 'task', id, outcome });
    else if (owner !== own)
      bus.publish(processSubject(owner), { taskResult: { region, id, outcome: textOf(outcome) } });
    else return nowMs >= (finished.untilMs ??= nowMs + PATIENCE_MS);
    return true;
  }
}

function textOf(outcome: TaskOutcome<unknown>): string {
  if (outcome.ok && outcome.value instanceof UnfitOutcome) return outcome.value.json;
  try {
    return JSON.stringify(toJson(outcome));
  } catch {
    // The game's value is not data, which the region then reports.
    return '';
  }
}
