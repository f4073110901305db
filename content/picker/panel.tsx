import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../../src/platform/text.ts';
import { Trouble } from '../../src/ui/trouble.tsx';
import { useFocus } from '../../src/ui/use-focus.ts';
import { OwnData } from './own-data.tsx';
import { PickRow } from './pick-row.tsx';
import { neededPicks, type Picking, type Step } from './picking.ts';

export interface Choice {
  always: boolean;
  switchOn?: boolean;
}

interface Props {
  state: Picking;
  failure: string;
  /** The selectors of the site's rule, once it has turned out to be switched off. */
  offRule: string[] | undefined;
  onStep: (step: Step) => void;
  onFinish: (choice: Choice) => void;
  onCancel: () => void;
}

export function Panel({ state, failure, offRule, onStep, onFinish, onCancel }: Props): JSX.Element {
  const [onLeft, setOnLeft] = useState(false);
  const picks = neededPicks(state);
  const hasNone = picks.length === 0;
  const canStore = picks.some(({ isSafe }) => isSafe);
  return (
    <div class={`panel card stack ${onLeft ? 'on-left' : ''}`}>
      <div class="row">
        <b class="grow">{t('pickerTitle')}</b>
        <button aria-label={t('pickerMove')} title={t('pickerMove')} onClick={() => setOnLeft(!onLeft)}>
          {onLeft ? '→' : '←'}
        </button>
        <button onClick={onCancel}>{t('pickerCancel')}</button>
      </div>
      <div class="picks" role="status" tabIndex={hasNone ? undefined : 0}>
        {hasNone && <p>{t('pickerHint')}</p>}
        {picks.map((pick) => (
          <PickRow key={pick.selector} pick={pick} onOnlyThis={() => onStep({ type: 'only', pick })} />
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
      {offRule && canStore && <OffRuleQuestion selectors={offRule} onFinish={onFinish} />}
      <p>{t('pickerSaveWithout')}</p>
      <div class="row">
        {(hasNone || canStore) && !offRule && location.host && (
          <button class="primary grow" disabled={hasNone} onClick={() => onFinish({ always: true })}>
            {t('pickerAlways')}
          </button>
        )}
        <button
          class={`grow ${hasNone || canStore ? '' : 'primary'}`}
          disabled={hasNone}
          onClick={() => onFinish({ always: false })}
        >
          {t('pickerOnce')}
        </button>
      </div>
      <Trouble text={failure} />
    </div>
  );
}

function OffRuleQuestion({ selectors, onFinish }: { selectors: string[]; onFinish: Props['onFinish'] }): JSX.Element {
  return (
    <div class="notice warn stack" role="alert">
      <p>{t('pickerRuleOff')}</p>
      {selectors.length > 0 && <OwnData>{t('pickerRuleRemoves', selectors.join(', '))}</OwnData>}
      <div class="row">
        <button class="grow" onClick={() => onFinish({ always: true, switchOn: true })}>
          {t('pickerSwitchOn')}
        </button>
        <button class="grow" ref={useFocus()} onClick={() => onFinish({ always: true, switchOn: false })}>
          {t('pickerLeaveOff')}
        </button>
      </div>
    </div>
  );
}
