// Which world a process is for, as far as its settings say.
import { layoutOf } from '@fraynet/schema';
import { manifestCodec, type BackingStore, type OpenWorldOptions } from '@fraynet/store';
import type { GameModule } from '../game/load-game.ts';

/** What manifests call the battle example in version 0.1.0, whose stores record no game. */
const RELEASED_EXAMPLE_HASH = '2197dc39919df775';

export function worldOf(
  game: GameModule | undefined,
  { game: path, protocolId }: { readonly game?: string | undefined; readonly protocolId: bigint | undefined },
): Pick<OpenWorldOptions, 'game' | 'protocolId' | 'checkUnnamed'> {
  return {
    game: game && layoutOf(game.server.game).name,
    protocolId: protocolId?.toString(),
    checkUnnamed: game && path === undefined ? (store) => checkHoldsExample(store, game) : undefined,
  };
}

/** A game that was asked for may have been patched, so it takes any such store. The example runs when --game is forgotten. */
async function checkHoldsExample(store: BackingStore, { title, server }: GameModule): Promise<void> {
  const { clusterHash, regions } = layoutOf(server.game);
  const manifests = await store.find('regions');
  for (let region = 0; manifests && region < regions.count; region++) {
    const manifest = await manifests.peek(String(region));
    const hash = manifest && manifestCodec.decode(manifest.value).clusterHash;
    if (hash === undefined || hash === clusterHash || hash === RELEASED_EXAMPLE_HASH) continue;
    throw new Error(
      `the store holds a game whose schema is ${hash}, but with no --game this process is for ${title}. ` +
        "Nothing was changed. Give the store's game as --game, or choose another --data or --namespace",
    );
  }
}
