import type { JSX } from 'preact';
import { useEffect, useId, useState } from 'preact/hooks';
import { isInLibrary } from '../model/library/library-page.ts';
import { tagsOf } from '../model/library/page-facts.ts';
import { parseTags, TAG_SEPARATOR } from '../model/library/tags.ts';
import { loadSettings } from '../platform/stored-settings.ts';
import { t } from '../platform/text.ts';
import { loadPages } from '../store/library/pages.ts';

interface Props {
  value: string;
  onInput: (typed: string) => void;
  onEnter?: () => void;
}

/** Tags for a save that is about to be made, completed from the library's. Nothing where the library is off. */
export function TagsLine({ value, onInput, onEnter }: Props): JSX.Element | null {
  const [hasLibrary, setHasLibrary] = useState(true);
  const [known, setKnown] = useState<string[]>();
  const listId = useId();
  useEffect(() => void loadSettings().then(({ recordInLibrary }) => setHasLibrary(recordInLibrary)), []);
  if (!hasLibrary) return null;
  const loadKnown = async (): Promise<void> =>
    setKnown([...new Set((await loadPages()).intact.filter(isInLibrary).flatMap(tagsOf))].sort());
  const unfinished = value.split(TAG_SEPARATOR).at(-1)?.trimStart() ?? '';
  const before = value.slice(0, value.length - unfinished.length);
  return (
    <label class="row tags-line">
      <span>{t('libraryGroup_tag')}</span>
      <input
        class="grow"
        dir="auto"
        list={listId}
        placeholder={t('libraryTagsField')}
        value={value}
        onFocus={() => void loadKnown().catch(console.error)}
        onInput={({ currentTarget }) => onInput(currentTarget.value)}
        onKeyDown={({ key, isComposing }) => key === 'Enter' && !isComposing && onEnter?.()}
      />
      <datalist id={listId}>
        {known
          ?.filter((tag) => !parseTags(before).includes(tag))
          .map((tag) => (
            <option key={tag} value={before + tag} />
          ))}
      </datalist>
    </label>
  );
}
