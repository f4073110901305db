import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { parseUrlList } from '../../src/extract/url-list.ts';
import type { SaveTaskRequest } from '../../src/model/tasks/task.ts';
import { LIMITS } from '../../src/model/limits.ts';
import { MEGABYTE } from '../../src/model/rules/settings.ts';
import { parseTags } from '../../src/model/library/tags.ts';
import { queueChannel } from '../../src/platform/queue-channel.ts';
import { count, t } from '../../src/platform/text.ts';
import { TagsLine } from '../../src/ui/tags-line.tsx';
import type { Act } from '../../src/ui/trouble.tsx';

const MODES = [
  { mode: 'page', label: t('queueModePage') },
  { mode: 'article', label: t('queueModeArticle') },
] as const;
const RENDERINGS = [
  { render: undefined, label: t('queueRenderDefault') },
  { render: 'always', label: t('queueRenderAlways') },
  { render: 'never', label: t('queueRenderNever') },
] as const;

export function AddAddresses({ act }: { act: Act }): JSX.Element {
  const [text, setText] = useState('');
  const [mode, setMode] = useState<SaveTaskRequest['mode']>('page');
  const [render, setRender] = useState<SaveTaskRequest['render']>();
  const [tags, setTags] = useState('');
  const [report, setReport] = useState('');
  const isTooLong = text.length > LIMITS.textFile * MEGABYTE;
  const { urls, guessed, duplicates, skipped } = useMemo(() => parseUrlList(isTooLong ? '' : text), [text, isTooLong]);
  const isTooMuch = isTooLong || urls.length > LIMITS.addressesAtOnce;

  async function add(): Promise<void> {
    const requests = urls.map((url): SaveTaskRequest => ({
      purpose: 'background',
      formats: ['html'],
      url,
      isSchemeGuessed: guessed.has(url),
      mode,
      render,
      tags: parseTags(tags),
    }));
    const added = await queueChannel.call('add', requests);
    const known = urls.length - added;
    setReport(`${count('queueAdded', added)} ${known > 0 ? count('queueAlreadyThere', known) : ''}`);
    // What was not understood stays, to be corrected.
    setText(skipped.map((line) => line.text).join('\n'));
  }

  return (
    <form
      class="card stack"
      onSubmit={(event) => {
        event.preventDefault();
        act(add());
      }}
    >
      <label class="stack" style={{ '--gap': '4px' }}>
        <b>{t('queueAddresses')}</b>
        <textarea
          rows={3}
          dir={text ? 'ltr' : undefined}
          spellcheck={false}
          placeholder={t('queueAddressesHint')}
          value={text}
          onInput={({ currentTarget }) => {
            setText(currentTarget.value);
            setReport('');
          }}
        />
      </label>
      <TagsLine value={tags} onInput={setTags} />
      <div class="row" style={{ columnGap: '16px' }}>
        <label class="row">
          {t('queueMode')}
          <select onChange={({ currentTarget }) => setMode(MODES[currentTarget.selectedIndex]?.mode ?? 'page')}>
            {MODES.map(({ label }) => (
              <option key={label}>{label}</option>
            ))}
          </select>
        </label>
        <label class="row">
          {t('queueRender')}
          <select onChange={({ currentTarget }) => setRender(RENDERINGS[currentTarget.selectedIndex]?.render)}>
            {RENDERINGS.map(({ label }) => (
              <option key={label}>{label}</option>
            ))}
          </select>
        </label>
        <p class="grow small muted" style={{ minWidth: '12em' }} role="status">
          {duplicates > 0 ? count('queueDuplicates', duplicates) : report}
        </p>
        <button class="primary" disabled={urls.length === 0 || isTooMuch}>
          {urls.length > 0 ? count('queueAddAddresses', urls.length) : t('queueAdd')}
        </button>
      </div>
      {isTooMuch && (
        <p class="notice warn" role="alert">
          {t('queueTooMany', LIMITS.addressesAtOnce, LIMITS.textFile)}
        </p>
      )}
      {skipped.length > 0 && (
        <details class="small">
          <summary class="warn">{count('queueSkipped', skipped.length)}</summary>
          {skipped.map(({ line, text: content }) => (
            <p key={line} class="one-line">
              {t('queueSkippedLine', line, content)}
            </p>
          ))}
        </details>
      )}
    </form>
  );
}
