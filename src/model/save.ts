import type { Format, PageMeta } from './archive/archive.ts';
import type { Asset, AssetKind } from './archive/asset.ts';
import type { Marks } from './marks/marks.ts';
import type { Failure } from './failure.ts';
import type { PackedArchive } from './archive/packed-archive.ts';
import type { Pdf } from './archive/pdf.ts';
import type { Plan, SaveMode } from './rules/plan.ts';
import type { Problem } from './archive/problem.ts';
import type { Rule } from './rules/rule.ts';
import type { Settings } from './rules/settings.ts';
import type { Trigger } from './automatic/trigger.ts';

export interface Link {
  url: string;
  /** The page that linked here, unless the user gave the address. A public one cannot have a private address read. */
  foundOn?: string;
}

export interface TypedAddress {
  url: string;
  /** It was typed without a scheme, and its `https` is a guess. */
  isSchemeGuessed?: boolean;
}

/** A page that was never shown. */
export interface Markup {
  /** In UTF-8. A Blob crosses between contexts without a size limit. */
  html: Blob;
  url: string;
  /** The encoding that it was served in. */
  encoding: string;
  referrerPolicy?: ReferrerPolicy;
}

/** How a page was reached, which helps to tell it from a stand-in. */
export interface Visit {
  /** Absent for a tab of the user's, which knows at most that it `isRedirected`. */
  askedFor?: string;
  isRedirected?: boolean;
  status?: number;
}

export interface AddressSource extends Link {
  /** Overrides the setting and the site's rules. */
  render?: Settings['render'];
  /** Where to open a tab, if one is needed. */
  windowId?: number;
  /** A selector that must match in the tab before it is read. */
  waitFor?: string;
}

/** A page that was saved to a file earlier, by any program. The network is asked for nothing. */
export interface FileSource {
  file: Markup | Pdf;
  /** The files that were saved with it or taken out of it, by the addresses that name them in the markup. */
  embedded?: Map<string, Asset>;
  /** Addresses that it names and lacks, but that the page is known not to have shown. */
  neverShown?: Set<string>;
  savedAt: string;
  /** The file states no time, so `savedAt` is when it was modified, which copying it changes. */
  isUndated?: boolean;
  /** What the file itself says that it lacks. */
  problems?: Problem[];
  /** The page that it is a copy of, where that led to the address in `file`. */
  address?: string;
  marks?: Marks;
}

export interface FileForm {
  format: Format;
  /**
   * The user's answer to "With highlights and notes", for every file of the order. Absent where nobody was asked: then
   * only a destination that is ticked for them gets them.
   */
  withMarks?: boolean;
}

/**
 * What a save is for, which decides where its copy goes.
 * - `button`: the user is looking at the page, and waits for its file.
 * - `background`: the queue, a visit or a watch.
 * - `command`: the command line, which writes its own file.
 * - `chapter`: a series, which has files of its own.
 * - `library`: an import or a bookmark, which gives no file.
 */
export type Purpose = 'button' | 'background' | 'command' | 'chapter' | 'library';

/** What is asked for. `resolveOrder` adds what the settings, the rules and the destinations make of it. */
export interface SaveRequest extends Pick<FileForm, 'withMarks'> {
  source: { tabId: number } | AddressSource | FileSource;
  purpose: Purpose;
  mode: SaveMode;
  /** One file of each, where a destination has no format of its own. */
  formats: Format[];
  /** What set off a save that the user did not ask for. It goes only to the destinations that take such saves. */
  trigger?: Trigger;
  /** A page with no real change is no new version, and gives no file. `since` is a save's id; by default the newest. */
  ifChanged?: { since?: number };
  /** The id of an automatic save that this one replaces, if it has all of that one's text. */
  supersedes?: number;
  /** The frame that holds the selection. */
  frameId?: number;
  chapter?: Plan['chapter'];
  /** Selectors to delete this time only. */
  deletions?: string[];
  /** Selectors in the site rules that are not to be applied this time. */
  spared?: string[];
  /** Rules for this time only, on top of those stored. */
  rules?: Rule[];
  /** Added to the page's tags in the library. */
  tags?: string[];
  /** These override the settings and the site's rules. */
  keepOriginalImages?: boolean;
  deadlineSeconds?: number;
  recordInLibrary?: boolean;
}

/** What the user asks of a tab. */
export interface TabRequest
  extends FileForm, Pick<SaveRequest, 'mode' | 'deletions' | 'spared' | 'frameId' | 'keepOriginalImages' | 'tags'> {
  tabId: number;
}

export type SaveProgress =
  | { stage: 'reading' | 'writing' }
  | { stage: 'downloading'; kind: AssetKind; done: number; total: number; slowHost?: string };

/** What a page is, if it is no article. */
export type PageKind = 'thread' | 'list' | 'product';

/** What the site rules and the article extraction did. */
export interface SaveSummary {
  removed: number;
  unmatched: string[];
  invalid: string[];
  pagesJoined: number;
  pageKind?: PageKind;
  /** The parts that show in the copy only after a click. */
  folded: number;
}

export interface CopyReport {
  meta: PageMeta;
  problems: Problem[];
  /** Whether it was compared with the page in a tab. What differed is among the problems. */
  isChecked: boolean;
  summary: SaveSummary;
  /** Milliseconds by stage. */
  timings: Record<string, number>;
}

export interface BuiltCopy extends Omit<CopyReport, 'meta' | 'problems'> {
  packed: PackedArchive;
}

export interface WrittenFile {
  file: Blob;
  /** With its sub-folders and extension. */
  fileName: string;
  /** What the archive has and the format could not take. */
  problems: Problem[];
}

/** A tab's copy, with where it can be had again. */
export interface TabCopy extends Omit<CopyReport, 'meta'> {
  /** Absent for one that is not stored. */
  archiveId?: number;
  isListed: boolean;
  /** The delivery that holds it until its file is written. */
  deliveryId?: number;
}

/** A tab's latest save, as the popup and the badge show it. */
export type SaveState = { url: string; request: TabRequest } & (
  | { status: 'saving'; progress: SaveProgress }
  | ({ status: 'failed'; undelivered?: TabCopy } & Failure)
  | SavedState
);

export interface SavedState extends TabCopy {
  status: 'saved';
  downloadId: number;
  /** Where the file went. */
  fileName: string;
  bytes: number;
}
