// Preloaded into the processes of a benchmark. It measures each from inside, when the parent asks.
import { writeFileSync } from 'node:fs';
import { Session } from 'node:inspector';
import { PerformanceObserver } from 'node:perf_hooks';
import { onCountersAnnounced, type ServiceCounters } from '@fraynet/telemetry/adapters';
import { liveBytes, partOf, PROFILE_VARIABLE, type ProbeAnswers, type Usage } from './probe-protocol.ts';

const services: ServiceCounters[] = [];
let finish: (() => Usage) | undefined;
/** The measured time, on the clock of V8's profiles, until its profile has been saved. */
let profiled: { readonly startUs: number; endUs: number } | undefined;

// A profile runs from the start of the process, since starting it later would stall the process.
const profileFile = process.env[PROFILE_VARIABLE];
const inspector = new Session();
if (profileFile !== undefined) {
  inspector.connect();
  inspector.post('Profiler.enable');
  inspector.post('Profiler.start');
}

const nowUs = (): number => Number(process.hrtime.bigint() / 1000n);

function sent(name: string): number {
  return services.reduce((sum, { counters }) => sum + counters.total(name), 0);
}

/** Returns the way to end the measurement. */
function measure(): () => Usage {
  const ticksMs: Record<string, number[]> = {};
  for (const { role, counters } of services) {
    const histogram = counters.histograms.find(({ name }) => name === 'tick_seconds')?.value;
    if (histogram === undefined) continue;
    const samples: number[] = (ticksMs[role] = []);
    histogram.listener = (seconds) => samples.push(1000 * seconds);
  }
  const gcPausesMs: number[] = [];
  const observer = new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) gcPausesMs.push(duration);
  });
  observer.observe({ entryTypes: ['gc'] });
  const span = (profiled = { startUs: nowUs(), endUs: Infinity });
  const [datagrams, bytes] = [sent('datagrams_sent'), sent('bytes_sent')];
  const startMs = performance.now();
  const startCpu = process.cpuUsage();

  return () => {
    const { user, system } = process.cpuUsage(startCpu);
    const seconds = (performance.now() - startMs) / 1000;
    span.endUs = nowUs();
    observer.disconnect();
    for (const { counters } of services) for (const { value } of counters.histograms) value.listener = undefined;
    const traffic = { datagramsSent: sent('datagrams_sent') - datagrams, bytesSent: sent('bytes_sent') - bytes };
    return { seconds, cpuSeconds: (user + system) / 1e6, gcPausesMs, ticksMs, ...traffic };
  };
}

const answers: { [Question in keyof ProbeAnswers]: () => ProbeAnswers[Question] } = {
  start() {
    finish = measure();
    return true;
  },
  stop() {
    if (finish === undefined) throw new Error('the probe was stopped before it was started');
    return finish();
  },
  saveProfile() {
    if (profileFile === undefined || profiled === undefined) return true;
    const { startUs, endUs } = profiled;
    profiled = undefined;
    // A session within the process calls back at once, so this also works as the process exits.
    inspector.post('Profiler.stop', (error, result) => {
      if (error) throw error;
      writeFileSync(profileFile, JSON.stringify(partOf(result.profile, startUs, endUs)));
    });
    return true;
  },
  holdings: () => ({
    liveBytes: liveBytes(),
    rssBytes: process.memoryUsage.rss(),
    handles: process.getActiveResourcesInfo().length,
  }),
};

onCountersAnnounced((service) => services.push(service));
process.on('message', (question: keyof ProbeAnswers) => process.send?.(answers[question]()));
// Clients end by themselves.
process.on('exit', answers.saveProfile);
