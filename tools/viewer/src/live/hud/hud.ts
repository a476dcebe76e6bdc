import type { Health, Joined, ViewHooks } from '@fraynet/client/browser';
import type { Game } from '@fraynet/schema';
import { element } from '../../scene/element.ts';
import type { Marker } from '../../scene/scene.ts';
import type { WorldSketch } from '../../world-sketch.ts';
import { TIER_COLOURS, TIERS } from '../interest-overlay.ts';
import type { LiveWorld } from '../live-world.ts';
import type { TestLink } from '../test-link.ts';
import { linkSliders } from './link-sliders.ts';
import { Minimap } from './minimap.ts';
import { Readings, type Reading } from './readings.ts';
import { TRAFFIC_COLOURS, TrafficGraph } from './traffic-graph.ts';

const REFRESH_MS = 250;
const AVERAGED_REFRESHES = 4;
const LEVEL_COLOURS = { fine: '#5be58f', yellow: '#ffd84d', red: '#ff5d5d' };

/** One visit to the world, from joining to leaving. */
export interface Visit extends Joined<Game> {
  readonly name: string;
  readonly hooks: ViewHooks<Game>;
  readonly world: LiveWorld;
}

/** The panels around the scene. */
export class Hud {
  readonly root: HTMLElement;
  readonly #link: TestLink;
  readonly #name = element('h2', { id: 'name' });
  readonly #player = new Readings();
  readonly #tiers = new Readings();
  readonly #health = new Readings();
  readonly #traffic = new Readings();
  readonly #graph = new TrafficGraph();
  readonly #hints = element('footer', { class: 'panel dim' });
  readonly #minimap: Minimap;
  /** The link's totals at the last few refreshes. */
  readonly #counts: { nowMs: number; downBytes: number; upBytes: number }[] = [];
  #frames = 0;
  #workMs = 0;

  constructor(sketch: WorldSketch, link: TestLink) {
    this.#link = link;
    this.#minimap = new Minimap(sketch);
    const panel = (title: string | HTMLElement, ...content: HTMLElement[]): HTMLElement =>
      element('section', { class: 'panel' }, typeof title === 'string' ? element('h2', {}, title) : title, ...content);
    this.root = element(
      'div',
      { hidden: '' },
      element(
        'aside',
        { id: 'left' },
        panel(this.#name, this.#player.root),
        panel('In view', this.#tiers.root),
        panel('Regions', this.#minimap.root),
      ),
      element(
        'aside',
        { id: 'right' },
        panel('Connection', this.#health.root),
        panel('Traffic', this.#graph.root, this.#traffic.root),
        panel('Make it worse', ...linkSliders(link)),
      ),
      this.#hints,
    );
  }

  showKeys(keys: Readonly<Record<string, string>>): void {
    const hints = Object.entries({ ...keys, Wheel: 'zoom' });
    this.#hints.replaceChildren(
      ...hints.map(([key, does]) => element('span', {}, element('kbd', {}, key), ` ${does}`)),
    );
  }

  /** Call after each frame, with the time that its script took. */
  update(visit: Visit, nowMs: number, workMs: number): void {
    this.#frames++;
    this.#workMs += workMs;
    if (nowMs - (this.#counts.at(-1)?.nowMs ?? -Infinity) < REFRESH_MS) return;
    const { health } = visit.client;
    this.#showPlayer(visit);
    this.#showTiers(visit);
    this.#showHealth(health);
    this.#showTraffic(health, nowMs);
    this.#minimap.draw(visit.core.layout.interest, visit.world.predicted);
    this.#frames = this.#workMs = 0;
  }

  #showPlayer({ name, hooks, world, client, core }: Visit): void {
    const place = (label: string, { x, z, colour }: Marker): Reading => ({
      label,
      colour,
      value: `${x.toFixed(1)}, ${z.toFixed(1)}`,
    });
    const { confirmed } = world;
    this.#name.textContent = name;
    this.#player.show([
      ...Object.entries(hooks.status?.() ?? {}).map(([label, value]) => ({ label, value })),
      { label: 'Region', value: core.layout.regions.regionAt(confirmed.x, confirmed.z) },
      { label: 'Corrections', value: client.stats.corrections },
      place('Predicted', world.predicted),
      place('Server', confirmed),
    ]);
  }

  #showTiers({ client, core: { layout } }: Visit): void {
    const counts = { near: 0, mid: 0, far: 0 };
    for (const { net } of client.entities.values()) counts[net.tier]++;
    this.#tiers.show(
      TIERS.map((tier) => ({
        label: `${tier} · ${Number((layout.sendHz / layout.interest[tier].everySends).toFixed(1))} Hz`,
        value: counts[tier],
        colour: TIER_COLOURS[tier],
      })),
    );
  }

  #showHealth(health: Health): void {
    const indicator = (label: string, level: Health['host'], value: string): Reading => ({
      label,
      level,
      value,
      colour: LEVEL_COLOURS[level],
    });
    this.#health.show([
      indicator('Latency', health.latency, `${health.pingMs.toFixed(0)} ms`),
      indicator('Stability', health.stability, `${health.lossPercent.toFixed(0)}% · ±${health.jitterMs.toFixed(0)} ms`),
      indicator(
        'Frames',
        health.updateRate,
        `${health.fps.toFixed(0)} fps · ${(this.#workMs / this.#frames).toFixed(1)} ms`,
      ),
      indicator('Host', health.host, health.host === 'fine' ? 'on time' : 'late'),
    ]);
  }

  #showTraffic({ pingMs }: Health, nowMs: number): void {
    const { downBytes, upBytes } = this.#link;
    const counts = this.#counts;
    const oldest = counts.at(0) ?? { nowMs: -Infinity, downBytes, upBytes };
    const downKbit = (8 * (downBytes - oldest.downBytes)) / (nowMs - oldest.nowMs);
    const upKbit = (8 * (upBytes - oldest.upBytes)) / (nowMs - oldest.nowMs);
    if (counts.push({ nowMs, downBytes, upBytes }) > AVERAGED_REFRESHES) counts.shift();
    this.#graph.add({ downKbit, upKbit, rttMs: pingMs });
    this.#traffic.show([
      { label: 'Down', value: `${downKbit.toFixed(0)} kbit/s`, colour: TRAFFIC_COLOURS.downKbit },
      { label: 'Up', value: `${upKbit.toFixed(0)} kbit/s`, colour: TRAFFIC_COLOURS.upKbit },
      { label: 'Round trip', value: `${pingMs.toFixed(0)} ms`, colour: TRAFFIC_COLOURS.rttMs },
    ]);
  }
}
