import { ANCHOR, CHUNK_BITS, PageForm } from '@fraynet/replication';
import { Detail, type GameLayout } from '@fraynet/schema';
import { firstSlot } from '@fraynet/world';
import type { Sight } from '../interest/sight.ts';
import type { Scene } from '../scene/scene.ts';
import { BOUND, HELD, OWED, RETIRING, TRACKED } from '../viewers/holdings.ts';
import type { Viewer } from '../viewers/viewer.ts';
import { Sent, type BatchLog } from './batch-log.ts';
import type { BatchPacker } from './batch-packer.ts';
import type { Censor } from './censor.ts';
import type { Pages } from './pages.ts';
import type { SendParts } from './round-robin.ts';
import type { TierMetrics } from './send-metrics.ts';

/** What is in reach but behind the viewer is culled only this often, since the viewer may soon turn back to it. */
const CULL_SECONDS = 2;
/** A sweep that takes this many times its interval is very short of bytes. */
const STRETCHED = 2;

/**
 * Sends the far tier. A sweep goes through the chunks in order, over several sends, so each entity has its turn whatever
 * its place. A visit to a chunk takes in what has come into sight, culls what has left it, and sends pages:
 *
 * - A bare page has the entities that are moving. It is never repaired, since the next sweep brings another.
 * - A whole page has those that the viewer lacks, that have come to rest, or whose other components have changed. It is
 *   sent again if it is lost. After it, an entity at rest is sent nothing.
 */
export class FarSweep {
  readonly #scene: Scene;
  readonly #packer: BatchPacker;
  readonly #log: BatchLog;
  readonly #censor: Censor;
  readonly #sight: Sight;
  readonly #pages: Pages;
  readonly #metrics: TierMetrics;
  readonly #cullSweeps: number;
  readonly #stretchedSends: number;

  constructor(
    { scene, packer, log, censor }: SendParts,
    sight: Sight,
    pages: Pages,
    layout: GameLayout,
    metrics: TierMetrics,
  ) {
    this.#scene = scene;
    this.#packer = packer;
    this.#log = log;
    this.#censor = censor;
    this.#sight = sight;
    this.#pages = pages;
    this.#metrics = metrics;
    this.#stretchedSends = STRETCHED * layout.interest.far.everySends;
    this.#cullSweeps = Math.ceil((CULL_SECONDS * layout.sendHz) / layout.interest.far.everySends) | 0;
  }

  /** Call once a send, as `Round.schedule`. */
  schedule({ sweep }: Viewer, everySends: number, stretch: number): void {
    sweep.schedule(this.#scene.chunks.count, everySends, stretch);
    sweep.sends++;
    sweep.sendsSinceFar = Math.min(sweep.sendsSinceFar + 1, 2 ** 30);
  }

  /** Writes a section with the visits that are due, or only those that cannot wait. Returns false if not all fit. */
  advance(viewer: Viewer, isUrgentOnly: boolean, limitBytes: number, mayOverdraw: boolean): boolean {
    const { store, chunks } = this.#scene;
    const { sweep, holdings, slot } = viewer;
    let left = sweep.dueVisits(isUrgentOnly);
    if (left === 0) return true;
    this.#packer.beginSection(limitBytes, mayOverdraw);
    let isBlocked = sweep.waitingBytes > 0 && !this.#packer.hasRoomFor(sweep.waitingBytes);
    while (left > 0 && !isBlocked) {
      const from = sweep.cursor;
      const to = Math.min(chunks.count, from + left);
      const chunk = chunks.nextInReach(from, holdings.nextOccupied(from, to), store.x[slot], store.z[slot]);
      isBlocked = chunk < to && !this.#visit(viewer, chunk);
      const passed = (chunk < to && !isBlocked ? chunk + 1 : chunk) - from;
      this.#pass(viewer, passed);
      left -= passed;
    }
    this.#metrics.bytes.count += this.#packer.endSection();
    return !isBlocked;
  }

  #pass({ sweep }: Viewer, chunks: number): void {
    sweep.noteVisits(chunks);
    if (sweep.cursor < this.#scene.chunks.count) return;
    sweep.lastSends = sweep.sends;
    sweep.cursor = sweep.sends = 0;
    sweep.count = (sweep.count + 1) % this.#cullSweeps;
  }

  /** Returns false if a page must wait. The next visit then sends only what this one has not. */
  #visit(viewer: Viewer, chunk: number): boolean {
    const { chunks } = this.#scene;
    const { sweep, holdings } = viewer;
    const shown = chunks.shownTo(chunk, viewer.groups) & ~holdings.word(RETIRING, chunk);
    let arrivals = this.#arrivalsIn(viewer, chunk, shown);
    const owed = this.#owedIn(viewer, chunk);
    const held = holdings.farIn(chunk);
    if ((held | arrivals) === 0) {
      sweep.sentBits = sweep.waitingBytes = 0;
      return true;
    }
    const { staying } = this.#sight;
    const moving = chunks.movingIn(chunk);
    // Each chunk has its turn in another sweep, which spreads the despawns.
    const isCullDue = (sweep.count + chunk) % this.#cullSweeps === 0;
    const isQuiet = !isCullDue && (((held | arrivals) & moving) | owed) === 0 && staying.touches(chunk, true);
    const inReach = isQuiet ? held : staying.filter(chunk, held | (shown & moving & this.#around(viewer, chunk)), true);
    let kept = held & inReach;
    // The page that a whole crowd shares has all the moving entities in reach. One who needs few of them gets its own.
    const isStretched = Math.max(sweep.sends, sweep.lastSends) > this.#stretchedSends;
    const isShared = (viewer.isBehind ? 2 : 4) * countBits((kept | arrivals) & moving) >= countBits(inReach & moving);
    // Leaving out one whose page is sent anyway only costs bytes, so a sweep that is very short of them does not.
    const spared = isStretched && isShared ? inReach & moving : 0;
    arrivals |= this.#sight.entering.filter(chunk, spared & this.#outsidersIn(viewer, chunk), true);
    if (isCullDue && !(chunks.isScenery(chunk) && staying.touches(chunk, false)))
      kept = (kept & spared) | staying.filter(chunk, kept & ~spared, false);
    for (let left = held & ~kept; left !== 0; left &= left - 1) holdings.retire(firstSlot(chunk, left));
    sweep.sendsSinceFar = 0;

    const whole = arrivals | (owed & kept);
    const bound = holdings.word(BOUND, chunk);
    const isDone =
      (whole === 0 ||
        (this.#send(viewer, PageForm.bound, chunk, whole & ~bound, whole) &&
          this.#send(viewer, PageForm.whole, chunk, whole & bound, whole))) &&
      this.#send(viewer, PageForm.bare, chunk, (isShared ? inReach : kept) & moving, kept & ~sweep.sentBits);
    if (isDone) sweep.sentBits = sweep.waitingBytes = 0;
    return isDone;
  }

  #around({ slot }: Viewer, chunk: number): number {
    const { store, chunks } = this.#scene;
    return chunks.around(chunk, store.x[slot], store.z[slot]);
  }

  #outsidersIn({ holdings, slot }: Viewer, chunk: number): number {
    const own = slot >> CHUNK_BITS === chunk ? 1 << slot : 0;
    return ~(holdings.word(HELD, chunk) | holdings.word(TRACKED, chunk) | own);
  }

  /** Those of `shown` that come into view. Scenery comes by the chunk, once any of that is in the viewer's cone. */
  #arrivalsIn(viewer: Viewer, chunk: number, shown: number): number {
    const { entering } = this.#sight;
    const outsiders = shown & this.#outsidersIn(viewer, chunk);
    if (outsiders === 0) return 0;
    if (!this.#scene.chunks.isScenery(chunk))
      return entering.filter(chunk, outsiders & this.#around(viewer, chunk), false);
    return entering.touches(chunk, false) ? entering.filter(chunk, outsiders, true) : 0;
  }

  /** Those of the viewer's far entities in a chunk that are due a whole page. */
  #owedIn(viewer: Viewer, chunk: number): number {
    const scene = this.#scene;
    const { holdings } = viewer;
    const sinceTick = scene.tickOf(holdings.noteSwept(chunk, scene.tick | 0));
    const far = scene.chunks.newsTickOf(chunk) > sinceTick ? holdings.farIn(chunk) : 0;
    for (let left = far; left !== 0; left &= left - 1) {
      const slot = firstSlot(chunk, left);
      const hasNews = this.#censor.newsSince(viewer, slot, Detail.far, sinceTick) & ~ANCHOR;
      if (hasNews || scene.hasRestedSince(slot, sinceTick)) holdings.set(OWED, slot);
    }
    return holdings.word(OWED, chunk);
  }

  /** Sends those of the pages of `members` that have one of `wanted`. */
  #send(viewer: Viewer, form: PageForm, chunk: number, members: number, wanted: number): boolean {
    const { sweep, holdings } = viewer;
    for (let left = members; (left & wanted) !== 0;) {
      const page = this.#pages.firstPageOf(form, chunk, left);
      left ^= page;
      if ((page & wanted) === 0) continue;
      const item = this.#pages.itemOf(viewer, form, chunk, page);
      if (!this.#packer.share(viewer, item)) {
        sweep.waitingBytes = this.#pages.lengthOf(item);
        return false;
      }
      sweep.sentBits |= page;
      this.#metrics.records += countBits(page & wanted);
      if (form === PageForm.bare) continue;
      this.#log.add(Sent.wholePage, chunk, page);
      if (form === PageForm.bound) this.#log.add(Sent.binding, chunk, page);
      holdings.hold(chunk, page);
      holdings.setWord(OWED, chunk, holdings.word(OWED, chunk) & ~page);
    }
    return true;
  }
}

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
