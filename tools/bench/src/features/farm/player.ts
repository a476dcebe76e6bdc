// A farmer's game loop, which is the same in Node and in a browser.
import { connect } from 'fraynet/client';
import { game } from './game.ts';

const FRAME_MS = 1000 / 60;

/** Runs frames at 60 a second, and resolves to the number of entities that it drew in all of them. */
export type Play = (frames: number) => Promise<number>;

/** It draws an entity as a renderer would begin to: by reading its position and its yaw. */
export async function join(token: string): Promise<{ play: Play; close(): void }> {
  const client = await connect(game, { token });
  let checksum = 0;
  const play: Play = async (frames) => {
    let drawn = 0;
    for (let frame = 0; frame < frames; frame++) {
      await new Promise((resolve) => setTimeout(resolve, FRAME_MS));
      const nowMs = performance.now();
      client.update(nowMs, { move: { x: Math.sin(nowMs / 500), y: Math.cos(nowMs / 500) } });
      for (const { body } of client.entities.values())
        checksum += body.position.x + body.position.y + body.position.z + body.yaw;
      drawn += client.entities.size;
    }
    if (Number.isNaN(checksum)) throw new Error('an entity was drawn nowhere');
    return drawn;
  };
  return { play, close: () => client.close() };
}
