import type { JSX } from 'preact';
import { useId, useRef } from 'preact/hooks';
import { distinctTags, parseTags, TAG_SEPARATOR, tagName } from '../../../src/model/library/tags.ts';
import { t } from '../../../src/platform/text.ts';
import { useScreen } from '../screen.ts';

const MOST_SUGGESTIONS = 10;

/** The finished tags, and what is being typed after them. */
export interface TagsTyped {
  tags: string[];
  rest: string;
}

export const tagsIn = ({ tags, rest }: TagsTyped): string[] => distinctTags([...tags, ...parseTags(rest)]);

/** Tags as chips. A comma ends one, and the library's own are offered below, the most used first. */
export function TagField({ value, onChange }: { value: TagsTyped; onChange: (value: TagsTyped) => void }): JSX.Element {
  const { tags, rest } = value;
  const { catalogue } = useScreen();
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const suggestions = [...(catalogue?.tag ?? [])]
    .filter(([name]) => !tags.includes(name) && name.includes(tagName(rest)))
    .sort(([, one], [, other]) => other.length - one.length)
    .slice(0, MOST_SUGGESTIONS);
  const changeByButton = (changed: TagsTyped): void => {
    onChange(changed);
    input.current?.focus();
  };
  const onType = (typed: string): void => {
    const parts = typed.split(TAG_SEPARATOR);
    onChange({ tags: distinctTags([...tags, ...parts.slice(0, -1)]), rest: parts.at(-1)?.trimStart() ?? '' });
  };
  return (
    <div class="stack field">
      <label for={id}>{t('libraryGroup_tag')}</label>
      <div class="labels tag-field">
        {tags.map((tag) => (
          <button
            key={tag}
            type="button"
            class="tag"
            aria-label={t('libraryRemoveTag', tag)}
            onClick={() => changeByButton({ tags: tags.filter((other) => other !== tag), rest })}
          >
            <bdi>{tag}</bdi> ×
          </button>
        ))}
        <input
          id={id}
          ref={input}
          dir="auto"
          autofocus
          autocomplete="off"
          placeholder={t('libraryTagsField')}
          value={rest}
          onInput={({ currentTarget }) => onType(currentTarget.value)}
          onKeyDown={({ key }) => key === 'Backspace' && !rest && onChange({ tags: tags.slice(0, -1), rest })}
        />
      </div>
      <div class="labels suggestions">
        {suggestions.map(([name]) => (
          <button
            key={name}
            type="button"
            class="tag"
            aria-label={t('libraryAddTag', name)}
            onClick={() => changeByButton({ tags: [...tags, name], rest: '' })}
          >
            + <bdi>{name}</bdi>
          </button>
        ))}
      </div>
    </div>
  );
}
