/** Replays recorded pages, and finds the places in them where the benchmark of changes can plant something. */
import fs from 'node:fs';
import path from 'node:path';
import type { BrowserContext } from 'playwright';
import { type Handler, type Server, typeOf } from '../support/server.ts';

export interface Recording {
  name: string;
  url: string;
  folder: string;
  responses?: Record<string, { status?: number; headers?: Record<string, string>; file?: string }>;
  /** The folder that is served under each start of an address. */
  hosts?: Record<string, string>;
}

export function recordingsIn(folder: string): Recording[] {
  return fs
    .readdirSync(folder)
    .filter((name) => fs.existsSync(path.join(folder, name, 'page.json')))
    .map((name) => ({
      ...JSON.parse(fs.readFileSync(path.join(folder, name, 'page.json'), 'utf8')),
      name,
      folder: path.join(folder, name),
    }));
}

/** A host's folder `npm:name` or `deb:name` is looked for as `npm/name` or `deb/name` in `packages`. */
export function replay(server: Server, recordings: Recording[], packages: string) {
  const roots = recordings
    .flatMap(({ hosts = {}, folder }) =>
      Object.entries(hosts).map(([start, root]) => ({
        start,
        root: /^(npm|deb):/.test(root) ? path.join(packages, root.replace(':', '/')) : path.resolve(folder, root),
      })),
    )
    .sort((one, other) => other.start.length - one.start.length);
  const fromFolders: Handler = (request, response) => {
    const address = request.headers.host + decodeURIComponent(request.url.replace(/\?.*/, ''));
    const found = roots.find(({ start }) => `${address}/`.startsWith(`${start}/`));
    const file = found && path.join(found.root, address.slice(found.start.length));
    if (!file || !fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return response.writeHead(404).end();
    return response.writeHead(200, { 'content-type': typeOf(file) }).end(fs.readFileSync(file));
  };
  for (const { start } of roots) server.serveHost(start.split('/')[0], fromFolders);

  for (const { responses = {}, folder } of recordings) {
    for (const [url, { status = 200, headers = {}, file }] of Object.entries(responses)) {
      const named = Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));
      const answer: Handler = (_, response) =>
        response
          .writeHead(status, { 'content-type': typeOf(file ?? ''), ...named })
          .end(file && fs.readFileSync(path.resolve(folder, file)));
      server.serve({ [url]: answer });
    }
  }
}

/** A change to what the page itself has: its two forms, and the words by either of which a notice names it. */
export interface OwnChange {
  kind: string;
  forms: [before: string, after: string];
  signs: string[];
}

/** The page's markup with `{{own0}}`… in the places of its own changes, and `{{slot0}}`… after blocks that show. */
export async function templateOf(context: BrowserContext, url: string, slots: number, dice: number[], picture: string) {
  const page = await context.newPage();
  await (await context.newCDPSession(page)).send('Emulation.setScriptExecutionDisabled', { value: true });
  await page.goto(url);
  const template = await page.evaluate(cutTemplate, { slots, dice, picture });
  await page.close();
  return template;
}

/** Runs in the page. */
function cutTemplate({ slots, dice, picture }: { slots: number; dice: number[]; picture: string }) {
  const shows = (element: Element) => {
    const { width, height, left, right } = element.getBoundingClientRect();
    const isInView = width > 20 && height > 8 && left >= 0 && right <= innerWidth;
    return isInView && element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  };
  const choose = <Found extends HTMLElement>(selector: string, suits = (_: Found) => true) => {
    const found = [...document.querySelectorAll<Found>(selector)].filter(
      (one) => !one.closest('noscript') && shows(one) && suits(one),
    );
    return found[Math.floor(dice.pop() * found.length)];
  };
  const own: OwnChange[] = [];
  const isUntouched = (element: Element) => !element.outerHTML.includes('{{');

  function change(kind: string, element: HTMLElement | undefined, edit: (copy: HTMLElement, name: string) => void) {
    if (!element) return;
    const name = `Own${own.length}x`;
    if (element.localName === 'img') element.setAttribute('alt', name);
    const edited = element.cloneNode(true) as HTMLElement;
    edit(edited, name);
    const moved = kind === 'order' ? [...element.children].slice(0, 2) : [];
    const signs = moved.map((item: HTMLElement) => item.textContent.match(/[\p{L}\p{N}]{2,}/u)[0]);
    element.replaceWith(`{{own${own.length}}}`);
    own.push({ kind: `the page's own ${kind}`, forms: [element.outerHTML, edited.outerHTML], signs: [name, ...signs] });
  }

  const wordOf = (item?: Element) => item?.textContent.match(/[\p{L}\p{N}]{2,}/u)?.[0];
  const isRanking = ({ children: [first, second] }: HTMLElement) =>
    Boolean(wordOf(first) && wordOf(second)) && wordOf(first) !== wordOf(second) && shows(first) && shows(second);
  const hasWords = (element: HTMLElement) =>
    element.childElementCount === 0 && Boolean(wordOf(element)) && isUntouched(element);
  change(
    'order',
    choose('ul, ol', (list) => isRanking(list) && list.outerHTML.length < 20_000),
    (list) => list.prepend(list.children[1]),
  );
  change('word', choose('p, li, td, h2, h3, span, a', hasWords), (element, name) => {
    element.textContent = element.textContent.replace(wordOf(element), `${name} `);
  });
  change('link', choose('a[href]', hasWords), (link, name) => link.setAttribute('href', `/moved/${name}`));
  const isLoaded = (image: HTMLImageElement) => image.naturalWidth > 1;
  change('picture', choose('img:not(picture *, [srcset])', isLoaded), (image) => image.setAttribute('src', picture));

  const isInFlow = (block: HTMLElement) => {
    for (let outer = block.parentElement; outer !== document.body; outer = outer.parentElement)
      if (outer.matches('a, p, button') || (getComputedStyle(outer).overflow !== 'visible' && outer.offsetHeight < 400))
        return false;
    return true;
  };
  const blocks = Array.from({ length: slots }, () => choose('p, h2, h3, ul, table', isInFlow));
  for (const [slot, block] of blocks.entries()) {
    if (block) block.after(`{{slot${slot}}}`);
    else document.body.append(`{{slot${slot}}}`);
  }
  const shadowRoots = [...document.querySelectorAll('*')].flatMap(({ shadowRoot }) => shadowRoot ?? []);
  const root = document.documentElement;
  const start = (root.cloneNode() as Element).outerHTML.replace('</html>', '');
  return {
    html: (document.compatMode === 'CSS1Compat' ? '<!doctype html>' : '') + start + root.getHTML({ shadowRoots }),
    own,
  };
}
