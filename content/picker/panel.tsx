import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type messages from '../../_locales/en/picker.json';
import { texts } from '../../src/platform/text.ts';
import { neededPicks, type Picking, type Step } from './picking.ts';

const { t, count } = texts<typeof messages>();

interface Props {
  state: Picking;
  failure: string;
  onStep: (step: Step) => void;
  onFinish: (always: boolean) => void;
  onCancel: () => void;
}

export function Panel({ state, failure, onStep, onFinish, onCancel }: Props): JSX.Element {
  const [onLeft, setOnLeft] = useState(false);
  const picks = neededPicks(state);
  const hasNone = picks.length === 0;
  return (
    <div class={`panel card stack ${onLeft ? 'on-left' : ''}`}>
      <div class="row">
        <b class="grow">{t('pickerTitle')}</b>
        <button aria-label={t('pickerMove')} title={t('pickerMove')} onClick={() => setOnLeft(!onLeft)}>
          {onLeft ? '→' : '←'}
        </button>
        <button onClick={onCancel}>{t('pickerCancel')}</button>
      </div>
      <div class="picks" role="status">
        {hasNone && <p>{t('pickerHint')}</p>}
        {picks.map((pick) => (
          <p key={pick.selector} class="row small">
            <code class="one-line grow" title={pick.selector}>
              {pick.selector}
            </code>
            <span class={pick.matches.length > 1 ? 'warn' : 'muted'}>
              {count('pickerMatches', pick.matches.length)}
            </span>
            {pick.exact && (
              <button class="link" onClick={() => onStep({ type: 'only', pick })}>
                {t('pickerOnlyThisOne')}
              </button>
            )}
          </p>
        ))}
      </div>
      <div class="row">
        <button class="grow" disabled={hasNone} onClick={() => onStep({ type: 'wider' })}>
          {t('pickerWider')}
        </button>
        <button class="grow" disabled={hasNone} onClick={() => onStep({ type: 'narrower' })}>
          {t('pickerNarrower')}
        </button>
        <button class="grow" disabled={state.history.length === 0} onClick={() => onStep({ type: 'undo' })}>
          {t('pickerUndo')}
        </button>
      </div>
      <p class="muted small">{t('pickerKeys')}</p>
      <p>{t('pickerSaveWithout')}</p>
      <div class="row">
        {location.host && (
          <button class="primary grow" disabled={hasNone} onClick={() => onFinish(true)}>
            {t('pickerAlways')}
          </button>
        )}
        <button class="grow" disabled={hasNone} onClick={() => onFinish(false)}>
          {t('pickerOnce')}
        </button>
      </div>
      {failure && (
        <p class="notice bad" role="alert">
          {failure}
        </p>
      )}
    </div>
  );
}
