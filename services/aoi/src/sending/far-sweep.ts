import { ANCHOR, CHUNK_BITS, lowestBit, PageForm } from '@fraynet/replication';
import { Detail } from '@fraynet/schema';
import type { Sight } from '../interest/sight.ts';
import type { Scene } from '../scene/scene.ts';
import { BOUND, HELD, OWED, RETIRING, TRACKED } from '../viewers/holdings.ts';
import type { Viewer } from '../viewers/viewer.ts';
import { Sent, type BatchLog } from './batch-log.ts';
import type { BatchPacker } from './batch-packer.ts';
import type { Censor } from './censor.ts';
import { creditAfter, VISIT } from './pace.ts';
import type { Pages } from './pages.ts';
import type { SendParts } from './round-robin.ts';
import type { SharedItems } from './shared-items.ts';

/** A short budget stretches a sweep to this many times its interval before the far tier takes from the mid tier. */
const MAX_STRETCH = 4.7;
/** What is in reach but behind the viewer is culled only this often, since the viewer may soon turn back to it. */
const CULL_SECONDS = 2;

/**
 * Sends the far tier. A sweep goes through the chunks in order, over several sends, so each entity has its turn whatever
 * its place. A visit to a chunk takes in what has come into sight, culls what has left it, and sends pages:
 *
 * - A bare page has the entities that are moving. It is never repaired, since the next sweep brings another.
 * - A whole page has those that the viewer lacks, that have come to rest, or whose other components have changed. It is
 *   sent again if it is lost. After it, an entity at rest is sent nothing.
 */
export class FarSweep {
  /** How many entities pages have brought up to date. The owner reads and resets it. */
  records = 0;
  readonly #scene: Scene;
  readonly #packer: BatchPacker;
  readonly #log: BatchLog;
  readonly #censor: Censor;
  readonly #sight: Sight;
  readonly #pages: Pages;
  readonly #items: SharedItems;
  readonly #cullTicks: number;

  constructor(
    { scene, packer, log, censor }: SendParts,
    sight: Sight,
    pages: Pages,
    items: SharedItems,
    tickHz: number,
  ) {
    this.#cullTicks = CULL_SECONDS * tickHz;
    this.#scene = scene;
    this.#packer = packer;
    this.#log = log;
    this.#censor = censor;
    this.#sight = sight;
    this.#pages = pages;
    this.#items = items;
  }

  /** Call once a send. It makes so many visits due that a sweep takes `everySends` sends. */
  schedule({ sweep }: Viewer, everySends: number): void {
    const { count } = this.#scene.chunks;
    sweep.credit = creditAfter(sweep.credit, count, everySends);
    sweep.urgentCredit = Math.min(sweep.credit, creditAfter(sweep.urgentCredit, count, MAX_STRETCH * everySends));
    sweep.sends++;
    sweep.sendsSinceFar = Math.min(sweep.sendsSinceFar + 1, 2 ** 30);
  }

  /** Makes the visits that are due, or only those that cannot wait. Returns false if the section has no room for all. */
  advance(viewer: Viewer, isUrgentOnly: boolean): boolean {
    const { store, chunks } = this.#scene;
    const { sweep, holdings, slot } = viewer;
    let left = ((isUrgentOnly ? sweep.urgentCredit : sweep.credit) / VISIT) | 0;
    if (left > 0 && sweep.waitingBytes > 0 && !this.#packer.hasRoomFor(sweep.waitingBytes)) return false;
    while (left > 0) {
      const from = sweep.chunk;
      const to = Math.min(chunks.count, from + left);
      const chunk = chunks.nextInReach(from, holdings.nextOccupied(from, to), store.x[slot], store.z[slot]);
      const isBlocked = chunk < to && !this.#visit(viewer, chunk);
      const passed = (chunk < to && !isBlocked ? chunk + 1 : chunk) - from;
      this.#pass(viewer, passed);
      left -= passed;
      if (isBlocked) return false;
    }
    return true;
  }

  #pass({ sweep }: Viewer, chunks: number): void {
    if (chunks === 0) return;
    sweep.credit -= chunks * VISIT;
    sweep.urgentCredit = Math.max(0, sweep.urgentCredit - chunks * VISIT);
    sweep.chunk += chunks;
    if (sweep.chunk < this.#scene.chunks.count) return;
    sweep.lastSends = sweep.sends;
    sweep.chunk = sweep.sends = 0;
  }

  /** Returns false if a page must wait. The next visit then sends only what this one has not. */
  #visit(viewer: Viewer, chunk: number): boolean {
    const { store, chunks } = this.#scene;
    const { entering, staying, reach } = this.#sight;
    const { sweep, holdings, slot: own } = viewer;
    const held = holdings.farIn(chunk);
    const shown = chunks.shownTo(chunk, viewer.groups) & ~holdings.word(RETIRING, chunk);
    const known =
      holdings.word(HELD, chunk) | holdings.word(TRACKED, chunk) | (own >> CHUNK_BITS === chunk ? 1 << own : 0);
    const outsiders = shown & ~known;
    const arrivals = outsiders && entering.filter(chunk, outsiders & chunks.around(chunk, store.x[own], store.z[own]));
    const sinceTick = this.#scene.tickOf(holdings.noteSwept(chunk, this.#scene.tick | 0));
    const inReach = held && reach.filter(chunk, shown);
    const moving = chunks.movingIn(chunk);
    let kept = held & inReach;
    // Culling an entity whose page is sent anyway only costs bytes, so a sweep that is short of them does not.
    const isShared = (sweep.isBehind ? 2 : 4) * countBits(kept & moving) >= countBits(inReach & moving);
    const spared = sweep.isBehind && isShared ? kept & moving : 0;
    if (this.#isCullDue(chunk, sinceTick)) kept = spared | staying.filter(chunk, kept & ~spared);
    for (let left = held & ~kept; left !== 0; left &= left - 1)
      holdings.retire((chunk << CHUNK_BITS) | lowestBit(left));
    if ((kept | arrivals) !== 0) sweep.sendsSinceFar = 0;

    const whole = arrivals | this.#owedIn(viewer, chunk, kept, sinceTick);
    const bound = holdings.word(BOUND, chunk);
    const isDone =
      this.#send(viewer, PageForm.bound, chunk, whole & ~bound, whole) &&
      this.#send(viewer, PageForm.whole, chunk, whole & bound, whole) &&
      // The page that a whole crowd shares has all the moving entities in reach. One who needs few of them gets its own.
      this.#send(viewer, PageForm.bare, chunk, (isShared ? inReach : kept) & moving, kept & ~sweep.sentBits);
    if (isDone) sweep.sentBits = sweep.waitingBytes = 0;
    return isDone;
  }

  /** Each chunk has its turn at another tick, which spreads the despawns. */
  #isCullDue(chunk: number, sinceTick: number): boolean {
    return (this.#scene.tick + chunk) % this.#cullTicks < this.#scene.tick - sinceTick;
  }

  /** Those of the viewer's far entities in a chunk that are due a whole page. */
  #owedIn(viewer: Viewer, chunk: number, kept: number, sinceTick: number): number {
    const scene = this.#scene;
    const { holdings } = viewer;
    let owed = holdings.word(OWED, chunk);
    for (let left = scene.chunks.newsTickOf(chunk) > sinceTick ? kept : 0; left !== 0; left &= left - 1) {
      const slot = (chunk << CHUNK_BITS) | lowestBit(left);
      const hasNews = this.#censor.newsSince(viewer, slot, Detail.far, sinceTick) & ~ANCHOR;
      if (hasNews || scene.hasRestedSince(slot, sinceTick)) owed |= 1 << slot;
    }
    holdings.setWord(OWED, chunk, owed);
    return owed;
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
        sweep.waitingBytes = this.#items.lengthOf(item);
        return false;
      }
      sweep.sentBits |= page;
      this.records += countBits(page & wanted);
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
