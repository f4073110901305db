import { Highlighter } from 'lucide';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { PAINT_CSS } from '../../src/marks/colours.ts';
import type { Page, Version } from '../../src/model/library/library-page.ts';
import { countMarks } from '../../src/model/marks/marks.ts';
import { markingChannel } from '../../src/platform/marks-channel.ts';
import { formatNumber, t } from '../../src/platform/text.ts';
import { exchangeMarks } from '../../src/store/library/marks.ts';
import { Icon } from '../../src/ui/icon.tsx';
import { Marker } from '../../src/ui/marks/marker.tsx';
import { useMarksView } from '../../src/ui/marks/use-marks-view.ts';
import '../../src/ui/marks/marks.css';
import './reader-marks.css';

interface Props {
  page: Page;
  isOpen: boolean;
  onToggle: (isOpen: boolean) => void;
}

const BUTTON_ID = 'marks-button';
/** Stands for a PDF, which takes a note but no highlights. */
const NO_TEXT = document.implementation.createHTMLDocument();

export function MarksButton({ page, isOpen, onToggle }: Props): JSX.Element {
  const count = countMarks(page);
  return (
    <button
      id={BUTTON_ID}
      class="quiet"
      title={t('marksTitle')}
      aria-expanded={isOpen}
      onClick={() => onToggle(!isOpen)}
    >
      <Icon shape={Highlighter} />
      <span>{t('marksButton')}</span>
      {count > 0 && <b class="marks-count">{formatNumber(count)}</b>}
    </button>
  );
}

/** `copy` is the document in the reader's frame, once that has loaded. */
export function ReaderMarks(props: Props & { version: Version; copy?: Document }): JSX.Element | null {
  const { page, version, copy = version.meta.type ? NO_TEXT : undefined, isOpen, onToggle } = props;
  const view = useMarksView(page, async (edits) => {
    const marks = await exchangeMarks(version.id, edits);
    // A message wakes the worker, which the store's own notice does not.
    if (edits.length > 0) markingChannel.call('edited', page.addresses).catch(console.error);
    return marks;
  });
  useLayoutEffect(() => void view.sync().catch(console.error), [view, page]);
  useLayoutEffect(() => {
    if (!copy?.defaultView) return;
    const sheet = new copy.defaultView.CSSStyleSheet();
    sheet.replaceSync(PAINT_CSS);
    copy.adoptedStyleSheets.push(sheet);
  }, [copy]);
  useLayoutEffect(() => {
    // Without this, Tab would have to pass every link of the copy to get from the button to the panel.
    if (document.activeElement?.id === BUTTON_ID)
      document.querySelector<HTMLElement>('.marks-panel :is(input, textarea)')?.focus();
  }, [isOpen]);

  function toggle(opens: boolean): void {
    onToggle(opens);
    if (!opens) document.getElementById(BUTTON_ID)?.focus();
  }

  if (!copy) return null;
  return (
    <Marker
      page={copy}
      marks={view.marks}
      madeOn={version.meta.savedAt}
      onEdit={(edit) => view.edit(edit)}
      isOpen={isOpen}
      onToggle={toggle}
    />
  );
}
