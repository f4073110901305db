/** A pool is a set of tasks that share their limits. The command line runs only some pools. */

interface Limits {
  atOnce: number;
  /** For one host or destination. */
  inLane: number;
  /** Such pools share `PAGES_AT_ONCE`, and wait while the queue is paused. */
  loadsPages?: boolean;
  /** The least time between two starts. */
  gapMs?: number;
  patience?: typeof PATIENCE;
}

export const PAGES_AT_ONCE = 4;
/** How often a page is tried. A server that asks for a longer pause has in effect refused. */
export const PATIENCE = { attempts: 5, pauseMs: 24 * 3600_000 };
/** Someone is waiting, and the next run tries again. */
export const COMMAND_PATIENCE = { attempts: 3, pauseMs: 60_000 };

const LIMITS = {
  /** Half of the places stay free for what the user asks for. */
  looks: { atOnce: 2, inLane: 2, loadsPages: true, gapMs: 3000 },
  pages: { atOnce: PAGES_AT_ONCE, inLane: 2, loadsPages: true },
  /** Imported bookmarks, of which there may be tens of thousands. */
  bookmarks: { atOnce: PAGES_AT_ONCE, inLane: 2, loadsPages: true },
  /** The chapters that a command is waiting for. Only the front tab can be photographed. */
  command: { atOnce: 1, inLane: 1, patience: COMMAND_PATIENCE },
  series: { atOnce: 1, inLane: 1 },
  downloads: { atOnce: 2, inLane: 2 },
  /** No destination waits for another. */
  uploads: { atOnce: Infinity, inLane: 1 },
  /** The chores that make the library whole, which a command waits for. */
  upkeep: { atOnce: Infinity, inLane: 1 },
  idle: { atOnce: Infinity, inLane: 1 },
} satisfies Record<string, Limits>;

export type Pool = keyof typeof LIMITS;

export const POOLS: Record<Pool, Limits> = LIMITS;

/** An earlier one gets a free place first. */
export const POOL_NAMES = Object.keys(POOLS) as Pool[];
