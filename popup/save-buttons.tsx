import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type extensionMessages from '../_locales/en/extension.json';
import type messages from '../_locales/en/popup.json';
import { type Format, FORMATS } from '../src/model/archive.ts';
import type { SaveMode } from '../src/model/plan.ts';
import { saveChannel } from '../src/platform/save-channel.ts';
import { texts } from '../src/platform/text.ts';
import { useFocus } from '../src/ui/use-focus.ts';

const { t } = texts<typeof messages & typeof extensionMessages>();

export function SaveButtons({ tabId, takeFocus }: { tabId: number; takeFocus: boolean }): JSX.Element {
  const [format, setFormat] = useState<Format>('html');
  const save = (mode: SaveMode): void =>
    void saveChannel.call('start', { tabId, format, mode: format === 'cbz' && mode === 'page' ? 'images' : mode });
  return (
    <>
      <div class="row">
        <button class="primary big grow" ref={useFocus(takeFocus)} onClick={() => save('page')}>
          {t('savePage')}
        </button>
        <button class="big grow" onClick={() => save('article')}>
          {t('saveArticle')}
        </button>
      </div>
      <label class="row">
        <span class="muted">{t('popupFormat')}</span>
        <select class="grow" value={format} onChange={(event) => setFormat(event.currentTarget.value as Format)}>
          {FORMATS.map((choice) => (
            <option key={choice} value={choice}>
              {t(`format_${choice}`)}
            </option>
          ))}
        </select>
      </label>
    </>
  );
}
