import type { Plan } from '../../src/model/rules/plan.ts';
import type { SaveOrder, SaveProgress } from '../../src/model/save.ts';
import type { Stopwatch } from '../../src/model/stopwatch.ts';
import type { Profile } from '../network/profile.ts';
import type { Deadline } from './deadline.ts';

/** With a `slowHost` comes the way to give up on it. */
export type OnProgress = (progress: SaveProgress, skipSlowHost?: () => void) => void;

/** What the steps of one order share. */
export interface Run {
  order: SaveOrder;
  profile: Profile;
  /** For the page's address. It is made again only if that leads to another. */
  plan: Plan;
  deadline: Deadline;
  onProgress: OnProgress;
  lap: Stopwatch['lap'];
  /** Resolves once the offscreen document listens. */
  engineReady: Promise<void>;
}
