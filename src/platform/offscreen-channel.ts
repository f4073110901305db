import type { Saves } from '../compare/compare-archives.ts';
import type { RealChanges } from '../compare/real-changes.ts';
import type { MarkWords } from '../export/marks/mark-words.ts';
import type { Contents } from '../extract/contents.ts';
import type { History } from '../model/library/history.ts';
import type { Preview } from '../model/library/preview.ts';
import type { Descriptor } from '../model/rules/descriptor.ts';
import type { Trial } from '../model/rules/picker.ts';
import type { Format, Written } from '../model/archive/archive.ts';
import type { Asset, AssetRequest, FetchFailure } from '../model/archive/asset.ts';
import type { Marks } from '../model/marks/marks.ts';
import type { PackedArchive } from '../model/archive/packed-archive.ts';
import type { Plan, SaveMode } from '../model/rules/plan.ts';
import type { Problem } from '../model/archive/problem.ts';
import type { Pdf } from '../model/archive/pdf.ts';
import type { BuiltCopy, Markup, Visit } from '../model/save.ts';
import type { ChapterLink, Work } from '../model/series/series.ts';
import type { Snapshot } from '../model/archive/snapshot.ts';
import { defineChannel, type Handlers } from './channel.ts';
import type { Answer, Question } from './command-line.ts';

export interface BuildRequest {
  saveId: string;
  page: Snapshot | Markup | Pdf;
  plan: Plan;
  /** What the copy says that it is. An imported article has the plan of a whole page. */
  mode: SaveMode;
  savedAt: string;
  /** Until the deadline, after which nothing is shrunk or built a second time. */
  msLeft: number;
  /** What is known to be missing before the passes. */
  problems: Problem[];
  /** Absent for an imported file, which is not judged anew. */
  visit?: Visit;
  /** What the library knows the page by. Absent for a private window's save, which asks the database nothing. */
  address?: string;
  /** The bytes as served, to be kept with the archive. */
  original?: Blob;
  /** Whether to fetch the cover that a descriptor names, even if the page does not show it. */
  withCover: boolean;
}

/** A stored archive, or the markup that stands in for a chapter without one. */
export type BookChapter = ChapterLink & ({ archiveId: number } | { standIn: string });

/** What the worker needs a DOM for. */
interface Offscreen {
  isEmptyShell(html: Blob): boolean;
  onlyScrolls(request: { html: Blob; fragment: string }): boolean;
  build(request: BuildRequest): BuiltCopy;
  cancel(saveId: string): void;
  /** An address that the downloads API can read, which a worker cannot make. */
  addressOf(file: Blob): string;
  release(address: string): void;
  /** Has it call `close` some minutes from now, unless this is called again first. */
  idle(): void;

  write(request: {
    packed: PackedArchive;
    format: Format;
    marks?: Marks;
    words?: MarkWords;
  }): Written & { extension: string };
  writeBook(request: { work: Work; cover?: Blob; chapters: BookChapter[] }): {
    file: Blob;
    problemsByChapter: Problem[][];
  };
  /** The next few copies of version 1. */
  splitOldCopies(): void;

  extract(request: { html: Blob; url: string; question: Question }): Answer;
  readContents(request: { html: Blob; url: string; descriptor?: Descriptor }): Contents;

  changes(request: { saves: Saves; pictureWord?: string }): RealChanges;
  drawPreview(versionId: number): Preview;
  trial(request: { selector: string; url: string }): Trial;
  /** A file is passed over if Stillpage did not write it, or the library has it. */
  importShared(shared: { name: string; file: File }): 'added' | 'passed' | 'refused';
}

export type OffscreenHandlers = Partial<Handlers<Offscreen>>;

/** From the worker to the offscreen document. */
export const offscreenChannel = defineChannel<Offscreen>('offscreen');

/** From the offscreen document to the worker, for a save that is under way. */
export const networkChannel = defineChannel<{
  download(request: { saveId: string; request: AssetRequest }): Asset | FetchFailure;
}>('network');

/** From the offscreen document to the worker, which has the database open already. */
export const historyChannel = defineChannel<{ load(address: string): History | undefined }>('history');

/** From the offscreen document to the worker. */
export const idleChannel = defineChannel<{ close(): void }>('idle');
