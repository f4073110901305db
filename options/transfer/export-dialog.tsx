import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { MarksTick } from '../../src/ui/marks/marks-tick.tsx';
import { Dialog } from '../library/dialog.tsx';
import { t } from '../../src/platform/text.ts';

interface Props {
  /** How many pages have a note, which the file would give as the bookmark's description. */
  notes: number;
  onExport: (withNotes: boolean) => void;
}

export function ExportDialog({ notes, onExport }: Props): JSX.Element {
  const [withNotes, setWithNotes] = useState(true);
  return (
    <Dialog title={t('transferExport')} confirm={t('libraryDownload')} onConfirm={() => onExport(withNotes)}>
      <MarksTick amount={notes} isTicked={withNotes} onChange={setWithNotes} />
    </Dialog>
  );
}
