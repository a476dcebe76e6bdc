// The panels around the live view: the player, the tiers, a map, the connection's health, and sliders to make it worse.
import type { Health } from '@fraynet/client/browser';
import { contextOf, element, fitCanvas, FONT_FAMILY } from '../scene/canvas.ts';
import { Scene, type Marker } from '../scene/scene.ts';
import type { WorldSketch } from '../world-sketch.ts';
import type { ImpairedLink } from './impaired-link.ts';
import { drawInterest, TIER_COLOURS, TIERS, type Visit } from './visit.ts';

const REFRESH_MS = 250;
const AVERAGED_REFRESHES = 4;
const LEVEL_COLOURS = { fine: '#5be58f', yellow: '#ffd84d', red: '#ff5d5d' };
const TRAFFIC_COLOURS = { downKbit: '#4fd6e8', upKbit: '#6dffa8', rttMs: '#ff9e64' };
/** The traffic graph's length and size. */
const SAMPLES = 80;
const WIDTH_PX = 220;
const HEIGHT_PX = 84;
const LABELS_PX = 14;
const SLIDERS = [
  { setting: 'latencyMs', label: 'Latency', max: 500, step: 10, unit: ' ms' },
  { setting: 'jitterMs', label: 'Jitter', max: 200, step: 5, unit: ' ms' },
  { setting: 'lossPercent', label: 'Loss', max: 50, step: 1, unit: '%' },
] as const;

export class Hud {
  readonly root: HTMLElement;
  readonly #link: ImpairedLink;
  readonly #name = element('h2', { id: 'name' });
  readonly #player = new Readings();
  readonly #tiers = new Readings();
  readonly #health = new Readings();
  readonly #traffic = new Readings();
  readonly #graph = new TrafficGraph();
  readonly #hints = element('footer', { class: 'panel dim' });
  readonly #minimap: Scene;
  readonly #bounds: WorldSketch['bounds'];
  /** The link's totals at the last few refreshes. */
  readonly #counts: { nowMs: number; downBytes: number; upBytes: number }[] = [];
  #frames = 0;
  #workMs = 0;

  constructor(sketch: WorldSketch, link: ImpairedLink) {
    this.#link = link;
    const minimap = element('canvas', { id: 'minimap', role: 'img', 'aria-label': 'the whole map' });
    this.#minimap = new Scene(minimap, { ...sketch, boxes: [] });
    this.#bounds = sketch.bounds;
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
        panel('Regions', minimap),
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
    this.#drawMinimap(visit);
    this.#frames = this.#workMs = 0;
  }

  #showPlayer({ name, hooks, predicted, confirmed, client, layout }: Visit): void {
    const place = (label: string, { x, z, colour }: Marker): Reading => ({
      label,
      colour,
      value: `${x.toFixed(1)}, ${z.toFixed(1)}`,
    });
    this.#name.textContent = name;
    this.#player.show([
      ...Object.entries(hooks.status?.() ?? {}).map(([label, value]) => ({ label, value })),
      { label: 'Region', value: layout.regions.regionAt(confirmed.x, confirmed.z) },
      { label: 'Corrections', value: client.stats.corrections },
      place('Predicted', predicted),
      place('Server', confirmed),
    ]);
  }

  #showTiers({ client, layout }: Visit): void {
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

  /** Draws the whole map with its regions, and the part of it that the player sees. */
  #drawMinimap({ layout, predicted }: Visit): void {
    const { minX, maxX, minZ, maxZ } = this.#bounds;
    const { camera } = this.#minimap;
    camera.x = (minX + maxX) / 2;
    camera.z = (minZ + maxZ) / 2;
    // A map may be smaller than where its players go.
    const offCentreM = Math.max(Math.abs(predicted.x - camera.x), Math.abs(predicted.z - camera.z));
    camera.pxPerM = camera.widthPx / (2 * Math.max(1, maxX - camera.x, maxZ - camera.z, offCentreM));
    this.#minimap.begin();
    drawInterest(this.#minimap, layout.interest, predicted, 0.2);
    this.#minimap.mark([predicted]);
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

interface Reading {
  readonly label: string;
  readonly value: string | number;
  /** The colour of the dot before it. */
  readonly colour?: string;
  /** What the dot means, for those who cannot tell its colour. */
  readonly level?: string;
}

/** A list of labelled values. */
class Readings {
  readonly root = element('div');
  #shown = '';

  show(readings: readonly Reading[]): void {
    const text = JSON.stringify(readings);
    if (text === this.#shown) return;
    this.#shown = text;
    this.root.replaceChildren(...readings.map(rowOf));
  }
}

function rowOf({ label, value, colour, level }: Reading): HTMLElement {
  const row = element('div', { class: 'row', 'data-reading': label }, element('span', { class: 'dim' }, label));
  row.append(element('b', {}, String(value)));
  if (level !== undefined) row.dataset.level = row.title = level;
  if (colour === undefined) return row;
  const dot = element('i');
  dot.style.color = colour;
  row.prepend(dot);
  return row;
}

type Traffic = Readonly<Record<keyof typeof TRAFFIC_COLOURS, number>>;

/** The latest samples of bandwidth, on the left scale, and of the round trip, on the right. */
class TrafficGraph {
  readonly root = element('canvas', { id: 'traffic', role: 'img', 'aria-label': 'bandwidth and round trip over time' });
  readonly #context = contextOf(this.root);
  readonly #samples: Traffic[] = [];

  add(sample: Traffic): void {
    const samples = this.#samples;
    const context = this.#context;
    if (samples.push(sample) > SAMPLES) samples.shift();
    const topKbit = scaleFor(samples.flatMap(({ downKbit, upKbit }) => [downKbit, upKbit]));
    const topMs = scaleFor(samples.map(({ rttMs }) => rttMs));
    fitCanvas(context, WIDTH_PX, HEIGHT_PX);
    context.clearRect(0, 0, WIDTH_PX, HEIGHT_PX);
    context.fillStyle = 'rgb(255 255 255 / 9%)';
    for (const share of [0, 0.5, 1]) context.fillRect(0, Math.round(yOf(share)), WIDTH_PX, 1);
    this.#plot('downKbit', topKbit);
    this.#plot('upKbit', topKbit);
    this.#plot('rttMs', topMs);
    context.font = `9px ${FONT_FAMILY}`;
    context.fillStyle = TRAFFIC_COLOURS.rttMs;
    context.textAlign = 'right';
    context.fillText(`${topMs} ms`, WIDTH_PX, 9);
    context.fillStyle = TRAFFIC_COLOURS.downKbit;
    context.textAlign = 'left';
    context.fillText(`${topKbit} kbit/s`, 0, 9);
  }

  #plot(series: keyof Traffic, top: number): void {
    const context = this.#context;
    const xOf = (i: number): number => WIDTH_PX * (1 - (this.#samples.length - 1 - i) / (SAMPLES - 1));
    context.beginPath();
    this.#samples.forEach((sample, i) => context.lineTo(xOf(i), yOf(sample[series] / top)));
    context.strokeStyle = TRAFFIC_COLOURS[series];
    context.lineWidth = 1.5;
    context.lineJoin = 'round';
    context.stroke();
    if (series === 'rttMs') return;
    context.lineTo(WIDTH_PX, yOf(0));
    context.lineTo(xOf(0), yOf(0));
    context.fillStyle = `${TRAFFIC_COLOURS[series]}22`;
    context.fill();
  }
}

function yOf(share: number): number {
  return HEIGHT_PX - 1 - share * (HEIGHT_PX - 1 - LABELS_PX);
}

/** A round number above all the values. */
function scaleFor(values: readonly number[]): number {
  return 50 * Math.ceil(Math.max(1, 1.1 * Math.max(...values)) / 50);
}

function linkSliders(link: ImpairedLink): HTMLElement[] {
  return SLIDERS.map(({ setting, label, max, step, unit }) => {
    const range = { type: 'range', name: setting, min: '0', max: String(max), step: String(step), value: '0' };
    const slider = element('input', { ...range, autocomplete: 'off' });
    const shown = element('b', {}, `0${unit}`);
    slider.addEventListener('input', () => {
      link[setting] = slider.valueAsNumber;
      shown.textContent = slider.value + unit;
    });
    return element('label', { class: 'row' }, element('span', { class: 'dim' }, label), slider, shown);
  });
}
