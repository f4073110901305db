import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { describedChapters, searchResults, withValidSelector } from '../../src/extract/contents.ts';
import { describedField } from '../../src/extract/described.ts';
import { type Extracted, extractImages, type FieldResult, type Hit } from '../../src/extract/index.ts';
import { type Descriptor, DESCRIPTOR_FIELDS } from '../../src/model/rules/descriptor.ts';
import { count, t } from '../../src/platform/text.ts';
import { type FetchedDocument, fetchDocument } from '../../src/ui/fetch-document.ts';
import { Trouble } from '../../src/ui/trouble.tsx';

const STATUSES = {
  'not-found': t('descriptorStatus_not_found'),
  'invalid-selector': t('descriptorStatus_invalid_selector'),
  'too-long': t('descriptorStatus_too_long'),
};

/** Fetches a page once, and shows what the descriptor finds in it as the descriptor is edited. */
export function LiveTest({ descriptor, origin }: { descriptor: Descriptor; origin: string }): JSX.Element {
  const [address, setAddress] = useState('');
  const [page, setPage] = useState<FetchedDocument | Error | 'loading'>();

  function test(): void {
    if (page === 'loading') return;
    const typed = address.trim() || origin;
    const url = typed.startsWith('/') ? origin + typed : typed.replace(/^(?!\w+:\/\/)/, 'https://');
    setPage('loading');
    fetchDocument(url).then(setPage, setPage);
  }

  function testOnEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter') return;
    // Enter would otherwise submit the rule's form.
    event.preventDefault();
    test();
  }

  return (
    <div class="live-test stack">
      <div class="row">
        <label class="grow">
          {t('descriptorTestUrl')}
          <input
            dir="ltr"
            inputMode="url"
            spellcheck={false}
            placeholder={`${origin}/`}
            value={address}
            onInput={({ currentTarget }) => setAddress(currentTarget.value)}
            onKeyDown={testOnEnter}
          />
        </label>
        <button type="button" onClick={test}>
          {t('descriptorTestButton')}
        </button>
      </div>
      {page === 'loading' && <p role="status">{t('descriptorTestLoading')}</p>}
      {page instanceof Error && <Trouble text={t('descriptorTestFailed', page.message)} />}
      {typeof page === 'object' && 'document' in page && <Findings descriptor={descriptor} page={page} />}
    </div>
  );
}

function Findings({
  descriptor,
  page: { document, url },
}: {
  descriptor: Descriptor;
  page: FetchedDocument;
}): JSX.Element {
  const images = withValidSelector(descriptor.images, (filter) => extractImages(document, url, filter));
  return (
    <>
      <dl>
        {DESCRIPTOR_FIELDS.map((name) => {
          const selector = descriptor[name];
          return (
            selector && (
              <Field
                key={name}
                title={t(`descriptor_${name}`)}
                result={describedField(document, url, name, selector)}
              />
            )
          );
        })}
        <List title={t('descriptorChapters')} found={describedChapters(document, url, descriptor)} />
        <List title={t('descriptorImages')} found={images} />
        {descriptor.search && <List title={t('descriptorResults')} found={searchResults(document, url, descriptor)} />}
      </dl>
      <p class="muted small">{t('descriptorTestNote')}</p>
    </>
  );
}

function Field({ title, result }: { title: string; result: FieldResult }): JSX.Element {
  return (
    <Row title={title}>
      {result.status === 'found' ? result.value : <span class="warn">{STATUSES[result.status]}</span>}
    </Row>
  );
}

function List({ title, found }: { title: string; found: Extracted<Hit | string> }): JSX.Element {
  const { items, seen, truncated, tooLong } = found;
  const summary = [
    seen > 0 ? t('descriptorMatched', items.length, seen) : t('descriptorNoneHere'),
    truncated && t('descriptorTruncated'),
    tooLong > 0 && count('descriptorSkipped', tooLong),
  ];
  return (
    <Row title={title}>
      <span class={items.length > 0 ? '' : 'warn'}>{summary.filter(Boolean).join(' · ')}</span>
      {items.length > 0 && (
        <ol class="small" tabIndex={0} aria-label={title}>
          {items.map((item, index) => (
            <li key={index}>
              {typeof item === 'string' ? (
                item
              ) : (
                <>
                  {item.title} <span class="muted">{item.url}</span>
                </>
              )}
            </li>
          ))}
        </ol>
      )}
    </Row>
  );
}

function Row({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <>
      <dt>{title}</dt>
      <dd>{children}</dd>
    </>
  );
}
