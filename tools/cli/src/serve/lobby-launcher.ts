import { lobbyService, startLobby, tokenRoute, type Lobby, type Rules } from '@fraynet/lobby';
import { partsOf } from '@fraynet/rooms';
import { Counters } from '@fraynet/telemetry';
import { handlersOf } from '@fraynet/world';
import type { Invocation } from '../commands/command.ts';
import type { GameModule } from '../game/load-game.ts';
import { readKeyFile } from '../key-file.ts';
import type { Settings } from '../settings/table.ts';
import { UsageError } from '../usage-error.ts';
import { Late } from './late.ts';
import type { Launcher } from './launchers.ts';
import { startRecording, type RecordSettings } from './recordings.ts';
import { watchRules } from './rules-file.ts';

export async function lobbyLauncher(
  { title, server: world, lobby: server, rollbacks }: GameModule,
  settings: Pick<Settings, 'keyFile' | 'protocolId' | 'matchmaking'> & RecordSettings,
  { lifetime, log }: Pick<Invocation<never>, 'lifetime' | 'log'>,
): Promise<Launcher> {
  const { protocolId, matchmaking } = settings;
  const privateKey = await readKeyFile(settings.keyFile);
  const lobby = new Late<Lobby>();
  const counters = new Counters();
  let rules: Rules | undefined;
  if (matchmaking !== undefined) {
    if (!server) throw new UsageError(`--matchmaking is given, but ${title} exports no \`lobby\``);
    const { layout, criteria = {} } = partsOf(server);
    const known = { modes: [...layout.modes.keys()], criteria: Object.keys(criteria) };
    const onRules = (read: Rules): void => {
      rules = read;
      lobby.value?.setRules(read);
    };
    const watch = await watchRules(matchmaking, known, onRules, log, counters);
    lifetime.onEnd(() => watch.stop());
  }
  return {
    role: 'lobby',
    grpcService: lobbyService(lobby.get),
    route: tokenRoute(lobby.get),
    async start(context) {
      const recording = rollbacks.size > 0 ? settings : { ...settings, record: undefined };
      const service = await startRecording(recording, context.log, (replays) =>
        startLobby({ privateKey, protocolId, server, policy: handlersOf(world).policy, replays, counters }, context),
      );
      if (rules) service.setRules(rules);
      return { service: (lobby.value = service) };
    },
  };
}
