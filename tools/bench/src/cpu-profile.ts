import { writeFileSync } from 'node:fs';
import { Session, type Profiler } from 'node:inspector';

/** On the clock of V8's profiles. */
const nowUs = (): number => Number(process.hrtime.bigint() / 1000n);

/** Profiles from the start of the process, since starting later would stall it, and keeps the part between two marks. */
export class CpuProfiler {
  readonly #file: string;
  readonly #session = new Session();
  #startUs: number | undefined;
  #endUs = Infinity;

  constructor(file: string) {
    this.#file = file;
    this.#session.connect();
    this.#session.post('Profiler.enable');
    this.#session.post('Profiler.start');
  }

  markStart(): void {
    this.#startUs = nowUs();
  }

  markEnd(): void {
    this.#endUs = nowUs();
  }

  /** Writes the file before it returns, once. */
  save(): void {
    const startUs = this.#startUs;
    if (startUs === undefined) return;
    this.#startUs = undefined;
    let profile: Profiler.Profile | undefined;
    this.#session.post('Profiler.stop', (error, result) => (profile = error ? undefined : result.profile));
    if (profile === undefined) throw new Error('V8 gave no CPU profile');
    writeFileSync(this.#file, JSON.stringify(partOf(profile, startUs, this.#endUs)));
  }
}

/** The samples from `startUs` to `endUs`. V8 gives the counts by line for the whole profile alone, so they are left out. */
export function partOf(profile: Profiler.Profile, startUs: number, endUs: number): Profiler.Profile {
  const samples: number[] = [];
  const timeDeltas: number[] = [];
  const hits = new Map<number, number>();
  let atUs = profile.startTime;
  let keptUs = startUs;
  profile.samples?.forEach((node, index) => {
    atUs += profile.timeDeltas?.[index] ?? 0;
    if (atUs < startUs || atUs > endUs) return;
    samples.push(node);
    timeDeltas.push(atUs - keptUs);
    keptUs = atUs;
    hits.set(node, (hits.get(node) ?? 0) + 1);
  });
  const nodes = profile.nodes.map((node) => ({ ...node, hitCount: hits.get(node.id) ?? 0, positionTicks: undefined }));
  return { nodes, startTime: startUs, endTime: Math.min(endUs, profile.endTime), samples, timeDeltas };
}
