import { BatchReader, InputCodec } from '@fraynet/replication';
import { BitReader, BitWriter, type GameLayout } from '@fraynet/schema';

/**
 * Codecs and buffers that keep nothing from one call to the next. All the clients of a game in a process share one set,
 * so that a load test's thousand clients find it in the CPU's cache.
 */
export class Scratch {
  static readonly #byLayout = new WeakMap<GameLayout, Scratch>();
  readonly batches: BatchReader;
  /** When the batch that is being read arrived. */
  batchMs = 0;
  readonly codec: InputCodec;
  readonly reader = new BitReader();
  readonly writer = new BitWriter();
  readonly input: Int32Array;
  /** The two states that an entity is drawn between, and their blend. */
  readonly fromLanes: Int32Array;
  readonly toLanes: Int32Array;
  readonly drawnLanes: Float64Array;

  private constructor(layout: GameLayout) {
    const laneCount = Math.max(...layout.kinds.list.map((kind) => kind.sentLanes));
    this.batches = new BatchReader(layout);
    this.codec = new InputCodec(layout);
    this.input = new Int32Array(layout.input.laneCount);
    this.fromLanes = new Int32Array(laneCount);
    this.toLanes = new Int32Array(laneCount);
    this.drawnLanes = new Float64Array(laneCount);
  }

  static of(layout: GameLayout): Scratch {
    const scratch = Scratch.#byLayout.get(layout) ?? new Scratch(layout);
    Scratch.#byLayout.set(layout, scratch);
    return scratch;
  }
}
