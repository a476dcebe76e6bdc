// Processes tell each other on the bus which store they run on, or wait for. An empty NATS cannot show that it ever held a
// world, but those processes can.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Bus } from '@fraynet/bus';

/** A message with no bytes asks. Any other is the id of its sender's store, after `WAITING` if the sender waits for it. */
const SUBJECT = 'fraynet.store';
const QUESTION = new Uint8Array();
const WAITING = 'waiting ';

/** How long answers are waited for. When NATS restarts, running processes reconnect within a third of this. */
const LISTEN_MS = 1000;
const ASK_EVERY_MS = 100;

interface Answer {
  readonly storeId: string;
  readonly isWaiting: boolean;
}

/** Resolves to whether a process runs on that store. One that waits for it does not count, since it writes nothing. */
export async function isAnyoneRunning(bus: Bus, storeId: string): Promise<boolean> {
  return (await askAround(bus, (answer) => answer.storeId === storeId && !answer.isWaiting)).length > 0;
}

/** Resolves to the id of a store that another process runs on or else waits for, if there is one. */
export async function storeOfOthers(bus: Bus): Promise<string | undefined> {
  const answers = await askAround(bus, () => true);
  return (answers.find(({ isWaiting }) => !isWaiting) ?? answers.at(0))?.storeId;
}

/** Answers for a process that waits for a lost store, so that no other begins a new world. Returns the way to stop. */
export function answerWhileWaiting(bus: Bus, storeId: string): () => void {
  return bus.subscribe(SUBJECT, (bytes) => {
    if (!answerIn(bytes)) bus.publish(SUBJECT, Buffer.from(WAITING + storeId));
  });
}

export interface Presence {
  /** Tells the others without being asked. */
  announce(): void;
  stop(): void;
}

/** Answers for a running process, and reports each time that another runs on another store. It begins by asking. */
export function joinPresence(bus: Bus, storeId: string, onOther: (storeId: string) => void): Presence {
  const announce = (): void => bus.publish(SUBJECT, Buffer.from(storeId));
  const stop = bus.subscribe(SUBJECT, (bytes) => {
    const answer = answerIn(bytes);
    if (!answer) announce();
    else if (!answer.isWaiting && answer.storeId !== storeId) onOther(answer.storeId);
  });
  bus.publish(SUBJECT, QUESTION);
  return { announce, stop };
}

/** Asks until an answer counts, or the time is up. Resolves to those that count. */
async function askAround(bus: Bus, counts: (answer: Answer) => boolean): Promise<Answer[]> {
  const answers: Answer[] = [];
  const unsubscribe = bus.subscribe(SUBJECT, (bytes) => {
    const answer = answerIn(bytes);
    if (answer && counts(answer)) answers.push(answer);
  });
  for (let ms = 0; ms < LISTEN_MS && answers.length === 0; ms += ASK_EVERY_MS) {
    bus.publish(SUBJECT, QUESTION);
    await sleep(ASK_EVERY_MS);
  }
  unsubscribe();
  return answers;
}

/** Undefined for the question. */
function answerIn(bytes: Uint8Array): Answer | undefined {
  if (bytes.length === 0) return undefined;
  const text = new TextDecoder().decode(bytes);
  const isWaiting = text.startsWith(WAITING);
  return { storeId: isWaiting ? text.slice(WAITING.length) : text, isWaiting };
}
