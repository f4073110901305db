import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Automatic } from '../model/automatic/automatic.ts';
import { parseTags } from '../model/library/tags.ts';
import { t } from '../platform/text.ts';
import type { ChangeAutomatic } from './use-automatic.ts';

export function RecordSwitch({ automatic, change }: { automatic: Automatic; change: ChangeAutomatic }): JSX.Element {
  const [typed, setTyped] = useState(automatic.recordingTags.join(', '));
  // Stored as it is typed, since a popup gets no event before it closes.
  const setTags = (text: string): void => {
    setTyped(text);
    change(() => ({ recordingTags: parseTags(text) }));
  };
  // The tags come first, because the switch saves the open page at once.
  return (
    <div class="stack record-switch">
      <label class="row">
        <span class="grow">{t('recordTags')}</span>
        <input dir="auto" value={typed} onInput={({ currentTarget }) => setTags(currentTarget.value)} />
      </label>
      <label class="switch">
        <input
          type="checkbox"
          checked={automatic.isRecording}
          onChange={({ currentTarget: { checked } }) => change(() => ({ isRecording: checked }))}
        />
        {t('recordSwitch')}
      </label>
    </div>
  );
}
