import { coverage } from '../../../src/archive/fonts/unicode-range.ts';
import { isFailure } from '../../../src/model/archive/asset.ts';
import type { LiveFace, LiveFonts } from '../../../src/model/archive/snapshot.ts';
import { fetchAsPage } from '../network/fetch-as-page.ts';
import type { Observation } from '../observation.ts';

const FONT_FILE = /\.(woff2?|ttf|otf)($|[?#])|font/i;
const NOT_FONT_FILE = /\.(css|js|json|html?|png|jpe?g|svg)($|[?#])/i;
const FACE_OF_BLOB = /@font-face\s*{[^}]*blob:[^}]*}/gi;
const MOST_CANDIDATES = 40;
const DESCRIPTORS = {
  featureSettings: 'font-feature-settings',
  ascentOverride: 'ascent-override',
  descentOverride: 'descent-override',
  lineGapOverride: 'line-gap-override',
} as const;

export function noteFontUse(uses: Observation['fontUses'], style: CSSStyleDeclaration, text: string): void {
  const { fontFamily, fontWeight, fontStyle } = style;
  const key = fontWeight + fontStyle + fontFamily;
  const use = uses.get(key);
  if (use) use.text += ` ${text}`;
  else uses.set(key, { families: fontFamily, weight: Number(fontWeight), italic: fontStyle !== 'normal', text });
}

export async function observeFonts({ fontUses, requests }: Observation): Promise<LiveFonts> {
  const uses = Array.from(fontUses.values(), (use) => ({
    ...use,
    text: [...new Set(use.text)].join(''),
    words: iconNamesIn(use.text),
  }));
  const faces = new Map<FontFace, LiveFace>();
  document.fonts.forEach((face) => faces.set(face, liveFaceOf(face)));
  // Only a face that a script added can be deleted. Each goes straight back, in the same order.
  const scripted = [...faces].filter(([face]) => face.status === 'loaded' && document.fonts.delete(face));
  for (const [face] of scripted) document.fonts.add(face);
  const candidates = scripted.length > 0 ? await loadCandidates([...requests.keys()]) : [];
  for (const [face, live] of scripted) {
    live.scripted = { url: await sourceOf(face, candidates, sampleFor(live, uses)) };
    live.descriptors = Object.entries(DESCRIPTORS).map(
      ([key, name]) => `${name}:${face[key as keyof typeof DESCRIPTORS]}`,
    );
  }
  return { faces: [...faces.values()], uses };
}

/** A rule may name a blob that is revoked by now. Its bytes mostly came from a file that the page fetched. */
export async function traceBlobFonts(
  { faces, uses }: LiveFonts,
  css: string[],
  { requests }: Observation,
): Promise<void> {
  const rules = css.filter((text) => text.includes('blob:')).flatMap((text) => text.match(FACE_OF_BLOB) ?? []);
  if (rules.length === 0) return;
  const loaded: FontFace[] = [];
  document.fonts.forEach((face) => {
    if (face.status === 'loaded' && rules.some((rule) => rule.includes(liveFaceOf(face).family))) loaded.push(face);
  });
  const candidates = await loadCandidates([...requests.keys()]);
  for (const face of loaded) {
    const live = faces.find((other) => JSON.stringify(other) === JSON.stringify(liveFaceOf(face)));
    if (live) live.file = await sourceOf(face, candidates, sampleFor(live, uses));
  }
}

function liveFaceOf({ family, weight, style, stretch, unicodeRange, status }: FontFace): LiveFace {
  return { family: family.replace(/^"(.*)"$/, '$1'), weight, style, stretch, unicodeRange, status };
}

function sampleFor({ family }: LiveFace, uses: LiveFonts['uses']): string {
  const texts = uses.filter(({ families }) => families.includes(family)).map(({ text }) => text);
  return `${texts.join('').slice(0, 500)} Hamburgefonstiv 0123`;
}

function iconNamesIn(text: string): string[] | undefined {
  return /[A-Z.,]/.test(text) ? undefined : [...new Set(text.split(/\s+/))];
}

interface Candidate {
  url: string;
  bytes: ArrayBuffer;
}

async function loadCandidates(urls: string[]): Promise<Candidate[]> {
  const likely = urls.filter((url) => FONT_FILE.test(url) && !NOT_FONT_FILE.test(url)).slice(0, MOST_CANDIDATES);
  const load = async (url: string): Promise<Candidate[]> => {
    const fetched = await fetchAsPage({ url, kind: 'font', loadedByPage: true }, AbortSignal.timeout(2000));
    return isFailure(fetched) ? [] : [{ url, bytes: await fetched.body.arrayBuffer() }];
  };
  return (await Promise.all(likely.map(load))).flat();
}

/** A face does not tell which file it came from. Of the files that the page fetched, the right one measures the same. */
async function sourceOf(face: FontFace, candidates: Candidate[], text: string): Promise<string | undefined> {
  const { weight, style, stretch, unicodeRange } = face;
  const wanted = measure(face, text);
  for (const [index, { url, bytes }] of candidates.entries()) {
    const trial = new FontFace(`stillpage-${index}-${Date.now()}`, bytes, { weight, style, stretch, unicodeRange });
    if (!(await trial.load().catch(() => undefined))) continue;
    document.fonts.add(trial);
    const measured = measure(trial, text);
    document.fonts.delete(trial);
    if (measured === wanted) return url;
  }
  return undefined;
}

function measure(face: FontFace, text: string): string {
  const context = document.createElement('canvas').getContext('2d');
  if (!context) return '';
  const family = face.family.startsWith('"') ? face.family : JSON.stringify(face.family);
  context.font = `${face.style.split(' ')[0]} ${face.weight.split(' ')[0]} 100px ${family}, monospace`;
  const { width, actualBoundingBoxAscent } = context.measureText(
    Array.from(text).filter(coverage(face.unicodeRange)).join(''),
  );
  return `${width} ${actualBoundingBoxAscent}`;
}
