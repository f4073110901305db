import { comparisonAddress, type PassageChange } from '../model/automatic/comparison.ts';
import type { News } from '../model/automatic/watch.ts';
import { count, t } from '../platform/text.ts';
import { failureInWords } from './failure-text.ts';

export function headlineOf(news: News): string {
  if (news.kind === 'gone') return t('watchGone');
  return count(news.kind === 'changed' ? 'watchChanges' : 'watchChapters', news.count);
}

export function linesOf(news: News): string[] {
  if (news.kind === 'gone') return [failureInWords(news.failure)];
  return news.kind === 'changed' ? news.changes.map(lineOf) : news.titles;
}

function lineOf({ before, after }: PassageChange): string {
  if (!before) return t('watchAdded', after);
  return after ? t('watchReplaced', before, after) : t('watchRemoved', before);
}

/** The fragment of the options page that shows the news. */
export function addressOfNews(news: News | undefined): string {
  return news?.kind === 'changed' ? comparisonAddress(news.from, news.to) : '#automatic';
}
