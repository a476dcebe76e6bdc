// `fraynet dev`: every service in one process, on an in-process bus and a store in files.
import { EmbeddedBus } from '@fraynet/bus/adapters';
import { isLoopback } from '@fraynet/rpc';
import { openFileStore } from '@fraynet/store/adapters';
import { formatIp } from '@fraynet/transport';
import { localKeyFile } from '../credentials.ts';
import { findScenario, loadServedGame } from '../game/load-game.ts';
import { awaitTurn, Child, supervised, tellParent } from '../process/child.ts';
import { commandHints, type Status } from '../process/status.ts';
import { worldOf } from '../serve/enter-world.ts';
import { openGuestView } from '../serve/guest-view.ts';
import { aoiLauncher, gatewayLauncher, lobbyLauncher, zoneLauncher } from '../serve/launchers.ts';
import { runServices, type Adapters } from '../serve/run-services.ts';
import { watchGame } from '../serve/watch-game.ts';
import { GATEWAY_SETTINGS, SERVICE_SETTINGS, ZONE_SETTINGS, type Settings } from '../settings/table.ts';
import { afreshCommand, placesIn, setStoreAside, warnOfOtherWorld } from '../stored/store-place.ts';
import { defineCommand } from './command.ts';

const OWN_SETTINGS = ['game', 'bots', 'scenario', 'matchmaking', 'data', 'viewerPort'] as const;

export const dev = defineCommand({
  name: 'dev',
  summary: 'run every service in one process',
  details:
    'Runs a gateway, a zone and an aoi in one process, on an in-process bus and a store in --data. ' +
    'If the game has a lobby, or with --grpc-port or --http-port, it runs a lobby too. ' +
    'It serves a page on which guests play, to this machine alone. ' +
    'It needs nothing else. Without --key-file it makes a key and keeps it in --data.',
  examples: ['--bots 200', '--game src/server.ts --watch', '--game src/server.ts --http-port 9100'],
  switches: {
    watch: "reload when the game's files change, and keep its world",
    fresh: 'move the store in --data aside, and begin a new world',
  },
  settings: [...OWN_SETTINGS, ...SERVICE_SETTINGS, ...GATEWAY_SETTINGS, ...ZONE_SETTINGS],
  async run(invocation) {
    if (invocation.switches.has('watch')) return watchGame(invocation);
    const { settings, texts, terminal, lifetime, log } = invocation;
    const game = await loadServedGame(settings.game, log);
    // The bots would find a wrong scenario too, but only once all else had started.
    const scenario = settings.bots > 0 ? findScenario(game, settings.scenario) : undefined;
    const keyFile = await localKeyFile(settings);
    const afresh = afreshCommand(invocation);
    const launchers = [
      await gatewayLauncher({ ...settings, keyFile }),
      zoneLauncher(game, settings, afresh),
      aoiLauncher(game),
    ];
    // With no rooms and no listener, nothing could use it.
    if ((game.lobby ?? settings.matchmaking ?? settings.grpcPort ?? settings.httpPort) !== undefined)
      launchers.push(await lobbyLauncher(game, { ...settings, keyFile }, invocation));

    // Under --watch, the version before it must first let go of the store and the ports.
    await lifetime.unlessStopped(awaitTurn());
    if (lifetime.signal.aborted) return;
    if (invocation.switches.has('fresh')) await setStoreAside(settings.data, terminal);
    warnOfOtherWorld(settings.data, 'embedded', log);

    let gateways: readonly string[] = [];
    // With the bots' data, a guest starts where they do.
    const guests = { keyFile, gateways: () => gateways, tokenData: scenario?.tokenData, followsReloads: supervised };
    const view = await openGuestView({ ...guests, sharesListener: canServeView(settings) }, invocation);

    function onReady({ addresses, grpc, url }: Status): void {
      const [gateway] = (gateways = addresses);
      const hints = commandHints(settings, keyFile, [gateway], grpc) + view.hint(url);
      // An advertised port need not be the listener's.
      const port = settings.advertise ? texts.port : portOf(gateway);
      const ports = { port, httpPort: portOf(url), grpcPort: portOf(grpc), viewerPort: portOf(view.url) };
      if (supervised) void tellParent({ serving: { hints, ports } });
      else terminal.print(hints);
      if (settings.bots === 0) return;
      // In a process of their own, so that their work does not delay a tick.
      const botTexts = { ...texts, keyFile, gateway, count: texts.bots, seconds: 'forever' };
      const bots = new Child('bots', 'bots', botTexts, terminal);
      lifetime.onEnd(() => bots.stop());
      void bots.ended.then((reason) => {
        if (!lifetime.signal.aborted) log.error({ reason }, 'the bots have ended; the services go on');
      });
    }

    const openAdapters = (): Promise<Adapters> => openEmbedded(placesIn(settings.data).embedded.dir);
    const elsewhere = `To set that world aside and begin a new one, run \`${afresh}\``;
    const world = { ...worldOf(game, settings), elsewhere };
    await runServices({ launchers, openAdapters, world, onReady, pages: view.pages }, invocation);
  },
});

/** Whether the page can be served on --http-port. That must be plain HTTP on loopback, as guests are local and use ws://. */
export function canServeView(
  settings: Pick<Settings, 'httpPort' | 'httpHost' | 'host' | 'viewerPort' | 'tlsCertFile'>,
): boolean {
  const { httpPort, httpHost, host, viewerPort, tlsCertFile } = settings;
  const isPlainLoopback = tlsCertFile === undefined && isLoopback(formatIp(httpHost ?? host));
  return httpPort !== undefined && viewerPort === undefined && isPlainLoopback;
}

function portOf(address: string | undefined): string | undefined {
  return address?.split(':').at(-1);
}

async function openEmbedded(dir: string): Promise<Adapters> {
  const store = await openFileStore(dir);
  const bus = new EmbeddedBus();
  return { bus, store, isShared: false, close: () => bus.close().then(() => store.close()) };
}
