import { shown, type Game } from '@fraynet/schema';
import type { Limits } from '@fraynet/transport';
import type { Client, ClientStats } from '../api/client.ts';
import type { Disconnect } from '../api/errors.ts';
import type { ClientCore } from '../client-core.ts';
import type { Health } from '../session/health-monitor.ts';

interface CoreHandle {
  readonly core: ClientCore;
  /** Sends what the core has put in its outbox. */
  readonly flush: () => void;
}

/** Finds the core behind a `Client` or a bot, for `joinLobby`, without that core being part of either's public type. */
export const CORES = new WeakMap<object, CoreHandle>();

export function coreOf(player: object): CoreHandle {
  const handle = CORES.get(player);
  if (handle) return handle;
  throw new TypeError('this takes what connect() gave, or a bot');
}

/** What the host does around the game's calls. */
interface HostHooks extends Pick<CoreHandle, 'flush'> {
  readonly closed: Promise<Disconnect>;
  /** Before `update`, with the time that the game gave it. */
  readonly beforeUpdate: (nowMs: number) => void;
}

/** Wraps a core that is in the world in the `Client` that a game uses. */
export function gameClient<G extends Game>(core: ClientCore, { closed, beforeUpdate, flush }: HostHooks): Client<G> {
  const { replica, layout, callbacks } = core;
  if (!replica) throw new Error('the client is not in the world yet');
  const send = (name: string, data: unknown = {}): Promise<unknown> =>
    new Promise((resolve, reject) => {
      core.command(name, data, (outcome) => (outcome.ok ? resolve(outcome.value) : reject(outcome.error)));
    });

  const client = {
    self: replica.self,
    entities: replica.view.entities,
    commands: Object.fromEntries(layout.commands.names.map((name) => [name, (data: unknown) => send(name, data)])),
    closed,
    get stats(): ClientStats {
      const { tick, serverTick, prediction, missedInputs } = replica;
      const corrections = prediction?.corrections ?? 0;
      const { connection, resumes, handoffs } = core;
      return { resumes, handoffs, rttMs: connection.rttMs, tick, serverTick, corrections, missedInputs };
    },
    get health(): Health {
      return core.health.read(core);
    },
    limit: (limits: Limits) => core.limit(limits),
    update(nowMs: number, input: unknown): void {
      beforeUpdate(nowMs);
      core.update(nowMs, input);
      flush();
    },
    onSpawn(name: string, listener: (entity: object) => void): () => void {
      const kind = layout.kinds.named(name);
      for (const remote of [...replica.view.remotes.values()]) if (remote.kind === kind) listener(remote.entity);
      return callbacks.listen(`spawn ${name}`, listener);
    },
    onDespawn: (name: string, listener: () => void) =>
      callbacks.listen(`despawn ${layout.kinds.named(name).name}`, listener),
    onEvent: (name: string, listener: () => void) =>
      callbacks.listen(`event ${layout.events.named(name).name}`, listener),
    aimAt(id: unknown): void {
      if (id !== null && !(Number.isSafeInteger(id) && Number(id) > 0))
        throw new TypeError(`aimAt takes an entity's id or null, not ${shown(id)}`);
      if (replica.claimer) replica.claimer.aim = Number(id);
    },
    onCancel: (name: string, listener: () => void) =>
      callbacks.listen(`cancel ${layout.events.named(name).name}`, listener),
    close(): void {
      core.leave();
      flush();
    },
  };
  CORES.set(client, { core, flush });
  return client as unknown as Client<G>;
}
