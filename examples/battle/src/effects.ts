import type { Vec3 } from 'fraynet';
import type { Pen } from 'fraynet/client';

const SHOT_MS = 320;
const HIT_MS = 380;
const NUMBER_MS = 900;
/** A tab in the background draws nothing, so past this the oldest are forgotten. */
const MAX_EFFECTS = 512;

interface Effect {
  readonly durationMs: number;
  /** `age` runs from 0 to 1. */
  readonly draw: (pen: Pen, age: number) => void;
  startMs?: number;
}

/** Tracers and hit flashes, which fade by themselves. */
export class Effects {
  #effects: Effect[] = [];

  shot({ x, z }: Readonly<Vec3>, end: Readonly<Vec3>, isOwn: boolean): void {
    const at = (share: number): { x: number; z: number } => ({
      x: x + (end.x - x) * share,
      z: z + (end.z - z) * share,
    });
    const lengthM = Math.hypot(end.x - x, end.z - z);
    const colour = isOwn ? '#ffffff' : '#ffe2b0';
    this.#add(SHOT_MS, (pen, age) => {
      const head = Math.min(1, 0.15 + 2 * age);
      pen.line(at(0), at(head), { colour: '#ff9e64', opacity: 0.4 * (1 - age), widthPx: isOwn ? 2 : 1 });
      if (age < 0.55) pen.line(at(2 * age * 0.9), at(head), { colour, opacity: 0.95, widthPx: isOwn ? 3 : 1.6 });
      if (age < 0.3) pen.circle(at(Math.min(0.5, 1.2 / lengthM)), 0.5, { colour, opacity: 0.9 - 3 * age });
      if (age > 0.42) pen.circle(end, 0.5 * (1 - age), { colour, opacity: 0.9 });
    });
  }

  /** `position` is an entity's own, so the flash follows it. */
  hit(position: Readonly<Vec3>, amount?: number): void {
    this.#add(HIT_MS, (pen, age) => {
      pen.circle(position, 0.9, { colour: '#ff5d5d', opacity: 0.8 * (1 - age) });
      pen.circle(position, 0.8 + 1.3 * age, { colour: '#ff7a6b', opacity: 1 - age, widthPx: 1.5 });
    });
    if (amount === undefined) return;
    const { x, z } = position;
    this.#add(NUMBER_MS, (pen, age) => {
      pen.text({ x, z: z + 1.5 + 1.5 * age }, `−${amount}`, { colour: '#ff8f85', opacity: 2 * (1 - age) });
    });
  }

  draw(pen: Pen, nowMs: number): void {
    this.#effects = this.#effects.filter((effect) => nowMs - (effect.startMs ??= nowMs) < effect.durationMs);
    for (const { draw, durationMs, startMs = nowMs } of this.#effects) draw(pen, (nowMs - startMs) / durationMs);
  }

  #add(durationMs: number, draw: Effect['draw']): void {
    if (this.#effects.push({ durationMs, draw }) > MAX_EFFECTS) this.#effects.shift();
  }
}
