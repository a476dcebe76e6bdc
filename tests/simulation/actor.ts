import type { Game } from '@fraynet/schema';
import type { VirtualCluster, VirtualPlayer } from '@fraynet/testing';

const LOGIN_AGAIN_MS = 500;

/** One account, which plays through as many logins as it takes. */
export abstract class Actor<G extends Game> {
  readonly account: string;
  /** Undefined while it is logged out. */
  player: VirtualPlayer<G> | undefined;
  /** An actor that is not active stays logged in, but does nothing. */
  isActive = true;
  protected readonly cluster: VirtualCluster<G>;
  protected readonly report: (what: string) => void;
  #loginMs = 0;

  constructor(cluster: VirtualCluster<G>, account: string, report: (what: string) => void) {
    this.cluster = cluster;
    this.account = account;
    this.report = report;
  }

  /** Sets `player`. If a session is under way, the new one replaces it. */
  abstract login(): void;

  /** Call often. */
  update(): void {
    if (this.player?.core.disconnect) this.#stayAway(LOGIN_AGAIN_MS);
    if (!this.player && this.cluster.nowMs >= this.#loginMs) this.login();
  }

  leave(awayMs: number): void {
    if (!this.player?.core.isInWorld) return;
    this.player.quit();
    this.#stayAway(awayMs);
  }

  /** Its program dies with no goodbye, and is started again. */
  crash(awayMs: number): void {
    if (this.player?.core.isInWorld) this.player.link = { delayMs: 0, loss: 1 };
    this.leave(awayMs);
  }

  #stayAway(awayMs: number): void {
    this.player = undefined;
    this.#loginMs = this.cluster.nowMs + awayMs;
  }
}
