import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { t } from '../platform/text.ts';
import { hasGoodCopy } from '../store/library/history.ts';

/** For a save that is a stand-in: says so if the library still shows a good copy of its page. */
export function EarlierCopyStands({ versionId }: { versionId: number }): JSX.Element | null {
  const [stands, setStands] = useState(false);
  // The library page explains a database that cannot be read.
  useEffect(() => void hasGoodCopy(versionId).then(setStands, console.error), [versionId]);
  return stands ? <p class="small">{t('standInEarlierStands')}</p> : null;
}
