import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { THINNING_DAYS } from '../../src/model/automatic/automatic.ts';
import { count, t } from '../../src/platform/text.ts';
import { countThinnable, thinVersions } from '../../src/store/library/thin-versions.ts';
import type { Act } from '../../src/ui/trouble.tsx';
import type { ChangeAutomatic } from '../../src/ui/use-automatic.ts';

export function Thinning({ days, change, act }: { days?: number; change: ChangeAutomatic; act: Act }): JSX.Element {
  const [thinnable, setThinnable] = useState(0);
  const recount = async (): Promise<void> => setThinnable(days === undefined ? 0 : await countThinnable(days));
  useEffect(() => act(recount()), [days]);
  const choose = (value: string): void =>
    change(() => ({ thinAfterDays: THINNING_DAYS.find((choice) => choice === Number(value)) }));
  return (
    <section class="card stack">
      <h2>{t('thinningTitle')}</h2>
      <label class="row">
        {t('thinningLabel')}
        <select value={days ?? 0} onChange={({ currentTarget }) => choose(currentTarget.value)}>
          {([0, ...THINNING_DAYS] as const).map((choice) => (
            <option key={choice} value={choice}>
              {t(`thinningChoice_${choice}`)}
            </option>
          ))}
        </select>
      </label>
      <p class="muted small">{t('thinningHelp')}</p>
      {days !== undefined && thinnable > 0 && (
        <div class="notice warn row" role="status">
          <p class="grow">{count('thinningCount', thinnable)}</p>
          <button onClick={() => act(thinVersions(days).then(recount))}>{t('thinningNow')}</button>
        </div>
      )}
    </section>
  );
}
