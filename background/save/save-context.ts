import type { SaveProgress } from '../../src/model/save.ts';
import type { Stopwatch } from '../../src/model/stopwatch.ts';
import type { Deadline } from './deadline.ts';
import type { Order } from './order.ts';

/** With a `slowHost` comes the way to give up on it. */
export type OnProgress = (progress: SaveProgress, skipSlowHost?: () => void) => void;

/** What the steps of one save share. */
export interface SaveContext {
  order: Order;
  deadline: Deadline;
  onProgress: OnProgress;
  lap: Stopwatch['lap'];
}
