import { FolderInput } from 'lucide';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { GivenFile } from '../../src/import/folder.ts';
import { Icon } from '../../src/ui/icon.tsx';
import { t } from '../../src/platform/text.ts';

interface Props {
  isShown: boolean;
  isDragging: boolean;
  fetchesBookmarks: boolean;
  onFetching: (fetches: boolean) => void;
  onFiles: (files: GivenFile[]) => void;
  onClose: () => void;
}

export function ImportPanel({
  isShown,
  isDragging,
  fetchesBookmarks,
  onFetching,
  onFiles,
  onClose,
}: Props): JSX.Element {
  return (
    <section
      class={`card import-panel ${isDragging ? 'dragging' : ''}`}
      aria-label={t('transferImportTitle')}
      hidden={!isShown}
      onKeyDown={({ key }) => key === 'Escape' && onClose()}
    >
      <div class="drop-zone">
        <Icon shape={FolderInput} size={30} />
        <b>{t('transferDropHere')}</b>
        <div class="row">
          <Chooser label={t('transferChooseFiles')} onFiles={onFiles} />
          <Chooser label={t('transferChooseFolder')} onFiles={onFiles} takesFolder />
        </div>
      </div>
      <div class="stack">
        <dl>
          <dt>{t('transferPages')}</dt>
          <dd class="muted">{t('transferPageKinds')}</dd>
          <dt>{t('transferBookmarks')}</dt>
          <dd class="muted">{t('transferBookmarkKinds')}</dd>
        </dl>
        <label>
          <input type="checkbox" checked={fetchesBookmarks} onChange={() => onFetching(!fetchesBookmarks)} />
          {t('transferFetch')}
        </label>
      </div>
    </section>
  );
}

function Chooser({
  label,
  takesFolder,
  onFiles,
}: { label: string; takesFolder?: true } & Pick<Props, 'onFiles'>): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const onChange = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const files = Array.from(currentTarget.files ?? [], (file) => ({
      path: file.webkitRelativePath || file.name,
      file,
    }));
    // Otherwise choosing the same file again would fire no event.
    currentTarget.value = '';
    if (files.length > 0) onFiles(files);
  };
  return (
    <>
      <button class={takesFolder ? undefined : 'primary'} onClick={() => input.current?.click()}>
        {label}
      </button>
      <input ref={input} type="file" multiple hidden {...{ webkitdirectory: takesFolder }} onChange={onChange} />
    </>
  );
}
