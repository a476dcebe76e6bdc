import { errorMessage, loadUdpPath } from '@fraynet/platform';
import { findScenario, loadGame } from '../game/load-game.ts';
import { readKeyFile } from '../key-file.ts';
import { formatTable } from '../output/table.ts';
import type { Terminal } from '../output/terminal.ts';
import { writeResultFile } from '../result-file.ts';
import { supervised } from '../serve/parent-link.ts';
import { defineCommand } from './command.ts';

export const bots = defineCommand({
  name: 'bots',
  summary: 'run a load test against running gateways',
  details:
    'Plays a scenario of the game over the real protocol, one UDP address a bot, and reports what the bots saw. ' +
    'Exits 1 unless every bot connected and none was dropped.',
  examples: [
    '--key-file .fraynet/private.key --scenario battle --count 1000 --seconds 30 --json report.json',
    '--key-file game.key --gateway 127.0.0.1:7777,127.0.0.1:7778 --rtt 100 --loss 0.02',
  ],
  settings: [
    'gateway',
    'keyFile',
    'protocolId',
    'game',
    'scenario',
    'count',
    'seconds',
    'json',
    'rtt',
    'jitter',
    'loss',
    'seed',
    'udp',
  ],
  async run({ settings, terminal, lifetime, log }) {
    const { protocolId, count, seconds, seed } = settings;
    const privateKey = await readKeyFile(settings.keyFile);
    const game = await loadGame(settings.game);
    const scenario = findScenario(game, settings.scenario);
    // Loaded late, so that servers do not carry the client.
    const { runBots, summaryRows } = await import('@fraynet/bots').catch((error: unknown) => {
      throw new Error(`cannot load the bots: ${errorMessage(error)}`, { cause: error });
    });
    const report = await runBots({
      game: game.server.game,
      scenario,
      gateways: settings.gateway,
      privateKey,
      protocolId,
      udp: loadUdpPath(settings.udp),
      count,
      seconds,
      rttMs: settings.rtt,
      jitterMs: settings.jitter,
      lossRatio: settings.loss,
      seed,
      log,
      signal: lifetime.signal,
      onProgress: supervised ? () => undefined : progressWriter(terminal, seconds),
    });

    terminal.endProgress();
    if (!supervised) terminal.print(formatTable(summaryRows(report)));
    if (settings.json !== undefined) await writeResultFile(settings.json, `${JSON.stringify(report, null, 2)}\n`);
    if (report.connected < count) {
      throw new Error(
        `${report.connected} of ${count} bots connected; check that the gateways run and have room, ` +
          'and that --gateway, --key-file, --protocol-id and --game match theirs',
      );
    }
    if (report.dropped > 0) throw new Error(`${report.dropped} of ${count} bots were dropped`);
  },
});

/** Scripts wait for the word "measuring", so it is written once, at that moment, on a line that stays. */
function progressWriter(terminal: Terminal, seconds: number): (progress: { phase: string; text: string }) => void {
  let announced = false;
  return ({ phase, text }) => {
    if (phase === 'measuring' && !announced) {
      announced = true;
      terminal.write(`measuring ${Number.isFinite(seconds) ? `for ${seconds} s` : 'until stopped'}\n`);
    }
    terminal.progress(`${phase === 'measuring' ? 'running' : phase}: ${text}`);
  };
}
