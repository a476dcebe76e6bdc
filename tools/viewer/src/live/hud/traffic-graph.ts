import { contextOf, fitCanvas, FONT_FAMILY } from '../../scene/canvas.ts';
import { element } from '../../scene/element.ts';

export const TRAFFIC_COLOURS = { downKbit: '#4fd6e8', upKbit: '#6dffa8', rttMs: '#ff9e64' };
export type Traffic = Readonly<Record<keyof typeof TRAFFIC_COLOURS, number>>;

const SAMPLES = 80;
const WIDTH_PX = 220;
const HEIGHT_PX = 84;
const LABELS_PX = 14;

/** The latest samples of bandwidth, on the left scale, and of the round trip, on the right. */
export class TrafficGraph {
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
