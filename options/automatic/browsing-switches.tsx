import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type Automatic, withSiteChoice } from '../../src/model/automatic/automatic.ts';
import { askForPermission, giveUpPermission } from '../../src/platform/optional-permissions.ts';
import { t } from '../../src/platform/text.ts';
import { RecordSwitch } from '../../src/ui/record-switch.tsx';
import type { Act } from '../../src/ui/trouble.tsx';
import type { ChangeAutomatic } from '../../src/ui/use-automatic.ts';
import { usePermission } from '../../src/ui/use-permission.ts';
import { SiteList } from './site-list.tsx';

interface Props {
  automatic: Automatic;
  change: ChangeAutomatic;
  act: Act;
}

export function BrowsingSwitches({ automatic, change, act }: Props): JSX.Element {
  const remove = (site: string): void => change((current) => withSiteChoice(current, site, 'ask'));
  return (
    <section class="card stack">
      <div>
        <h2>{t('automaticBrowsing')}</h2>
        <p class="muted small">{t('automaticBrowsingHelp')}</p>
      </div>
      <div>
        <RecordSwitch automatic={automatic} change={change} />
        <p class="muted small switch-help">{t('recordHelp')}</p>
      </div>
      <BookmarkSwitch automatic={automatic} change={change} act={act} />
      <div class="site-lists">
        <SiteList
          title={t('automaticSites')}
          label={t('automaticSitesAdd')}
          sites={automatic.sites}
          onAdd={(site) => change((current) => withSiteChoice(current, site, 'always'))}
          onRemove={remove}
        />
        <SiteList
          title={t('automaticNever')}
          label={t('automaticNeverAdd')}
          help={t('automaticNeverHelp')}
          sites={automatic.neverSites}
          onAdd={(site) => change((current) => withSiteChoice(current, site, 'never'))}
          onRemove={remove}
        />
      </div>
    </section>
  );
}

function BookmarkSwitch({ automatic, change, act }: Props): JSX.Element {
  const isGranted = usePermission('bookmarks');
  const [request, setRequest] = useState<'asking' | 'refused'>();
  const turnOn = async (): Promise<void> => {
    setRequest('asking');
    const isGiven = await askForPermission('bookmarks').catch(() => false);
    setRequest(isGiven ? undefined : 'refused');
    change(() => ({ savesBookmarked: isGiven }));
  };
  const turnOff = (): Promise<unknown> => {
    change(() => ({ savesBookmarked: false }));
    return giveUpPermission('bookmarks');
  };
  return (
    <div>
      <label class="switch">
        <input
          type="checkbox"
          checked={request === 'asking' || (automatic.savesBookmarked && isGranted !== false)}
          onChange={({ currentTarget }) => act(currentTarget.checked ? turnOn() : turnOff())}
        />
        {t('automaticBookmarks')}
      </label>
      <p class={`small switch-help ${request === 'refused' ? 'bad' : 'muted'}`} aria-live="polite">
        {t(request === 'refused' ? 'automaticRefused' : 'automaticBookmarksHelp')}
      </p>
    </div>
  );
}
