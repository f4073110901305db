import { render } from 'preact';
import { count, interfaceLanguage, t } from '../../src/platform/text.ts';
import { shownTime } from '../../src/archive/provenance.ts';
import { fileName } from '../../src/export/file-name.ts';
import baseCss from '../../src/ui/base.css?inline';
import { webAddress } from '../library/reader/reader-address.ts';
import changesCss from './changes.css?inline';
import { Changes, idOfChange } from './changes.tsx';
import type { LoadedComparison } from './load-comparison.ts';

const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; form-action 'none'; base-uri 'none'";

/** A comparison as one file, which runs nothing and loads nothing. */
export function comparisonFile(comparison: LoadedComparison, title: string): { content: Blob; fileName: string } {
  const { before, after, changes } = comparison;
  const { url } = after.meta;
  const fileTitle = t('compareFileTitle', title);
  const root = Object.assign(document.createElement('html'), interfaceLanguage());
  render(
    <>
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content={POLICY} />
        <meta name="viewport" content="width=device-width" />
        <title>{fileTitle}</title>
        <style>{baseCss + changesCss}</style>
      </head>
      <body>
        <main class="comparison">
          <header class="stack">
            <p class="muted">{t('compareTitle')}</p>
            <h1 dir="auto">{title}</h1>
            <a href={webAddress(url)}>
              <bdi dir="ltr">{url}</bdi>
            </a>
            <p class="row">
              <del>{t('compareBeforeAt', shownTime(before.meta.savedAt))}</del>
              <ins>{t('compareAfterAt', shownTime(after.meta.savedAt))}</ins>
              {changes > 0 && <a href={`#${idOfChange(1)}`}>{count('compareCount', changes)}</a>}
            </p>
          </header>
          <Changes comparison={comparison} hasLinks />
        </main>
      </body>
    </>,
    root,
  );
  return {
    content: new Blob(['<!doctype html>', root.outerHTML], { type: 'text/html' }),
    fileName: fileName('{date} {title}', { ...after.meta, title: fileTitle }, 'html'),
  };
}
