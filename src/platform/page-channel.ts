import type { Asset, AssetRequest, FetchFailure } from '../model/archive/asset.ts';
import type { Snapshot } from '../model/archive/snapshot.ts';
import { defineChannel } from './channel.ts';

export interface CaptureRequest {
  /** A `frame` waits for the key that its parent gives it. */
  role: 'page' | 'selection' | 'frame';
  /** A script cannot learn its own frame's id. */
  frameId: number;
  /** The copy will have none of the page's CSS. */
  forReading: boolean;
  /** Nothing may move or flicker. */
  isStill: boolean;
}

export interface WalkRequest {
  limitMs: number;
  /** Whether to go on into what the page adds at its end, which under an article is the next one. */
  followsGrowth: boolean;
}

/** A frame's snapshot without its frames, and the key under which its parent knows it. */
export interface FrameCapture {
  snapshot: Snapshot;
  key?: string;
  childKeys: string[];
}

/** From the worker to the capture script in a frame. */
export const pageChannel = defineChannel<{
  /** Notes how the user has the frame scrolled. Tells whether it has anything to walk through. */
  prepare(request: Pick<CaptureRequest, 'forReading'>): boolean;
  /** Scrolls through the frame as a reader would, which may bring in more frames. */
  walk(request: WalkRequest): void;
  /** Stops a walk, and scrolls back. A capture does that too. */
  leave(): void;
  /** Waits until the page has content, or has not changed for a while. Tells whether it has content. */
  untilFilled(quietMs: number): boolean;
  /** Waits until the page is at rest. Tells whether it is another than the one that an automatic save last read. */
  untilNewPage(): boolean;
  /** An earlier copy has more than the page shows. Until the reader has seen its end, an automatic copy is cut. */
  expectMore(): void;
  capture(request: CaptureRequest): FrameCapture;
  /** Fetches with the page's own cache, cookies and limits. */
  fetch(request: AssetRequest): Asset | FetchFailure;
  imagesInUse(): string[];
  isSheetInUse(url: string): boolean | undefined;
}>('page');

/** From the capture script to the worker, which answers only while it is capturing the sender's tab. */
export const tabChannel = defineChannel<{
  /** The requests that the tab has started since the save began and that are still open, numbered as they came. */
  openRequests(): number[];
  screenshot(): Blob | undefined;
}>('tab', { openToPages: true });

/** From a page that was saved automatically to the worker, which this wakes. */
export const visitChannel = defineChannel<{
  /** The reader's scrolling has brought more. Answers once that is saved, with whether the page is still to be saved. */
  readAgain(request: { hasAllOfLast: boolean }): boolean;
}>('visit', { openToPages: true });
