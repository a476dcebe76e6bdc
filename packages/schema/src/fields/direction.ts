import { exactCode, type BitReader, type BitWriter, type LaneCode } from '../bits.ts';
import { CompoundField, type LaneRole, type Lanes } from './field.ts';

const FULL = 127;

/** A stick's position: at most 1 long, whatever bits a client sends. */
export class DirectionField extends CompoundField<'x' | 'y'> {
  readonly parts = ['x', 'y'] as const;
  readonly laneCount = 2;
  readonly maxBits = 16;
  protected readonly minLength = 0;

  describe(): unknown {
    return ['direction2'];
  }

  store(value: unknown, lanes: Int32Array, at: number): void {
    let x = this.partOf(value, 'x');
    let y = this.partOf(value, 'y');
    // Shrunk first, so that the squares cannot overflow.
    const largest = Math.max(1, Math.abs(x), Math.abs(y));
    x /= largest;
    y /= largest;
    const scale = FULL / Math.max(1, Math.sqrt(x * x + y * y));
    lanes[at] = Math.round(x * scale);
    lanes[at + 1] = Math.round(y * scale);
  }

  loadPart(part: number, lanes: Lanes, at: number): number {
    // Math.sqrt is exact by IEEE 754, unlike Math.hypot, so every engine gets the same result.
    return lanes[at + part] / Math.max(FULL, Math.sqrt(lanes[at] * lanes[at] + lanes[at + 1] * lanes[at + 1]));
  }

  write(out: BitWriter, lanes: Int32Array, at: number): void {
    out.bits(lanes[at] + FULL, 8);
    out.bits(lanes[at + 1] + FULL, 8);
  }

  override laneCodes(at: number): LaneCode[] {
    return [exactCode(at, -FULL, FULL), exactCode(at + 1, -FULL, FULL)];
  }

  read(input: BitReader, lanes: Int32Array, at: number): void {
    lanes[at] = input.upTo(2 * FULL) - FULL;
    lanes[at + 1] = input.upTo(2 * FULL) - FULL;
  }

  override lanesWith(role: LaneRole): number[] {
    return role === 'held' ? [0, 1] : [];
  }
}
