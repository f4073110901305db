import { addressOfDocument } from '../src/model/address/fragment.ts';
import type { Marks } from '../src/model/marks/marks.ts';
import { highlighterChannel } from '../src/platform/marks-channel.ts';
import { openPanel } from './highlighter/open-panel.tsx';

const scope = globalThis as { stillpageHighlighting?: true };
if (!scope.stillpageHighlighting) serveHighlighter();
scope.stillpageHighlighting = true;

function serveHighlighter(): void {
  /** The marks of pages that are not kept in the library. By address, since an app shows many pages in one document. */
  const unkept = new Map<string, Marks>();
  let closePanel: (() => void) | undefined;
  highlighterChannel.serve({
    show({ kept, takesSelection }) {
      const address = addressOfDocument();
      closePanel?.();
      closePanel = openPanel({
        marks: kept ?? unkept.get(address) ?? { notes: [] },
        takesSelection,
        onUnkept: kept ? undefined : (marks) => unkept.set(address, marks),
      });
    },
    unkeptMarks: () => unkept.get(addressOfDocument()),
  });
}
