import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Trouble } from '../../src/ui/trouble.tsx';
import { ImportPreview, type RulesImport } from './import-preview.tsx';
import { useRules } from './use-rules.ts';

/** Previews the rules of a backup. They may be older than the user's own, which therefore stay unless the user says. */
export function RestoredRules({ file }: { file: RulesImport }): JSX.Element {
  const { rules, failure, report, change } = useRules();
  const [isOpen, setOpen] = useState(true);
  return (
    <>
      <Trouble text={failure} />
      {rules && isOpen && (
        <ImportPreview file={file} existing={rules} suggested="leave" change={change} onClose={() => setOpen(false)} />
      )}
      {report && (
        <p class="notice good" role="status">
          {report}
        </p>
      )}
    </>
  );
}
