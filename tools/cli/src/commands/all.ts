// Every command. Each file beside this one defines one, or a few that belong together.
import { backup, restore } from './backup-and-restore.ts';
import { bench } from './bench.ts';
import { bots, report } from './bots-and-report.ts';
import { cluster } from './cluster.ts';
import { ctl } from './ctl.ts';
import { dev } from './dev.ts';
import { init } from './init.ts';
import { key, token } from './key-and-token.ts';
import { migrate } from './migrate.ts';
import { replay } from './replay.ts';
import { schema } from './schema.ts';
import { aoi, gateway, lobby, zone } from './services.ts';
import { sim } from './sim.ts';

/** In the order of the help. */
export const COMMANDS = [
  init,
  dev,
  cluster,
  gateway,
  zone,
  aoi,
  lobby,
  ctl,
  backup,
  restore,
  key,
  token,
  schema,
  migrate,
  bots,
  report,
  bench,
  replay,
  sim,
];
