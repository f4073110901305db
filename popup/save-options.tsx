import { SlidersHorizontal } from 'lucide';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type Format, FORMATS } from '../src/model/archive/archive.ts';
import { traitsOf } from '../src/model/archive/format-traits.ts';
import { parseTags } from '../src/model/library/tags.ts';
import { saveChannel } from '../src/platform/save-channel.ts';
import { t } from '../src/platform/text.ts';
import { TagsLine } from '../src/ui/tags-line.tsx';
import { Step } from './step.tsx';

/** They hold for as long as the popup is open. */
export interface SaveChoices {
  format: Format;
  /** As typed. */
  tags: string;
  /** Unset until the user chooses: the format and the settings then decide. */
  keepOriginalImages?: boolean;
  /** Unset until the user chooses. */
  withMarks?: boolean;
}

export const FIRST_CHOICES: SaveChoices = { format: 'html', tags: '' };

interface Props {
  url: string;
  choices: SaveChoices;
  onChange: (changes: Partial<SaveChoices>) => void;
  onEnter: () => void;
}

export function SaveOptions({ url, choices, onChange, onEnter }: Props): JSX.Element {
  const { format, tags, keepOriginalImages } = choices;
  const [keepsBySettings, setKeepsBySettings] = useState(false);
  useEffect(() => void saveChannel.call('keepsOriginalImages', url).then(setKeepsBySettings, console.error), [url]);
  const chosen = [...(format === FIRST_CHOICES.format ? [] : [t(`format_${format}`)]), ...parseTags(tags)];
  return (
    <Step icon={SlidersHorizontal} title={t('popupStepOptions')} state={chosen.join(' · ')}>
      <label class="row">
        <span class="field-name">{t('popupFormat')}</span>
        <select
          class="grow"
          value={format}
          onChange={({ currentTarget }) => onChange({ format: currentTarget.value as Format })}
        >
          {FORMATS.map((choice) => (
            <option key={choice} value={choice}>
              {t(`format_${choice}`)}
            </option>
          ))}
        </select>
      </label>
      <TagsLine value={tags} onInput={(typed) => onChange({ tags: typed })} onEnter={onEnter} />
      <label class="switch">
        <input
          type="checkbox"
          checked={keepOriginalImages ?? (keepsBySettings || !traitsOf(format).shrinksImages)}
          onChange={({ currentTarget }) => onChange({ keepOriginalImages: currentTarget.checked })}
        />
        {t('popupOriginalImages')}
      </label>
    </Step>
  );
}
