import { textOf } from '../../extract/text.ts';
import type { Archive, Written } from '../../model/archive/archive.ts';
import { assetPaths } from '../asset-files.ts';
import { withAssetsInline } from '../../archive/data-url.ts';
import { safeName } from '../file-name.ts';
import { flatPage } from '../flat-page.ts';
import { markdownOf } from '../markdown/markdown-of.ts';
import { missingLines } from '../missing.ts';
import { zipContainer } from '../zip-container.ts';

/** One Markdown file, or a ZIP of it and its images where it has some. */
export async function write(archive: Archive): Promise<Written> {
  const { page, pictures } = await flatPage(archive);
  const files = await assetPaths('images', pictures.keys(), pictures);
  for (const image of page.querySelectorAll('img'))
    image.setAttribute('src', files.get(image.getAttribute('src') ?? '')?.path ?? '');

  if (![...page.querySelectorAll('h1')].some(textOf))
    page.prepend(Object.assign(page.ownerDocument.createElement('h1'), { textContent: archive.meta.title }));

  // A drawing stays as markup, and may name assets.
  const markdown = await withAssetsInline({ html: markdownOf(page, archive.meta.url), assets: archive.assets });
  const text = `${frontMatter(archive)}\n${await markdown.text()}`;
  if (files.size === 0) return { file: new Blob([text], { type: 'text/markdown' }), problems: [] };
  const file = await zipContainer(
    [{ path: `${safeName(archive.meta.title) || 'page'}.md`, body: text }, ...files.values()],
    'application/zip',
    archive.meta.savedAt,
  );
  return { file, problems: [] };
}

/** JSON strings and lists are YAML too. */
function frontMatter({ meta, problems }: Archive): string {
  const { title, author, published, language, series, chapter, url: source, savedAt: saved } = meta;
  const fields = {
    title,
    author,
    published,
    language,
    series,
    chapter,
    source,
    saved,
    missing: missingLines(problems),
  };
  const lines = Object.entries(fields)
    .filter(([, value]) => value?.length)
    .map(([name, value]) => `${name}: ${JSON.stringify(value)}\n`);
  return `---\n${lines.join('')}---\n`;
}
