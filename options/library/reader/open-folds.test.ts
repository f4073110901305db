import { afterEach, expect, test } from 'vitest';
import { needlesOf, parseQuery } from '../../../src/store/search/query.ts';
import { sampleArchive } from '../../../src/testing/sample-archive.ts';
import { findInCopy } from './find-in-copy.ts';
import { openFolds } from './open-folds.ts';

afterEach(() => document.querySelector('iframe')?.remove());

async function shown(html: string) {
  const frame = Object.assign(document.createElement('iframe'), { srcdoc: html, width: 400, height: 400 });
  frame.sandbox.add('allow-same-origin');
  await new Promise((resolve) => document.body.appendChild(frame).addEventListener('load', resolve));
  return frame.contentDocument;
}
const copyOf = async (markup: string) => shown((await sampleArchive(markup)).html);
const herons = (copy: Document) => findInCopy(copy, needlesOf(parseQuery('heron')));

/** Whether the pointer would meet the match's own text. */
function isSeen(range: Range) {
  const { x, y, width, height } = range.getBoundingClientRect();
  const root = range.startContainer.getRootNode() as Document;
  const holder = range.startContainer.parentElement;
  const frame = holder.ownerDocument.defaultView.frameElement;
  const isMet = root.elementFromPoint(x + width / 2, y + height / 2) === holder;
  const isDrawn = getComputedStyle(holder).opacity === '1' && frame.checkVisibility();
  return width > 0 && isMet && isDrawn;
}

const opener = (id: string) => `<button aria-expanded=false aria-controls=${id}>Open ${id}</button>`;
const tab = (id: string, isOn = false) => `<button role=tab aria-selected=${isOn} aria-controls=${id}>${id}</button>`;

test.each([
  ['text right in a details', '<details><summary>Birds</summary>A heron</details>'],
  ['nested details', '<details name=a open>Owl</details><details name=a><details><p>A heron</details></details>'],
  [
    'a slide',
    `<style>.slide:not(.active) { display: none }</style>
     <div class=carousel><div><div class="slide active">Owl</div><div class=slide>Wren</div><div class=slide>A heron</div></div>
     <button class=prev aria-label=Previous>‹</button><button class=next aria-label=Next>›</button></div>`,
  ],
  ['an accordion', `${opener('a')}<div id=a hidden>A heron</div>`],
  [
    'a squashed panel in another',
    `<style>div { max-height: 0; overflow: hidden; transition: all 9s }</style>
     ${opener('a')}<div id=a>${opener('b')}<div id=b><p>A heron</div></div>`,
  ],
  [
    'a tab',
    `<div role=tablist>${tab('a', true)}${tab('b')}${tab('c')}</div>
     <div id=a>Owl</div><div id=b hidden>Wren</div><div id=c hidden><details>A heron</details></div>`,
  ],
  [
    "the page's own check box",
    '<style>:not(:checked) + div { display: none }</style><label for=a>More</label><input id=a type=checkbox><div>A heron</div>',
  ],
])('a match in %s is opened, and stays open', async (_, markup) => {
  const [range] = herons(await copyOf(markup));
  expect(isSeen(range)).toBe(false);
  openFolds(range)();
  expect(isSeen(range)).toBe(true);
});

test.each([
  ['a popover', '<button popovertarget=a>More</button><div id=a popover>A heron</div>'],
  [
    'a menu for the pointer',
    '<style>li:not(:hover) p { display: none }</style><input type=checkbox><li>Birds<p>A heron',
  ],
  ['a faded part', '<style>li:not(:hover) p { visibility: hidden; opacity: 0 }</style><li>Birds<p>A heron'],
])('a match in %s is shown for as long as it is the chosen one', async (_, markup) => {
  const copy = await copyOf(markup);
  const [range] = herons(copy);
  const close = openFolds(range);
  expect([isSeen(range), copy.querySelector(':checked')]).toEqual([true, null]);
  close();
  expect(isSeen(range)).toBe(false);
});

test.each([
  '<div hidden=until-found><p>A heron</div>',
  '<details><iframe srcdoc="<details>A heron</details>"></iframe></details>',
  '<div><template shadowrootmode=open><details><slot></slot></details></template><p>A heron</div>',
  '<details><div><template shadowrootmode=open><p>A heron</template></div></details>',
])("the browser's own folds are opened, also around a frame or a shadow root: %s", async (markup) => {
  const [range] = herons(await shown(markup));
  openFolds(range);
  expect(isSeen(range)).toBe(true);
});

test('a match in a summary opens nothing, and text for another size of window is not found twice', async () => {
  const copy = await shown('<details><summary>A heron</summary>Tall</details><p style="display: none">A heron');
  const ranges = herons(copy);
  openFolds(ranges[0]);
  expect([ranges.length, copy.querySelector('details').open]).toEqual([1, false]);
});
