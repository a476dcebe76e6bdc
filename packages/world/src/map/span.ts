/** The stretch of a ray that lies in each of some bands, as distances along it. It is empty if `inM` is past `outM`. */
export class Span {
  inM = 0;
  outM = 0;
  /** The next band: the ray's offset from its middle, how fast that changes, and half its width. */
  start = 0;
  slope = 0;
  half = 0;

  reset(): void {
    this.inM = 0;
    this.outM = Infinity;
  }

  clip(): void {
    const { start, slope, half } = this;
    if (slope === 0) {
      if (Math.abs(start) > half) this.outM = -1;
      return;
    }
    const nearSide = slope > 0 ? -half : half;
    this.inM = Math.max(this.inM, (nearSide - start) / slope);
    this.outM = Math.min(this.outM, (-nearSide - start) / slope);
  }
}
