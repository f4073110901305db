import { Search } from 'lucide';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { Icon } from '../../../src/ui/icon.tsx';
import { t } from '../../../src/platform/text.ts';
import { useKeyDown } from '../../../src/ui/use-key-down.ts';

export function SearchBox({ query, onInput }: { query: string; onInput: (query: string) => void }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  useKeyDown((event) => {
    const isTyping = (event.target as Element).matches('input:not([type=checkbox]), textarea, select');
    if (event.key !== '/' || isTyping || !input.current?.checkVisibility()) return;
    event.preventDefault();
    input.current.select();
  });
  return (
    <div class="search-box" role="search">
      <Icon shape={Search} size={18} />
      <input
        ref={input}
        type="search"
        dir="auto"
        aria-label={t('librarySearch')}
        aria-keyshortcuts="/"
        placeholder={t('librarySearchHint')}
        value={query}
        onInput={({ currentTarget }) => onInput(currentTarget.value)}
      />
      <kbd aria-hidden="true">/</kbd>
    </div>
  );
}
