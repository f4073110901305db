import { trialChannel } from '../../src/platform/picker-channel.ts';
import { trySelector } from '../../src/rules/try-selector.ts';
import { otherPagesOfSite } from '../../src/store/library/site-pages.ts';

const PAGES_TRIED = 10;

export function serveTrials(): void {
  trialChannel.serve({ trial: ({ selector, url }) => trySelector(selector, otherPagesOfSite(url, PAGES_TRIED)) });
}
