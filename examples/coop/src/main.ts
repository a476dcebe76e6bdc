// Usage: tsx examples/coop/src/main.ts TOKEN [FRIEND]
import { play } from './play.ts';

await play(process.argv[2], process.argv.at(3), console.log);
