import type { JSX } from 'preact';
import { useCallback, useEffect, useState } from 'preact/hooks';
import { parseCopy, type ParsedCopy, withOpenRoots } from '../../src/archive/reading/parse-copy.ts';
import { findPart, partOf } from '../../src/compare/parts.ts';
import { unpackArchive } from '../../src/export/pack-archive.ts';
import { fileOf } from '../../src/export/packed-file.ts';
import { SaveError } from '../../src/model/failure.ts';
import type { Page, Version } from '../../src/model/library/library-page.ts';
import { titleOf } from '../../src/model/library/page-facts.ts';
import { t } from '../../src/platform/text.ts';
import { loadArchive } from '../../src/store/library/archives.ts';
import { loadPages } from '../../src/store/library/pages.ts';
import { addParts } from '../../src/store/library/watched-parts.ts';
import { failureInWords } from '../../src/ui/failure-text.ts';
import { Trouble, useTrouble } from '../../src/ui/trouble.tsx';
import { useRecords } from '../../src/ui/use-records.ts';
import { CopyFrame } from '../library/reader/copy-frame.tsx';
import { PartList } from './part-list.tsx';
import { elementWithText, followPointer, outline, twinOf, widerThan } from './shown-copy.ts';

/** Limits the watch of the page in `#parts/<id>` to parts that are picked in its copy. */
export function PartsPage(): JSX.Element {
  const id = Number(location.hash.split('/')[1]) || 0;
  const { records, failure } = useRecords(
    'pages',
    useCallback(() => loadPages([id]), [id]),
  );
  const [page] = records ?? [];
  const version = page && versionToPickIn(page);
  if (failure) return <Trouble text={failureInWords(failure)} />;
  if (!page || !version) return <p class="empty">{records && t('watchPartsNoCopy')}</p>;
  return (
    <div class="stack parts-page">
      <div class="row">
        <h1 class="grow one-line" dir="auto">
          {titleOf(page)}
        </h1>
        <a href="#automatic">{t('watchTitle')}</a>
      </div>
      <p class="muted">{t('watchPartsHelp')}</p>
      <Picker key={page.id} page={page} version={version} />
    </div>
  );
}

/** A look's own copy is most like the next: one from the user's tab has what scripts added. */
function versionToPickIn({ versions }: Page): Version | undefined {
  const whole = versions.filter(({ mode, standIn, meta }) => mode === 'page' && !standIn && !meta.type);
  return whole.findLast(({ automatic }) => automatic === 'watch') ?? whole.at(-1);
}

/** The file to show, and the copy as a comparison reads it. */
async function loadCopy(id: number): Promise<{ html: Blob; parsed: ParsedCopy }> {
  const packed = await loadArchive(id);
  if (!packed) throw new SaveError('not-kept');
  const html = new Blob([withOpenRoots(await (await fileOf(packed)).file.text())]);
  return { html, parsed: await parseCopy(await unpackArchive(packed)) };
}

function Picker({ page, version }: { page: Page; version: Version }): JSX.Element {
  const [copy, setCopy] = useState<Awaited<ReturnType<typeof loadCopy>>>();
  const [shown, setShown] = useState<Document>();
  const [pointed, setPointed] = useState<Element>();
  const [chosen, setChosen] = useState<Element>();
  const [isUnmatched, setUnmatched] = useState(false);
  const { trouble, fail, act } = useTrouble();
  // oxlint-disable-next-line exhaustive-deps -- A look that ends meanwhile does not take the copy away.
  useEffect(() => void loadCopy(version.id).then(setCopy, fail), []);
  useEffect(() => shown && followPointer(shown, setPointed, setChosen), [shown]);
  useEffect(() => outline([pointed], '2px dashed #2563eb'), [pointed]);
  useEffect(() => outline([chosen], '3px solid #2563eb'), [chosen, pointed]);
  useEffect(() => {
    if (!copy || !shown) return undefined;
    const found = page.watchedParts?.picked.flatMap((part) => findPart(part, copy.parsed) ?? []) ?? [];
    return outline(
      found.map((element) => twinOf(element, shown)),
      '3px solid #15803d',
    );
  }, [copy, shown, page.watchedParts]);

  function find(typed: string): void {
    const element = shown && typed.trim() ? elementWithText(shown, typed) : undefined;
    element?.scrollIntoView({ block: 'nearest' });
    setChosen(element);
    setUnmatched(!element && typed.trim() !== '');
  }

  function pick(event: Event): void {
    event.preventDefault();
    const element = copy && chosen && twinOf(chosen, copy.parsed.page);
    if (element) act(addParts(page.id, 'picked', [partOf(element, copy.parsed)]).then(() => setChosen(undefined)));
  }

  const wider = chosen && widerThan(chosen);
  return (
    <>
      <form class="row" onSubmit={pick}>
        <input
          class="grow"
          type="search"
          aria-label={t('watchPartsFind')}
          aria-invalid={isUnmatched}
          placeholder={t('watchPartsFind')}
          onInput={({ currentTarget }) => find(currentTarget.value)}
        />
        <button type="button" disabled={!wider} onClick={() => setChosen(wider)}>
          {t('pickerWider')}
        </button>
        <button class="primary" disabled={!chosen}>
          {t('watchPartsAdd')}
        </button>
      </form>
      <Trouble text={isUnmatched ? t('watchPartsNoMatch') : trouble} />
      {copy && <CopyFrame html={copy.html} title={titleOf(page)} onLoad={setShown} />}
      <PartList page={page} />
    </>
  );
}
