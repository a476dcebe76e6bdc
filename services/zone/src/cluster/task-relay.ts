import { processSubject, type TaskResult } from '@fraynet/bus';
import { toJson } from '@fraynet/schema';
import type { TaskOutcome } from '@fraynet/world';
import type { RegionHost } from '../host/region-host.ts';
import { readOutcome, UnfitOutcome } from '../region/effects/tasks.ts';
import type { ZoneParts } from '../zone-parts.ts';

/** How long an outcome waits for its region to run again. */
const PATIENCE_MS = 2000;
const HEARD_MS = 500;

interface Finished {
  readonly region: number;
  readonly id: number;
  readonly outcome: TaskOutcome<unknown>;
  untilMs?: number;
}

/** Brings each task's outcome to its region, which may have moved to another zone while the task ran. */
export class TaskRelay {
  readonly #zone: ZoneParts;
  readonly #hosts: ReadonlyMap<number, RegionHost>;
  #finished: Finished[] = [];

  constructor(zone: ZoneParts, hosts: ReadonlyMap<number, RegionHost>) {
    this.#zone = zone;
    this.#hosts = hosts;
  }

  get isEmpty(): boolean {
    return this.#finished.length === 0;
  }

  add(region: number, id: number, outcome: TaskOutcome<unknown>): void {
    this.#finished.push({ region, id, outcome });
  }

  receive({ region, id, outcome }: TaskResult): void {
    const task = this.#hosts.get(region)?.state.tasks.get(id)?.task;
    if (!task) {
      this.#zone.counters.drop('task-too-late');
      return;
    }
    const read = readOutcome(task, outcome);
    this.add(region, id, read.misfit ? { ok: true, value: new UnfitOutcome(outcome) } : read.outcome);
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
    // The game's value is not data, which the region then says.
    return '';
  }
}
