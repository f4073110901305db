import fs from 'node:fs';
import pixelmatch from 'pixelmatch';
import type { Page } from 'playwright';
import { expect, test as base } from 'playwright/test';
import { PNG } from 'pngjs';
import { type Extension, launchExtension } from './extension.ts';
import { type Server, startServer } from './server.ts';

const VIEWPORT = { width: 1280, height: 800 };
/** The share of a screenful that may differ visibly. */
const MOST_DIFFERENT = 0.003;

/** For tests that store nothing: one browser serves them all, each under host names of its own. */
export const test = base.extend<object, { shared: { server: Server; extension: Extension } }>({
  shared: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await startServer();
      const extension = await launchExtension(server);
      await use({ server, extension });
      await extension.context.close();
      server.close();
      fs.rmSync(extension.profile, { recursive: true, force: true, maxRetries: 3 });
    },
    { scope: 'worker' },
  ],
});

export interface Expectation {
  url: string;
  /** Runs in the page before it is saved. */
  prepare?: string;
  /** Text that the copy shows, and text that is nowhere in the file. */
  keeps?: string[];
  drops?: string[];
  maxBytes?: number;
  pixels?: boolean;
  alsoWidth?: number;
}

/** Saves a page, and checks that the copy looks like it, holds nothing active and asks for nothing. */
export async function saveFaithfully(extension: Extension, expected: Expectation, onSaving = () => {}) {
  const live = await extension.open(expected.url);
  if (expected.prepare) await live.evaluate(`(async () => { ${expected.prepare} })()`);
  await settled(live);
  onSaving();
  const saved = await extension.save(live);
  expect(saved).toMatchObject({ status: 'saved' });
  const liveShots = expected.pixels === false ? [] : await screenshots(live, expected);
  await live.close();

  const { page: copy, requests } = await extension.openCopy(saved.fileName);
  const text = squash(await shownText(copy));
  expect(expected.keeps?.filter((part) => !text.includes(squash(part))) ?? []).toEqual([]);
  expect(expected.drops?.filter((part) => saved.html.includes(part)) ?? []).toEqual([]);
  expect(saved.bytes).toBeLessThan(expected.maxBytes ?? Infinity);
  expect(await activeContent(copy)).toEqual([]);
  for (const [index, shot] of (liveShots.length ? await screenshots(copy, expected) : []).entries()) {
    const share = shareDifferent(liveShots[index], shot);
    if (share > MOST_DIFFERENT)
      for (const [name, body] of Object.entries({ live: liveShots[index], copy: shot }))
        fs.writeFileSync(base.info().outputPath(`${name}.png`), body);
    expect(share).toBeLessThanOrEqual(MOST_DIFFERENT);
  }
  expect(requests).toEqual([]);
  return { saved, copy };
}

const squash = (text: string) => text.replace(/\s+/g, '').toLowerCase();

const settled = (page: Page) =>
  page.evaluate(async () => {
    await document.fonts.ready;
    await Promise.allSettled([...document.images].filter((image) => image.currentSrc).map((image) => image.decode()));
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  });

async function screenshots(page: Page, { alsoWidth }: Expectation) {
  const shots: Buffer[] = [];
  for (const width of [VIEWPORT.width, alsoWidth].filter(Boolean)) {
    await page.setViewportSize({ ...VIEWPORT, width });
    // A new width may choose other images.
    if (width !== VIEWPORT.width) await page.waitForTimeout(300);
    await settled(page);
    shots.push(await page.screenshot({ fullPage: true, animations: 'disabled', caret: 'initial' }));
  }
  return shots;
}

function shareDifferent(...shots: Buffer[]) {
  const [one, other] = shots.map((shot) => PNG.sync.read(shot));
  if (one.width !== other.width || one.height !== other.height) return 1;
  return (
    pixelmatch(one.data, other.data, undefined, one.width, one.height, { threshold: 0.15 }) /
    (one.width * VIEWPORT.height)
  );
}

/** From the layout tree, which reaches into closed shadow roots and frames. */
async function shownText(page: Page) {
  const devtools = await page.context().newCDPSession(page);
  const { documents, strings } = await devtools.send('DOMSnapshot.captureSnapshot', { computedStyles: [] });
  const values = documents.flatMap(({ nodes }) => [
    ...(nodes.inputValue?.value ?? []),
    ...(nodes.textValue?.value ?? []),
  ]);
  return [...documents.flatMap(({ layout }) => layout.text), ...values].map((index) => strings[index] ?? '').join('');
}

export async function activeContent(page: Page) {
  const search = () => {
    const under = (root: ParentNode): string[] =>
      [...root.querySelectorAll('*')].flatMap((element) => [
        ...(element.matches('script, object, embed, base, meta[http-equiv=refresh i]') ? [element.localName] : []),
        ...[...element.attributes]
          .filter(({ name, value }) => /^(on|ping$|action$|formaction$)/.test(name) || /^\s*javascript:/i.test(value))
          .map(({ name }) => name),
        ...[element.shadowRoot, (element as HTMLTemplateElement).content]
          .filter((inner) => inner instanceof DocumentFragment)
          .flatMap(under),
      ]);
    return under(document);
  };
  return (await Promise.all(page.frames().map((frame) => frame.evaluate(search)))).flat();
}

/** A copy whose policy, and that of each of its frames, no longer counts. */
export function withoutPolicy(html: string): string {
  const inFrame = (inner: string) =>
    Buffer.from(withoutPolicy(Buffer.from(inner, 'base64').toString())).toString('base64');
  return html.replaceAll('Content-Security-Policy', 'none').replace(/(?<=data:text\/html;base64,)[\w+/=]+/g, inFrame);
}
