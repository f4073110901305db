import { withoutCredentials } from '../src/model/address/credentials.ts';
import { addressOfDocument } from '../src/model/address/fragment.ts';
import { pageKey } from '../src/model/address/page-key.ts';
import { withEdits } from '../src/model/marks/mark-edit.ts';
import type { Exchange } from '../src/model/marks/marks-view.ts';
import type { Marks } from '../src/model/marks/marks.ts';
import { highlighterChannel, marksChannel } from '../src/platform/marks-channel.ts';
import { openPanel } from './highlighter/open-panel.tsx';

const scope = globalThis as { stillpageHighlighting?: true };
if (!scope.stillpageHighlighting) serveHighlighter();
scope.stillpageHighlighting = true;

function serveHighlighter(): void {
  /** The marks of pages that are not kept in the library. By address, since an app shows many pages in one document. */
  const unkept = new Map<string, Marks>();
  let closePanel: (() => void) | undefined;

  const inTab =
    (address: string): Exchange =>
    async (edits) => {
      const marks = withEdits(unkept.get(address) ?? { notes: [] }, edits);
      unkept.set(address, marks);
      return marks;
    };

  highlighterChannel.serve({
    async show({ url, isKept, takesSelection }) {
      // The tab may have moved on since the user asked, or while the marks were read.
      if (!isShowing(url)) return;
      const exchange: Exchange = isKept
        ? (edits) => marksChannel.call('exchange', { url, edits })
        : inTab(addressOfDocument());
      const marks = await exchange([]);
      if (!isShowing(url)) return;
      closePanel?.();
      closePanel = openPanel({ url, marks, exchange, isKept, takesSelection });
    },
    unkeptMarks: () => unkept.get(addressOfDocument()),
  });
}

function isShowing(url: string): boolean {
  return [location.href, addressOfDocument()].some((own) => pageKey(withoutCredentials(own)) === pageKey(url));
}
