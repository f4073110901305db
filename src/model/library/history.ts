import type { StandIn } from '../archive/problem.ts';

export interface EarlierCopy {
  title: string;
  /** A paragraph on each line. */
  text: string;
  /** What it was taken for, before the user accepted it. */
  standIn?: StandIn;
}

/** What the library knows of a page that helps to tell it from a stand-in. */
export interface History {
  good?: EarlierCopy;
  accepted: EarlierCopy[];
}
