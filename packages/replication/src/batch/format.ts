import { bitsFor, Detail, type GameLayout, type KindLayout } from '@fraynet/schema';

/*
 * A batch is a header and then items, packed in bits. It decodes without any other. Its first part is written for one
 * viewer, and stops at an `end`. Events and pages follow. Each of those is padded to a byte, so that it can be encoded
 * once and copied to every viewer that needs it.
 *
 *   header     | tick (24) | view (8) | handle width (5) | the viewer's position, as in the far tier |
 *
 *   position   | 0 (2) | gap | position |
 *   anchor     | 1 (2) | gap | position | tail |
 *   pair       | 2 (2) | gap | position | tail | companion |
 *   record     | 3 (2) | 0 (3) | gap | position | mask | bound (1) | if so: id (varuint) | components |
 *   context    | 3 (2) | 1 (3) | is mid (1) | kind | grounded (1) | window bits less 1 (5) | gap order (4) |
 *   own        | 3 (2) | 2 (3) | missed inputs (12) | timed (1) | late (1) | if timed: input tick (10), slack (12) |
 *              | if late: ticks ago (varuint) | mask | components |
 *   despawn    | 3 (2) | 3 (3) | handle |
 *   demotion   | 3 (2) | 4 (3) | handle |
 *   end        | 3 (2) | 5 (3) |
 *   event      | 3 (2) | 6 (3) | event | by handle (1) | late (1) | if so: ticks ago (4) | payload |
 *   page       | 3 (2) | 7 (3) | form (2) | chunk | members | kind | grounded (1) | box | each member |
 *
 * A handle is a short name for an entity, and a record that is bound says which entity its handle stands for. The
 * anchor is the component that has the position, and its tail is its other fields. Every record has the position, so the
 * anchor's bit in a mask stands for the tail. `pairMaskOf` says which component is
 * its companion.
 *
 * The first four items are records of the near or the mid tier. What neighbouring records have in common is said once,
 * in a context. A record names its handle by the gap from the last record's, and gives its position inside a window
 * around the viewer. One that is grounded has no height, since the client reads that from the map.
 *
 * A page has far entities of one kind from one chunk, with their positions inside a box that just holds them.
 */
export const TICK_BITS = 24;
export const VIEW_BITS = 8;
export const HANDLE_WIDTH_BITS = 5;
export const MISSED_BITS = 12;
export const INPUT_TICK_BITS = 10;
export const SLACK_BITS = 12;
export const MAX_SLACK_MS = (1 << (SLACK_BITS - 1)) - 1;
export const EVENT_AGE_BITS = 4;
export const WINDOW_WIDTH_BITS = 5;
export const GAP_ORDER_BITS = 4;
export const MISSED_INPUTS_MODULUS = 1 << MISSED_BITS;

/** How every item starts. The first three are the brief records, which need no mask. */
export const Head = { position: 0, anchor: 1, pair: 2, other: 3 } as const;
export const HEAD_BITS = 2;
export const HEAD_MASK = (1 << HEAD_BITS) - 1;
/** What follows `Head.other`. */
export const Item = { record: 0, context: 1, own: 2, despawn: 3, demotion: 4, end: 5, event: 6, page: 7 } as const;
export const ITEM_BITS = 3;
export const TAG_BITS = HEAD_BITS + ITEM_BITS;

export function tagOf(item: number): number {
  return Head.other | (item << HEAD_BITS);
}

/** What a page has of each member. */
export const PageForm = {
  /** Its anchor. The client passes over a member that it does not have in the far tier. */
  bare: 0,
  /** Whether it is at rest, and all the components of the far tier. */
  whole: 1,
  /** Its id, and then as much as a whole page has. */
  bound: 2,
} as const;
export type PageForm = (typeof PageForm)[keyof typeof PageForm];
export const PAGE_FORM_BITS = 2;

/** A chunk is 32 handles in a row, so that a word has a bit for each. */
export const CHUNK_BITS = 5;
export const CHUNK_SIZE = 1 << CHUNK_BITS;
/** How a page names its members: they are the whole chunk, or an index follows, or a mask does. */
export const Membership = { all: 0, one: 1, some: 2 } as const;
export const MEMBERSHIP_BITS = 2;
/** A position has y last, so that it can be left out. */
export const PAGE_AXES = [0, 2, 1] as const;

/** The bit of the anchor in a mask of components. */
export const ANCHOR = 1;

/** An entity stays in a tier up to a little beyond its radius, and is seldom further out than this many times that. */
export const TIER_REACH = 1.2;

export type TierDetail = typeof Detail.near | typeof Detail.mid | typeof Detail.far;

/** What the zone says of a player's inputs. */
export interface InputFeedback {
  /** The tick of the own state. It is behind the batch's tick while the player's region is late. */
  tick: number;
  /** The input that `slackMs` is about, or 0 if none arrived. */
  inputTick: number;
  slackMs: number;
  missedInputs: number;
}

/**
 * The mask of the anchor and its companion: the first component that this tier adds to the next coarser one. What a
 * game sends only to those close by is most often a velocity, which changes with the anchor.
 */
export function pairMaskOf({ countAt }: KindLayout, detail: Detail): number {
  const firstAdded = detail === Detail.far ? 0 : countAt[detail + 1];
  const companion = firstAdded > 0 && firstAdded < countAt[detail] ? firstAdded : 1;
  return companion < countAt[detail] ? ANCHOR | (1 << companion) : ANCHOR;
}

/** The bits of an index into a list of the game's. */
export function indexBitsOf({ list }: GameLayout['kinds' | 'events']): number {
  return bitsFor(Math.max(0, list.length - 1));
}

/** The index of the lowest bit that is set. */
export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

export function isSingle(bits: number): boolean {
  return (bits & (bits - 1)) === 0;
}
