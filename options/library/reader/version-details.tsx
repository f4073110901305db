import { Fragment, type JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { sha256 } from '../../../src/model/archive/checksum.ts';
import type { BookmarkEntry, Page, Version } from '../../../src/model/library/library-page.ts';
import { readableAddress } from '../../../src/model/library/page-facts.ts';
import type { Problem } from '../../../src/model/archive/problem.ts';
import { formatBytes } from '../../../src/ui/format-bytes.ts';
import { formatList } from '../../../src/ui/format-list.ts';
import { formatMoment } from '../../../src/ui/format-time.ts';
import { ProblemList } from '../../../src/ui/problem-list.tsx';
import { t } from '../../../src/platform/text.ts';
import { webAddress } from './reader-address.ts';

interface Props {
  page: Page;
  version: Version;
  file: Blob;
  problems: Problem[];
}

export function VersionDetails({ page, version, file, problems }: Props): JSX.Element {
  const { url, meta, lastSavedAt, httpStatus } = version;
  const [checksum, setChecksum] = useState<string>();
  useEffect(() => void sha256(file).then(setChecksum), [file]);
  const facts = [
    ['libraryAskedFor', <Address url={url} />],
    ['libraryLedTo', meta.url !== url && <Address url={meta.url} />],
    ['librarySavedTitle', meta.title !== page.title && meta.title],
    ['libraryKnownAs', page.bookmarks?.[0] && <Bookmarks entries={page.bookmarks} />],
    ['libraryAuthor', meta.author],
    ['libraryGroup_tag', formatList(page.tags)],
    ['libraryFirstSaved', formatMoment(meta.savedAt)],
    ['libraryLastSaved', lastSavedAt !== meta.savedAt && formatMoment(lastSavedAt)],
    ['libraryStatus', httpStatus],
    ['libraryEncoding', meta.encoding],
    ['libraryBytes', formatBytes(file.size)],
    ['libraryChecksum', checksum],
  ] as const;
  const lacking = problems.length > 0 && (
    <section>
      <h2 class="small muted">{t('libraryLacking')}</h2>
      <ProblemList problems={problems} />
    </section>
  );
  return (
    <aside class="stack page-details" aria-label={t('libraryDetails')} tabIndex={0}>
      {version.status === 'incomplete' && lacking}
      <dl>
        {facts
          .filter(([, value]) => value)
          .map(([name, value]) => (
            <Fragment key={name}>
              <dt class="small muted">{t(name)}</dt>
              <dd>
                <bdi>{value}</bdi>
              </dd>
            </Fragment>
          ))}
      </dl>
      {version.status !== 'incomplete' && lacking}
    </aside>
  );
}

function Bookmarks({ entries }: { entries: BookmarkEntry[] }): JSX.Element {
  return (
    <ul class="plain-list stack">
      {entries.map(({ url, title, added }) => (
        <li key={url + title + added}>
          <p dir="auto">{title}</p>
          <Address url={url} />
          <p class="small muted">{formatMoment(added)}</p>
        </li>
      ))}
    </ul>
  );
}

function Address({ url }: { url: string }): JSX.Element {
  return (
    <a dir="ltr" href={webAddress(url)} target="_blank" rel="noreferrer">
      {readableAddress(url)}
    </a>
  );
}
