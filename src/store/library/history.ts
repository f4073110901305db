import { isOwnStandIn } from '../../model/archive/problem.ts';
import type { EarlierCopy, History } from '../../model/library/history.ts';
import type { Version } from '../../model/library/library-page.ts';
import { shownVersion } from '../../model/library/versions.ts';
import { read } from '../database.ts';
import { pageAt, pageBy, savesFrom } from './pages.ts';

/** The good copy of the page at an address, and the copies that the user has accepted. */
export function loadHistory(address: string): Promise<History> {
  return read(['pages', 'details'], async (stores) => {
    const page = await pageAt(stores, address);
    const versions = page ? savesFrom(page, address) : [];
    const copyOf = async ({ id, meta }: Version): Promise<EarlierCopy> => {
      const { text = '', problems = [] } = (await stores.details.get(id)) ?? {};
      return { title: meta.title, text, standIn: problems.find(isOwnStandIn)?.standIn };
    };
    const good = goodAmong(versions.filter(({ mode }) => mode !== 'selection'));
    const accepted = versions.filter(({ isAccepted }) => isAccepted);
    return { good: good && (await copyOf(good)), accepted: await Promise.all(accepted.map(copyOf)) };
  });
}

/** Whether the library shows a good copy of the page that this save is of. */
export async function hasGoodCopy(versionId: number): Promise<boolean> {
  const page = await read(['pages'], (stores) => pageBy(stores, 'version', versionId));
  return goodAmong(page?.versions ?? []) !== undefined;
}

function goodAmong(versions: Version[]): Version | undefined {
  return shownVersion({ versions: versions.filter(({ standIn }) => !standIn) });
}
