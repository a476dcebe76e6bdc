import type { Game, Input } from '@fraynet/schema';
import { VirtualCluster, type ClusterOptions, type PlayerOptions, type VirtualPlayer } from '@fraynet/testing';
import type { ServerOptions } from '@fraynet/world';
import { defineServer, type World } from 'fraynet/server';

type System<G extends Game> = (world: World<G>) => void;

/** Where `joinAt` wants a player, from its token's data. */
export function placeIn(data: Uint8Array): { x: number; y: number; z: number } {
  return JSON.parse(new TextDecoder().decode(data));
}

/** A virtual cluster whose test can reach into the world. */
export class ScriptedCluster<G extends Game> extends VirtualCluster<G> {
  /** Called on each tick, after the game's own. */
  readonly systems: System<G>[];
  readonly #atRest: Input<G>;

  constructor(game: G, handlers: ServerOptions<G>, atRest: Input<G>, options: Omit<ClusterOptions<G>, 'server'>) {
    const systems: System<G>[] = [];
    const scripts: System<G> = (world) => [...systems].forEach((system) => system(world));
    super({ ...options, server: defineServer(game, { ...handlers, systems: [...(handlers.systems ?? []), scripts] }) });
    this.systems = systems;
    this.#atRest = atRest;
  }

  /** Joins a player who stands still unless told otherwise. */
  joinAt(x: number, z: number, options: PlayerOptions<G> = {}): VirtualPlayer<G> {
    const data = new TextEncoder().encode(JSON.stringify({ x, y: 0, z }));
    return this.join({ input: () => this.#atRest, ...options, data });
  }

  /** Runs `act` in the next tick of a region for which `where` holds, and returns or throws as it does. */
  inWorld<Result>(act: (world: World<G>) => Result, where: (world: World<G>) => boolean = () => true): Result {
    let outcome = undefined as { result: Result } | { error: unknown } | undefined;
    const index = this.systems.length;
    this.systems.push((world) => {
      if (!where(world)) return;
      this.systems.splice(index, 1);
      try {
        outcome = { result: act(world) };
      } catch (error) {
        outcome = { error };
      }
    });
    this.runUntil(() => outcome !== undefined);
    if ('result' in outcome!) return outcome.result;
    throw outcome!.error;
  }
}
