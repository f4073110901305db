import type { Archive } from '../../model/archive/archive.ts';
import type { Preview } from '../../model/library/preview.ts';
import { tokensIn } from '../asset-tokens.ts';
import { withLayout } from '../check/lay-out.ts';
import { drawScreen } from './draw-screen.ts';
import { leadPictureOf } from './lead-picture.ts';
import { summaryOf } from './summary.ts';
import { PATIENCE_MS, SCREEN, thumbnailOf } from './thumbnail.ts';

/** The first screen and the first paragraphs are within this, and laying out a whole manual would take seconds. */
const BODY_CHARACTERS = 600_000;
const ASSET_BYTES = 12_000_000;
const LONGEST_ICON = 40_000;

/** Needs a DOM. */
export function makePreview(archive: Archive): Promise<Preview> {
  return withLayout(
    startOf(archive),
    { ...SCREEN, isDark: false },
    AbortSignal.timeout(PATIENCE_MS),
    async (_, copy) => {
      if (!copy) return { summary: '' };
      const icon = copy.querySelector('link[rel~=icon][href^="data:image/"]')?.getAttribute('href') ?? undefined;
      return {
        thumbnail: await pictureOf(copy).catch(() => undefined),
        icon: icon && icon.length <= LONGEST_ICON ? icon : undefined,
        summary: summaryOf(copy, archive.meta.url),
      };
    },
  );
}

function startOf({ html: whole, assets }: Archive): Pick<Archive, 'html' | 'assets'> {
  const end = whole.indexOf('<', whole.indexOf('</head>') + BODY_CHARACTERS);
  const html = end < 0 ? whole : whole.slice(0, end);
  const first: Archive['assets'] = new Map();
  let bytes = 0;
  for (const token of new Set(tokensIn(html))) {
    const asset = assets.get(token);
    if (!asset || bytes > ASSET_BYTES) continue;
    first.set(token, asset);
    bytes += asset.body.size;
  }
  return { html, assets: first };
}

async function pictureOf(copy: Document): Promise<ArrayBuffer | undefined> {
  const lead = leadPictureOf(copy);
  return lead ? thumbnailOf(lead, lead.naturalWidth, lead.naturalHeight) : thumbnailOf(await drawScreen(copy));
}
