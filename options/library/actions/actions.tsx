/** What can be done to pages. A card's menu, the selection bar and the reader all offer this list. */
import {
  Download,
  Eraser,
  ExternalLink,
  Eye,
  FileDown,
  GitCompareArrows,
  Highlighter,
  type IconNode,
  Merge,
  Pencil,
  RefreshCw,
  Send,
  Split,
  Tag,
  Trash2,
  Undo2,
} from 'lucide';
import { isInLibrary, type Version } from '../../../src/model/library/library-page.ts';
import { groupOf } from '../../../src/model/library/versions.ts';
import { hasMarks } from '../../../src/model/marks/marks.ts';
import { t } from '../../../src/platform/text.ts';
import { openComparison } from '../../compare/open-comparison.ts';
import { WatchDialog } from '../../automatic/watch-dialog.tsx';
import { EraseDialog, FormatDialog } from './action-dialogs.tsx';
import { MergeDialog, MOST_MERGED } from './merge-dialog.tsx';
import { marksInFiles } from './marks-in-files.ts';
import { deleteOneVersion, deletePages, downloadPages, restorePages, saveAgain, splitVersion } from './page-tasks.ts';
import { webAddress } from '../reader/reader-address.ts';
import type { ActionContext, Pages } from '../screen.ts';
import { askWhereToSend } from './send-dialog.tsx';
import { EditDialog, TagDialog } from './tag-dialogs.tsx';

export interface PageAction {
  id: string;
  icon: IconNode;
  label: (pages: Pages) => string;
  appliesTo: (pages: Pages, version?: Version) => boolean;
  /** Pages in the bin are offered these actions, and only these. */
  isForBin?: boolean;
  /** Has a button of its own in the selection bar and the reader. The others are in the menu there. */
  isProminent?: boolean;
  /** A rejection is shown as a notice. */
  run: (context: ActionContext) => unknown;
}

const isOne = (pages: Pages): boolean => pages.length === 1;
const hasCopy = (pages: Pages): boolean => pages.some(({ versions }) => versions.length > 0);
const isOnWeb = (pages: Pages): boolean => pages.some(({ url }) => webAddress(url));

const PAGE_ACTIONS: PageAction[] = [
  {
    id: 'edit',
    icon: Pencil,
    label: () => t('libraryEdit'),
    appliesTo: isOne,
    isProminent: true,
    run: ({ pages: [page], showDialog }) => showDialog(<EditDialog page={page} />),
  },
  {
    id: 'tag',
    icon: Tag,
    label: () => t('libraryTagPages'),
    appliesTo: (pages) => !isOne(pages),
    isProminent: true,
    run: ({ pages, showDialog }) => showDialog(<TagDialog pages={pages} />),
  },
  {
    id: 'compare',
    icon: GitCompareArrows,
    label: () => t('compareAction'),
    appliesTo: (pages) => isOne(pages) && pages[0].versions.length > 1,
    isProminent: true,
    run: openComparison,
  },
  {
    id: 'download',
    icon: Download,
    label: (pages) => t(isOne(pages) ? 'libraryDownload' : 'libraryDownloadZip'),
    appliesTo: hasCopy,
    isProminent: true,
    // The dialog has the tick for highlights and notes.
    run: (context) =>
      marksInFiles(context) > 0
        ? context.showDialog(<FormatDialog context={context} />)
        : downloadPages(context, 'html'),
  },
  {
    id: 'download-as',
    icon: FileDown,
    label: () => t('libraryDownloadAs'),
    appliesTo: (pages) => pages.some(({ versions }) => versions.some(({ meta }) => !meta.type)),
    run: (context) => context.showDialog(<FormatDialog context={context} />),
  },
  {
    id: 'export-highlights',
    icon: Highlighter,
    label: () => t('marksExport'),
    appliesTo: (pages) => pages.some(hasMarks),
    run: async (context) => (await import('../../marks/export-highlights.ts')).exportHighlights(context),
  },
  { id: 'send', icon: Send, label: () => t('sendTo'), appliesTo: hasCopy, run: askWhereToSend },
  {
    id: 'save-again',
    icon: RefreshCw,
    label: (pages) => t(hasCopy(pages) ? 'librarySaveAgain' : 'librarySaveNow'),
    appliesTo: isOnWeb,
    run: saveAgain,
  },
  {
    id: 'watch',
    icon: Eye,
    label: () => t('watchAction'),
    appliesTo: isOnWeb,
    run: ({ pages, showDialog }) => showDialog(<WatchDialog pages={pages} />),
  },
  {
    id: 'visit',
    icon: ExternalLink,
    label: () => t('libraryVisit'),
    appliesTo: (pages) => isOne(pages) && isOnWeb(pages),
    run: ({ pages: [{ url }] }) => open(url, '_blank', 'noreferrer'),
  },
  {
    id: 'merge',
    icon: Merge,
    label: () => t('libraryMergePages'),
    appliesTo: (pages) => !isOne(pages) && pages.length <= MOST_MERGED,
    run: ({ pages, showDialog }) => showDialog(<MergeDialog pages={pages} />),
  },
  {
    id: 'split',
    icon: Split,
    label: () => t('librarySplit'),
    appliesTo: ([page], version) =>
      version !== undefined && page.versions.some((other) => groupOf(other) !== groupOf(version)),
    run: splitVersion,
  },
  {
    id: 'delete-version',
    icon: Eraser,
    label: () => t('libraryDeleteVersion'),
    appliesTo: ([page], version) => version !== undefined && page.versions.length > 1,
    run: deleteOneVersion,
  },
  {
    id: 'delete',
    icon: Trash2,
    label: () => t('libraryDelete'),
    appliesTo: () => true,
    isProminent: true,
    run: deletePages,
  },
  {
    id: 'restore',
    icon: Undo2,
    label: () => t('libraryPutBack'),
    appliesTo: () => true,
    isForBin: true,
    isProminent: true,
    run: restorePages,
  },
  {
    id: 'erase',
    icon: Trash2,
    label: () => t('libraryErase'),
    appliesTo: () => true,
    isForBin: true,
    isProminent: true,
    run: ({ pages, showDialog }) => showDialog(<EraseDialog pages={pages} />),
  },
];

export function actionsFor(pages: Pages, version?: Version): PageAction[] {
  const isInBin = !pages.every(isInLibrary);
  return PAGE_ACTIONS.filter(({ isForBin = false, appliesTo }) => isForBin === isInBin && appliesTo(pages, version));
}
