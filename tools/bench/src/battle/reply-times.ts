// Times the commands of a scenario's bots. It runs inside the bots of any build, the release's too, so it uses nothing
// but the public `Bot`, and imports none of the framework.
import { writeFileSync } from 'node:fs';
import type { BotScenario } from '@fraynet/world';

/** Ten minutes of 10,000 bots' commands fit. Any beyond this are not timed. */
const MAX_SAMPLES = 2_000_000;

type Scenarios = Readonly<Record<string, BotScenario>>;

/** The same scenarios, whose bots add to `samplesMs` the time from each command that is sent `when` to its reply. */
export function withTimedReplies(scenarios: Scenarios, samplesMs: number[], when: () => boolean): Scenarios {
  const timed = (scenario: BotScenario): BotScenario => ({
    ...scenario,
    start(bot) {
      const send = bot.command.bind(bot);
      // The bot is changed in place, since a lobby's client knows it by its identity.
      bot.command = (name, data, onReply) => {
        const sentMs = when() ? performance.now() : undefined;
        send(name, data, (result) => {
          if (sentMs !== undefined && samplesMs.length < MAX_SAMPLES) samplesMs.push(performance.now() - sentMs);
          onReply?.(result);
        });
      };
      return scenario.start(bot);
    },
  });
  return Object.fromEntries(Object.entries(scenarios).map(([name, scenario]) => [name, timed(scenario)]));
}

/** Times the commands from when the process's probe is started, and writes the samples to `file` as the process ends. */
export function timeReplies(scenarios: Scenarios, file: string): Scenarios {
  const samplesMs: number[] = [];
  let hasStarted = false;
  process.on('message', (question) => (hasStarted ||= question === 'start'));
  process.on('exit', () => writeFileSync(file, JSON.stringify(samplesMs)));
  return withTimedReplies(scenarios, samplesMs, () => hasStarted);
}
