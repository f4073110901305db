import { describedFields } from '../../extract/described.ts';
import type { Pass } from '../pass.ts';

/** What the site's descriptor finds replaces what the page states. Runs before rules can delete the parts it reads. */
export const applyDescriptor: Pass = ({ document, snapshot, depth }, { plan, meta }) => {
  if (depth > 0 || !plan.descriptor) return;
  const found = describedFields(document, snapshot.url, plan.descriptor);
  meta.title = found.chapterTitle ?? meta.title;
  meta.author = found.author ?? meta.author;
  meta.language = found.language ?? meta.language;
  meta.series = found.title;
  meta.chapter = found.chapterNumber;
  meta.cover = found.cover;
};
