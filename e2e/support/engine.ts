// What the fuzz test runs in a page of each browser.
import { cleanSvg } from '../../src/archive/images/clean-svg.ts';
import { sampleArchive } from '../../src/testing/sample-archive.ts';
import { writeHtml } from '../../src/export/html.ts';
import type { HostilePage } from './hostile-pages.ts';

/** A page's copy, and its drawing as an export would hold it. */
export async function copyOf({ page, markup, drawing, css, mode }: HostilePage) {
  const url = 'http://copies.test/';
  const tree = new Blob([JSON.stringify(page)]);
  const snapshot = { url, baseUrl: url, encoding: 'UTF-8', mode, tree, pictures: [], frames: new Map(), problems: [] };
  const files = { '/leak.svg': drawing, '/leak.css': css, '/leak.html': markup };
  const archive = await sampleArchive(typeof page === 'string' ? page : snapshot, files);
  return { html: await (await writeHtml(archive)).text(), svg: await (await cleanSvg(new Blob([drawing])))?.text() };
}

/** Shows documents side by side, and lists whatever in them would run on a click or another event. */
export async function show(addresses: string[]) {
  const frames = addresses.map((src) =>
    Object.assign(document.createElement('iframe'), { src, style: 'position:fixed' }),
  );
  document.body.replaceChildren(...frames);
  await Promise.all(frames.map((frame) => new Promise((resolve) => (frame.onload = resolve))));
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  return frames.flatMap((frame) => activeIn(frame.contentDocument).map((name) => `${frame.src} holds ${name}`));
}

function activeIn(root: ParentNode | null): string[] {
  const runs = ({ localName, value }: Attr) =>
    /^(on|ping$|action$|formaction$)/.test(localName) ||
    (/^(href|src|to|from|by|values)$/.test(localName) && /(^|;)javascript:/.test(value.replace(/\s/g, '')));
  return [...(root?.querySelectorAll('*') ?? [])].flatMap((element) => [
    ...(element.matches('script, object, embed, base, meta[http-equiv=refresh i]') ? [element.localName] : []),
    ...[...element.attributes].filter(runs).map(({ name }) => name),
    ...activeIn(element.shadowRoot ?? (element as HTMLIFrameElement).contentDocument),
  ]);
}
