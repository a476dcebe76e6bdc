import { backup } from './backup.ts';
import { bench } from './bench.ts';
import { bots } from './bots.ts';
import { cluster } from './cluster.ts';
import { ctl } from './ctl.ts';
import { dev } from './dev.ts';
import { init } from './init.ts';
import { key } from './key.ts';
import { migrate } from './migrate.ts';
import { replay } from './replay.ts';
import { report } from './report.ts';
import { restore } from './restore.ts';
import { schema } from './schema.ts';
import { aoi, gateway, lobby, zone } from './services.ts';
import { sim } from './sim.ts';
import { token } from './token.ts';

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
