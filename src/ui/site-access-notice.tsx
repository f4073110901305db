import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { watchPermissions } from '../platform/optional-permissions.ts';
import { askForSiteAccess, hasSiteAccess } from '../platform/site-access.ts';
import { t } from '../platform/text.ts';

/** Shows only while access to some sites is withheld. */
export function SiteAccessNotice({ onGranted }: { onGranted?: () => void }): JSX.Element | null {
  const [hasAll, setHasAll] = useState(true);
  useEffect(() => watchPermissions(() => void hasSiteAccess().then(setHasAll)), []);
  if (hasAll) return null;
  return (
    <div class="notice warn stack">
      <p>{t('siteAccessWithheld')}</p>
      <div>
        <button onClick={() => void askForSiteAccess().then((isGranted) => isGranted && onGranted?.())}>
          {t('siteAccessAsk')}
        </button>
      </div>
    </div>
  );
}
