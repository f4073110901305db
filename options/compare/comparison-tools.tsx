import { ChevronDown, ChevronUp, Download } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from '../../src/ui/icon.tsx';
import { shortcutKey } from '../../src/ui/shortcut-key.ts';
import { useKeyDown } from '../../src/ui/use-key-down.ts';
import { idOfChange } from './changes.tsx';
import { count, t } from '../../src/platform/text.ts';

const KEY_STEPS: Record<string, number> = { n: 1, p: -1 };

/** Jumps from change to change, also with the keys N and P. */
export function ComparisonTools({ changes, onDownload }: { changes: number; onDownload: () => void }): JSX.Element {
  const [current, setCurrent] = useState<number>();

  function jump(step: number): void {
    if (changes === 0) return;
    const from = current ?? (step > 0 ? 0 : 1);
    const number = ((from + step - 1 + changes) % changes) + 1;
    setCurrent(number);
    const change = document.getElementById(idOfChange(number));
    change?.focus({ preventScroll: true });
    change?.scrollIntoView();
  }

  useKeyDown((event) => {
    const step = KEY_STEPS[shortcutKey(event)];
    if (step) jump(step);
  });

  const stepButton = (step: number, label: string, key: string): JSX.Element => (
    <button title={`${label} (${key})`} aria-keyshortcuts={key} disabled={changes === 0} onClick={() => jump(step)}>
      <Icon shape={step > 0 ? ChevronDown : ChevronUp} />
      <span>{label}</span>
    </button>
  );
  return (
    <div class="row comparison-tools">
      <strong class="grow" role="status">
        {current ? t('comparePlace', current, changes) : count('compareCount', changes)}
      </strong>
      {stepButton(-1, t('comparePrevious'), 'P')}
      {stepButton(1, t('compareNext'), 'N')}
      <button title={t('compareDownload')} onClick={onDownload}>
        <Icon shape={Download} />
        <span>{t('compareDownload')}</span>
      </button>
    </div>
  );
}
