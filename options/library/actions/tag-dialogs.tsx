import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Page } from '../../../src/model/library/library-page.ts';
import { tagsOf } from '../../../src/model/library/page-facts.ts';
import { tagName } from '../../../src/model/library/tags.ts';
import { savedTitle } from '../../../src/model/library/versions.ts';
import { retag, setTitle } from '../../../src/store/library/page-edits.ts';
import { undoOf } from '../notices.tsx';
import { Dialog } from '../dialog.tsx';
import { count, t } from '../../../src/platform/text.ts';
import { idsOf } from './page-tasks.ts';
import { useScreen } from '../screen.ts';
import { TagField, type TagsTyped, tagsIn } from './tag-field.tsx';

const without = (tags: string[], others: string[]): string[] => tags.filter((tag) => !others.includes(tag));

export function EditDialog({ page }: { page: Page }): JSX.Element {
  const tags = tagsOf(page);
  const [title, setTypedTitle] = useState(page.title);
  const [typed, setTyped] = useState<TagsTyped>({ tags, rest: '' });
  const save = async (): Promise<void> => {
    if (title !== page.title) await setTitle(page.id, title);
    await retag([page.id], { add: without(tagsIn(typed), tags), remove: without(tags, tagsIn(typed)) });
  };
  return (
    <Dialog title={t('libraryEditPage')} confirm={t('librarySave')} onConfirm={save}>
      <label class="stack field">
        {t('libraryPageTitle')}
        <input
          dir="auto"
          value={title}
          placeholder={savedTitle(page)}
          onInput={({ currentTarget }) => setTypedTitle(currentTarget.value)}
        />
      </label>
      <TagField value={typed} onChange={setTyped} />
    </Dialog>
  );
}

/** Starts with the tags that all of the pages have. Those that only some have stay, unless they are struck out. */
export function TagDialog({ pages }: { pages: Page[] }): JSX.Element {
  const used = [...new Set(pages.flatMap(tagsOf))];
  const shared = used.filter((tag) => pages.every((page) => tagsOf(page).includes(tag)));
  const [typed, setTyped] = useState<TagsTyped>({ tags: shared, rest: '' });
  const [struck, setStruck] = useState<string[]>([]);
  const partial = without(used, [...shared, ...typed.tags]);
  const { notify } = useScreen();
  const save = async (): Promise<void> => {
    const change = { add: without(tagsIn(typed), shared), remove: without([...shared, ...struck], tagsIn(typed)) };
    notify({ text: t('libraryTagsChanged'), undo: undoOf(await retag(idsOf(pages), change)) });
  };
  return (
    <Dialog title={count('libraryTagCount', pages.length)} confirm={t('librarySave')} onConfirm={save}>
      <TagField value={typed} onChange={setTyped} />
      {partial.length > 0 && (
        <div class="stack field" role="group" aria-label={t('libraryTagsOnSome')}>
          {t('libraryTagsOnSome')}
          <div class="labels">
            {partial.map((tag) => (
              <button
                key={tag}
                type="button"
                class="tag"
                aria-pressed={struck.includes(tag)}
                aria-label={t('libraryRemoveTag', tag)}
                onClick={() => setStruck(struck.includes(tag) ? without(struck, [tag]) : [...struck, tag])}
              >
                <bdi>{tag}</bdi> ×
              </button>
            ))}
          </div>
        </div>
      )}
    </Dialog>
  );
}

/** Another tag's name merges the two, and no name removes the tag. Pages in the bin follow too. */
export function RenameTagDialog({ tag, onRenamed }: { tag: string; onRenamed: (name?: string) => void }): JSX.Element {
  const { catalogue, notify } = useScreen();
  const [typed, setTyped] = useState(tag);
  // One name, since an imported tag may hold a comma.
  const name = tagName(typed) || undefined;
  const pages = [...(catalogue?.all ?? []), ...(catalogue?.bin ?? [])].filter((page) => tagsOf(page).includes(tag));
  const rename = async (): Promise<void> => {
    const edit = await retag(idsOf(pages), { remove: [tag], add: name ? [name] : [] });
    onRenamed(name);
    notify({ text: name ? t('libraryTagRenamed', tag, name) : t('libraryTagRemoved', tag), undo: undoOf(edit) });
  };
  const isMerge = name !== undefined && name !== tag && catalogue?.tag.has(name);
  const confirm = isMerge ? t('libraryMerge') : t(name ? 'libraryRename' : 'libraryRemove');
  return (
    <Dialog title={t('libraryRenameTag', tag)} confirm={confirm} onConfirm={rename}>
      <label class="stack field">
        {t('libraryTagName')}
        <input
          dir="auto"
          list="known-tags"
          value={typed}
          onFocus={({ currentTarget }) => currentTarget.select()}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
      </label>
      <datalist id="known-tags">
        {Array.from(catalogue?.tag.keys() ?? [], (known) => (
          <option key={known} value={known} />
        ))}
      </datalist>
      <p class="muted small">{count('libraryRenameHint', pages.length)}</p>
    </Dialog>
  );
}
