import type { Extracted, FieldResult, Hit } from '../extract/index.ts';
import type { WholeContents } from '../extract/series/whole-contents.ts';
import type { Format } from '../model/archive/archive.ts';
import type { PassageChange } from '../model/automatic/comparison.ts';
import type { Failure } from '../model/failure.ts';
import type { ImportedItem, Tally } from '../model/library/imported.ts';
import type { Task } from '../model/tasks/task.ts';
import type { Version } from '../model/library/library-page.ts';
import type { Problem } from '../model/archive/problem.ts';
import type { Rule } from '../model/rules/rule.ts';
import type { SaveSummary, TypedAddress } from '../model/save.ts';
import type { ChapterLink, SeriesKind } from '../model/series/series.ts';

export interface PageOrder {
  url: string;
  /** Show the page in a tab, where its scripts run, or only fetch it. */
  render: 'always' | 'never';
  /** A selector that must match before the page is read. */
  waitFor?: string;
  deadlineSeconds?: number;
}

export interface CopyOrder extends PageOrder {
  mode: 'page' | 'article' | 'images';
  format: Format;
  rules: Rule[];
  keepOriginalImages?: boolean;
  withMarks?: boolean;
  /** Whether the profile, and so its library, outlives this run. */
  lasting: boolean;
  ifChanged?: boolean;
  /** For one of several saves at a time: only a window's front tab can be photographed. */
  inOwnWindow: boolean;
}

/** A file that waits to be read. */
export interface OfferedFile {
  fileId: string;
  bytes: number;
}

export interface FileReport extends OfferedFile {
  fileName: string;
  title: string;
  problems: Problem[];
  isChecked: boolean;
  summary?: SaveSummary;
  /** For a stand-in: whether the library still shows a good copy of the page. */
  hasGoodCopy?: boolean;
  /** Why a copy that belongs in the library is not there. */
  unrecorded?: Failure;
  /** Since the last version, where that was asked for and there is one. */
  changes?: PassageChange[];
}

export interface Unchanged {
  isUnchanged: true;
  title: string;
}

export type Question =
  | { find: 'images' | 'links' | 'hits'; contains?: string; prefer?: string }
  | { find: 'field'; selector: string };

export type Answer = Extracted<string | Hit> | FieldResult;

export interface SeriesPlace {
  kind: SeriesKind;
  /** The absolute path of the folder that is to hold the series' own. */
  output: string;
}

export type FoundSeries = Pick<WholeContents, 'work' | 'chapters' | 'stoppedAt' | 'truncated'>;

/** By file name. */
export type FolderChanges = Record<'written' | 'removed' | 'all', string[]>;

export type FetchedBookmark = Pick<Task<'save'>, 'url' | 'status' | 'failure'>;

/** The files that have not reached a destination yet, and why. */
export interface WaitingFiles {
  destination: string;
  files: number;
  failure?: Failure;
}

/** What the command line asks of the worker, through the debugger. Only plain data can cross. */
export interface CommandLine {
  /** With `http`, if its `https` is a guess and only that gets an answer. */
  workingAddress(address: TypedAddress): Promise<string>;
  save(order: CopyOrder): Promise<FileReport | Unchanged | Failure>;
  /** The library's pages that match a query, as JSON: the debugger is slow with objects. */
  find(query: string): Promise<{ pages: string; damaged: number } | Failure>;
  export(order: { version: Version; format: Format; withMarks?: boolean }): Promise<FileReport | Failure>;
  /** A part of a file, in base64. The file goes with its last part. */
  read(part: { fileId: string; start: number; end: number }): Promise<string>;
  /** For the requests to one origin, or for all. Gives the rule to unset. */
  setHeaders(order: { headers: Record<string, string>; origin?: string }): Promise<number>;
  unsetHeaders(rule: number): Promise<void>;
  extract(order: PageOrder & Question): Promise<Answer | Failure>;
  findSeries(order: SeriesPlace & { url: string }): Promise<FoundSeries | Failure>;
  /** Records it, and gives the name of its folder and the chapters to fetch. */
  beginSeries(order: SeriesPlace & FoundSeries): Promise<{ folder: string; wanted: ChapterLink[] } | Failure>;
  fetchChapter(chapter: ChapterLink): Promise<{ problems: Problem[] } | Failure>;
  finishSeries(present: string[]): Promise<FolderChanges | Failure>;
  offerSeriesFile(name: string): Promise<OfferedFile>;
  /** Resolves once each destination has taken its files or failed. */
  finishDeliveries(nothing: undefined): Promise<WaitingFiles[]>;
  /** Stops the profile's queue, and resolves once the database has opened or refused to. A save goes on without one that refuses. */
  begin(nothing: undefined): Promise<void>;
  /** Finishes the library's upkeep. */
  prepare(nothing: undefined): Promise<void>;
  fetchBookmarks(nothing: undefined): Promise<FetchedBookmark[]>;
  /** How many bookmarks are still waiting. */
  bookmarksLeft(nothing: undefined): Promise<number>;
}

/** The worker's global scope. No page and no other extension can reach it. */
export type CommandLineScope = typeof globalThis & { commandLine: CommandLine; workerScript?: string };

export interface GivenPath {
  path: string;
  /** Not imported itself: it is there for a page that names it. */
  isAside: boolean;
}

export interface ImportOrder {
  /** In the order of the files in the page's input. */
  given: GivenPath[];
  fetchesBookmarks: boolean;
}

export interface ImportAnswer {
  items: ImportedItem[];
  queued: number;
  tally: Tally;
  seriesAdded: number;
  rulesAdded: number;
  /** Whether a backup's site rules differ from the profile's, and so were left out. */
  hasOtherRules: boolean;
  badRules: string[];
}

/** The global scope of the page that imports. It gives an ImportAnswer as JSON. */
export type ImportScope = typeof globalThis & { importChosenFiles(order: ImportOrder): Promise<string> };
