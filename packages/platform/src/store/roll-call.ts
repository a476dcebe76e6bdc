// Processes tell each other on the bus which store they run on. An empty NATS cannot show that it ever held a world, but
// the processes that still run that world can.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Bus } from '../bus/bus.ts';

/** A message with no bytes asks, and any other is the id of its sender's store. */
const SUBJECT = 'fraynet.store';
const QUESTION = new Uint8Array();

/** When NATS restarts, those that run reconnect within a third of this. */
const LISTEN_MS = 1000;
const ASK_EVERY_MS = 100;

/** Resolves to whether a process runs on that store or, if none is named, on any. */
export async function isAnyoneRunning(bus: Bus, storeId?: string): Promise<boolean> {
  const heard = new Set<string>();
  const unsubscribe = bus.subscribe(SUBJECT, (bytes) => {
    const id = new TextDecoder().decode(bytes);
    if (id !== '' && id === (storeId ?? id)) heard.add(id);
  });
  for (let ms = 0; ms < LISTEN_MS && heard.size === 0; ms += ASK_EVERY_MS) {
    bus.publish(SUBJECT, QUESTION);
    await sleep(ASK_EVERY_MS);
  }
  unsubscribe();
  return heard.size > 0;
}

export interface RollCall {
  /** Tells the others without being asked. */
  announce(): void;
  stop(): void;
}

/** Answers for a running process, and reports each time that it hears of another store. It begins by asking. */
export function joinRollCall(bus: Bus, storeId: string, onOther: (storeId: string) => void): RollCall {
  const announce = (): void => bus.publish(SUBJECT, Buffer.from(storeId));
  const stop = bus.subscribe(SUBJECT, (bytes) => {
    const id = new TextDecoder().decode(bytes);
    if (id === '') announce();
    else if (id !== storeId) onOther(id);
  });
  bus.publish(SUBJECT, QUESTION);
  return { announce, stop };
}
