import { element } from '../../scene/element.ts';
import type { TestLink } from '../test-link.ts';

const SLIDERS = [
  { setting: 'latencyMs', label: 'Latency', max: 500, step: 10, unit: ' ms' },
  { setting: 'jitterMs', label: 'Jitter', max: 200, step: 5, unit: ' ms' },
  { setting: 'lossPercent', label: 'Loss', max: 50, step: 1, unit: '%' },
] as const;

export function linkSliders(link: TestLink): HTMLElement[] {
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
