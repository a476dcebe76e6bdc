import { ReplayError, type ReplayFile } from '@fraynet/replay';
import { bundlePage, sketchOf, type Page, type Reply } from '@fraynet/viewer';
import { checkGame, type ReplayContext } from '@fraynet/zone';
import type { OpenReplays } from './open-replays.ts';
import { Stage } from './stage.ts';
import { WATCH_STYLE } from './watch-style.ts';

/** Leaves out the files that the game cannot play, and says why. */
export function playable({ files, problems }: OpenReplays, context: ReplayContext): OpenReplays {
  const kept: OpenReplays = { files: [], problems: [...problems] };
  for (const file of files) {
    try {
      checkGame(file, context);
      kept.files.push(file);
    } catch (error) {
      if (!(error instanceof ReplayError)) throw error;
      kept.problems.push(`${file.name} ${error.message}`);
    }
  }
  return kept;
}

/** The game runs here, and the page gets only what there is to draw. */
export function watchPage(files: readonly ReplayFile[], context: ReplayContext): Page {
  const stage = new Stage(files, context);
  const { firstTick, lastTick } = stage.programme;
  const json = (value: unknown): Reply => ({ type: 'application/json', body: JSON.stringify(value) });
  return {
    script: () => bundlePage("import { startReplay } from './replay-viewer.js'; await startReplay();"),
    style: WATCH_STYLE,
    routes: {
      'GET /programme': () => json({ ...stage.programme, sketch: sketchOf(context.server.game) }),
      'GET /frame'(query) {
        const tick = Number(query.get('tick') ?? NaN);
        if (Number.isInteger(tick) && tick >= firstTick && tick <= lastTick)
          return json(stage.frameAt(tick, Number(query.get('entity'))));
        return { status: 400, body: `tick must be a whole number from ${firstTick} to ${lastTick}\n` };
      },
    },
  };
}
