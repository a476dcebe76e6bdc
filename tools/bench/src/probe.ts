// Preloaded into the processes of a benchmark. It measures each from inside, when the parent asks.
import { PerformanceObserver } from 'node:perf_hooks';
import { onCountersAnnounced, type ServiceCounters } from '@fraynet/telemetry/adapters';
import { CpuProfiler } from './cpu-profile.ts';
import { liveBytes } from './live-bytes.ts';
import { PROFILE_VARIABLE, type Holdings, type ProbeAnswers, type Usage } from './probe-link.ts';

const services: ServiceCounters[] = [];
const profileFile = process.env[PROFILE_VARIABLE];
const profiler = profileFile === undefined ? undefined : new CpuProfiler(profileFile);
let finish: (() => Usage) | undefined;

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
  profiler?.markStart();
  const [datagrams, bytes] = [sent('datagrams_sent'), sent('bytes_sent')];
  const startMs = performance.now();
  const startCpu = process.cpuUsage();

  return () => {
    const { user, system } = process.cpuUsage(startCpu);
    const seconds = (performance.now() - startMs) / 1000;
    profiler?.markEnd();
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
    profiler?.save();
    return true;
  },
  holdings(): Holdings {
    return {
      liveBytes: liveBytes(),
      rssBytes: process.memoryUsage.rss(),
      handles: process.getActiveResourcesInfo().length,
    };
  },
};

onCountersAnnounced((service) => services.push(service));
process.on('message', (question: keyof ProbeAnswers) => process.send?.(answers[question]()));
// Clients end by themselves.
process.on('exit', answers.saveProfile);
