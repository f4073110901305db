import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type messages from '../../_locales/en/library.json';
import { fileName } from '../../src/export/file-name.ts';
import type { Format } from '../../src/model/archive.ts';
import type { LibraryPage } from '../../src/model/library-page.ts';
import { exportChannel } from '../../src/platform/export-channel.ts';
import { libraryChannel } from '../../src/platform/library-channel.ts';
import { texts } from '../../src/platform/text.ts';
import { addEntries, deletePage, loadEntry, setTags } from '../../src/store/pages.ts';
import { rejectionText } from '../../src/ui/job-failure-text.ts';
import { titleOf } from './catalogue.ts';
import type { Notice, Notify } from './notices.tsx';

const { t } = texts<typeof messages>();

interface Props {
  page: LibraryPage;
  notify: Notify;
  format?: Format | 'original';
  /** What stands before the page's tags. */
  children: ComponentChildren;
}

/** A page's tags, and the buttons to change them, download it and delete it. */
export function PageActions({ page, notify, format = 'html', children }: Props): JSX.Element {
  const [editing, setEditing] = useState(false);
  const tagsButton = useRef<HTMLButtonElement>(null);
  const act = (action: Promise<Notice | void>): void =>
    void action.then(
      (notice) => notice && notify(notice),
      (error: unknown) => notify({ text: rejectionText(error), bad: true }),
    );
  const stopEditing = (tags?: string[]): void => {
    if (tags) act(setTags(page.id, tags));
    setEditing(false);
    tagsButton.current?.focus();
  };
  const about = { 'aria-describedby': `page-${page.id}` };
  return (
    <>
      <div class="row small page-actions">
        <div class="row grow">
          {children}
          {page.tags.map((tag) => (
            <span key={tag} class="tag">
              {tag}
            </span>
          ))}
        </div>
        <button class="link" {...about} onClick={() => act(download(page, format))}>
          {t('libraryDownload')}
        </button>
        <button class="link" {...about} ref={tagsButton} aria-expanded={editing} onClick={() => setEditing(!editing)}>
          {t('libraryTags')}
        </button>
        <button class="link" {...about} onClick={() => act(remove(page))}>
          {t('libraryDelete')}
        </button>
      </div>
      {editing && <TagsForm tags={page.tags} onDone={stopEditing} />}
    </>
  );
}

function TagsForm({ tags, onDone }: { tags: string[]; onDone: (tags?: string[]) => void }): JSX.Element {
  const [typed, setTyped] = useState(tags.join(', '));
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.focus(), []);
  const save = (event: Event): void => {
    event.preventDefault();
    const names = typed.split(/[,;，、]/).map((name) => name.trim().replace(/^#/, '').replace(/\s+/g, ' '));
    onDone([...new Set(names.filter(Boolean).map((name) => name.normalize().toLowerCase()))]);
  };
  return (
    <form class="row small" onSubmit={save} onKeyDown={({ key }) => key === 'Escape' && onDone()}>
      <input
        ref={input}
        class="grow"
        aria-label={t('libraryTagsField')}
        placeholder={t('libraryTagsField')}
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      />
      <button>{t('librarySaveTags')}</button>
    </form>
  );
}

async function download(page: LibraryPage, format: Format | 'original'): Promise<Notice> {
  const entry = await loadEntry(page.id);
  if (!entry) return { text: t('libraryGone'), bad: true };
  const { html, original = html } = entry;
  if (format === 'original') {
    // Never cleaned, so it is named and typed as a file that no browser runs.
    const content = new Blob([original], { type: 'text/plain' });
    await libraryChannel.call('download', { content, fileName: fileName('{date} {title}', page.meta, 'txt') });
  } else {
    await exportChannel.call('convert', { html, meta: page.meta, problems: entry.problems, format });
  }
  return { text: t('libraryDownloaded', titleOf(page)) };
}

async function remove(page: LibraryPage): Promise<Notice> {
  const entry = await deletePage(page.id);
  return { text: t('libraryDeleted', titleOf(page)), undo: entry && (() => addEntries([entry])) };
}
