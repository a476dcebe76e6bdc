import { replayGameServer, type ReplayGame, type Twists } from '@fraynet/samples';
import { Tapes, VirtualCluster } from '@fraynet/testing';

const STEP_MS = 100;
const TURN_AT_M = 5;

/** Some weights fail, and some do not fit the task's result. No replay could work any of them out. */
function weigh(apples: number): Promise<number> {
  if (apples % 5 === 0) return Promise.reject(new Error('the scales are stuck'));
  return Promise.resolve(apples % 5 === 1 ? -1 : apples + 0.4);
}

/** A game that is being recorded, whose players walk to and fro across its border on bad links. */
export class RecordedCluster extends VirtualCluster<ReplayGame> {
  readonly tapes: Tapes;

  constructor(seed: number, twists: Twists = {}, tapes = new Tapes()) {
    super({ server: replayGameServer({ weigh, ...twists }), seed, zones: 2, replays: tapes });
    this.tapes = tapes;
  }

  addPicker(account: string): void {
    let heading = 1;
    this.connect({
      account,
      link: { delayMs: 40, jitterMs: 40, loss: 0.1, duplicates: 0.05 },
      input: ({ self }) => {
        if (Math.abs(self.body.position.x) > TURN_AT_M) heading = -Math.sign(self.body.position.x);
        return { move: { x: heading, y: 0 }, look: this.random.next() < 0.2 };
      },
    });
  }

  /** Runs, with commands, and with pauses in which tasks can finish. */
  async play(durationMs: number): Promise<void> {
    for (let ms = 0; ms < durationMs; ms += STEP_MS) {
      for (const player of this.players) {
        const roll = this.random.next();
        if (!player.core.isInWorld || player.core.disconnect || roll > 0.3) continue;
        const { commands } = player.client;
        (roll < 0.2 ? commands.pick({ apples: Math.floor(100 * roll) }) : commands.give({})).catch(() => undefined);
      }
      this.run(STEP_MS);
      await Promise.resolve();
    }
  }
}
