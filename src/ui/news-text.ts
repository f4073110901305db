import { comparisonAddress, type PassageChange } from '../model/automatic/comparison.ts';
import type { News, Watch } from '../model/automatic/watch.ts';
import { count, t } from '../platform/text.ts';
import { failureInWords } from './failure-text.ts';

export function headlineOf(news: News): string {
  if (news.kind === 'gone') return t(news.failure.standIn ? 'libraryStandIn' : 'watchGone');
  return count(news.kind === 'changed' ? 'watchChanges' : 'watchChapters', news.count);
}

/** A line for each change, and one that counts those which are left out. */
export function linesOf(news: News, most = Infinity): string[] {
  if (news.kind === 'gone') return [failureInWords(news.failure), news.words ?? []].flat();
  const lines = (news.kind === 'changed' ? news.changes.map(lineOf) : news.titles).slice(0, most);
  return news.count > lines.length ? [...lines, t('watchMoreLines', news.count - lines.length)] : lines;
}

export function lostPartLines({ lostParts = [] }: Watch): string[] {
  return lostParts.map((label) => t('watchPartLost', label));
}

/** Two quotes in Arabic would otherwise swap sides around the arrow of an English line. */
function isolated(text: string): string {
  return /[\p{sc=Arabic}\p{sc=Hebrew}]/u.test(text) ? `\u2068${text}\u2069` : text;
}

function lineOf(change: PassageChange): string {
  const [before, after] = [isolated(change.before), isolated(change.after)];
  if (!before) return t('watchAdded', after);
  return after ? t('watchReplaced', before, after) : t('watchRemoved', before);
}

/** The fragment of the options page that shows the news. */
export function addressOfNews(news: News | undefined): string {
  if (news?.kind !== 'changed') return '#automatic';
  return news.from === news.to ? `#library/${news.to}` : comparisonAddress(news.from, news.to);
}
