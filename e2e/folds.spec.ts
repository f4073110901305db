import type { Locator, Page } from 'playwright';
import { expect } from 'playwright/test';
import { saveFaithfully, test } from './support/faithful.ts';
import { GREEN, tiles } from './support/tiles.ts';

test('accordions, spoilers and menus open and close in the copy, and look unchanged until then', async ({
  shared: { server, extension },
}) => {
  server.serve({
    'http://accordion.test/': tiles(
      `<h2><button aria-expanded="false" aria-controls="first">First</button></h2><div id="first" hidden>First panel</div>
       <h2><button aria-expanded="true" aria-controls="second">Second</button></h2><div id="second">Second panel</div>
       <a class="collapsed" data-bs-toggle="collapse" href="#third">Third</a><div id="third" class="collapse">Third panel</div>
       <div class="row"><button class="spoiler" aria-expanded="false">Fourth</button><div class="squashed">Fourth panel</div></div><div id="host"></div>`,
      `.collapse:not(.show) { display: none } .squashed { max-height: 0; overflow: hidden } button + div, button:last-child { color: ${GREEN} }
       [aria-expanded=true] { background: rgb(1, 2, 3) } a:not(.collapsed) { color: rgb(4, 5, 6) } .row { position: relative } .spoiler::after { content: ""; position: absolute; right: 0; width: 90px; height: 90px; background: gold }`,
      `host.attachShadow({ mode: 'open' }).innerHTML = '<button aria-expanded="false" aria-controls="fifth">Fifth</button><p id="fifth" hidden>Fifth panel</p>'`,
    ),
  });
  const { copy } = await saveFaithfully(extension, { url: 'http://accordion.test/' });
  const click = async (name: string) => {
    const box = await copy.getByText(name, { exact: true }).boundingBox();
    await copy.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  };
  for (const name of ['First', 'Third', 'Fourth', 'Fifth']) {
    await expect(copy.getByText(`${name} panel`)).toBeHidden();
    await click(name);
    await expect(copy.getByText(`${name} panel`)).toBeVisible();
  }
  await expect(copy.getByText('First', { exact: true })).toHaveCSS('background-color', 'rgb(1, 2, 3)');
  await expect(copy.getByText('Third', { exact: true })).toHaveCSS('color', 'rgb(4, 5, 6)');
  await click('Second');
  await expect(copy.getByText('Second panel')).toBeHidden();
  await expect(copy.getByText('Second', { exact: true })).not.toHaveCSS('background-color', 'rgb(1, 2, 3)');
  await copy.getByRole('checkbox', { name: 'First' }).press('Space');
  await expect(copy.getByText('First panel')).toBeHidden();
});

test('tabs switch in the copy', async ({ shared: { server, extension } }) => {
  const tab = (name: string, selected: boolean) =>
    `<button role="tab" class="tab ${selected ? 'active' : ''}" aria-selected="${selected}" aria-controls="${name}">${name}</button>`;
  server.serve({
    'http://tabs.test/': tiles(
      `<div role="tablist">${tab('One', true)}${tab('Two', false)}${tab('Three', false)}</div>
       <div id="One" class="pane active">Pane 1</div><div id="Two" class="pane">Pane 2</div><div id="Three" class="pane">Pane 3</div>`,
      '.pane { display: none } .pane.active { display: flex } .tab.active { color: rgb(1, 2, 3) } [aria-selected="true"] { background: rgb(4, 5, 6) }',
    ),
  });
  const { copy } = await saveFaithfully(extension, { url: 'http://tabs.test/' });
  for (const [name, pane] of [
    ['Two', 'Pane 2'],
    ['Three', 'Pane 3'],
    ['One', 'Pane 1'],
  ]) {
    await copy.locator(`input[aria-label=${name}]`).click();
    await expect(copy.locator('.pane:visible')).toHaveText([pane]);
    await expect(copy.locator('.pane:visible')).toHaveCSS('display', 'flex');
    const looks = await copy
      .getByRole('tab')
      .evaluateAll((tabs) =>
        tabs
          .filter(
            (one) =>
              getComputedStyle(one).color === 'rgb(1, 2, 3)' &&
              getComputedStyle(one).backgroundColor === 'rgb(4, 5, 6)',
          )
          .map((one) => one.textContent),
      );
    expect(looks).toEqual([name]);
  }
});

/** Clicks as a reader does, on whatever lies uppermost there. */
async function clickOn(target: Locator) {
  await target.scrollIntoViewIfNeeded();
  const box = await target.boundingBox();
  await target.page().mouse.click(box.x + box.width / 2, box.y + box.height / 2);
}

/** Whether a text can be read: it is uppermost at its own middle, and not clear, blurred or blacked out. */
const isReadable = (copy: Page, text: string) =>
  copy.getByText(text, { exact: true }).evaluate((element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    const { filter, color, backgroundColor } = getComputedStyle(element);
    const isUppermost = document.elementsFromPoint(left + width / 2, top + height / 2).includes(element);
    return (
      isUppermost &&
      element.checkVisibility({ opacityProperty: true }) &&
      filter === 'none' &&
      color !== backgroundColor
    );
  });

const PROSE =
  'The ferry crew carried the tools across at low tide, while the rest of the valley carried on as before. ';
const PAGE_STYLE = 'body { font-size: 16px } .off { display: none } .link { cursor: pointer }';
const OPENERS: Record<string, [markup: string, css?: string]> = {
  'a link after an inline part': [
    '<p>It began <span class="off">Folded</span> <a class="opener" role="button">… keep reading</a>',
  ],
  'a link in another language': [
    '<p>Anfang <span class="opener link">Weiterlesen</span></p><div class="off">Folded</div>',
  ],
  'a button in an unknown language, after the rest of a text': [
    `<p>${PROSE}</p><div class="off"><p>Folded</p><p>${PROSE.repeat(3)}</div><button class="opener">Läs mer</button>`,
  ],
  'a heading that also holds a link': [
    '<h2 aria-expanded="false" aria-controls="part"><span class="opener">History</span> <a href="/edit">edit</a></h2><p id="part" hidden>Folded',
  ],
  'a table’s row': [
    '<table><tr data-bs-toggle="collapse" aria-controls="part"><td>Order<td class="opener">12<tr id="part" class="off"><td>Folded</table>',
  ],
  'a link with the page’s own address': [
    '<a class="opener" href="/#part" data-bs-toggle="collapse" aria-controls="part">Why</a><p id="part" hidden>Folded',
  ],
  '“Read more” between the rest and another part': [
    '<p>It began<span hidden>Folded</span></p><button class="opener">Read more</button><p hidden>Unrelated',
  ],
  'a button for a drawer that is also invisible': [
    '<button class="opener" aria-controls="side">Filters</button><nav id="side"><p>Folded</nav>',
    'nav { position: fixed; inset: 0 auto 0 0; width: 200px; transform: translateX(-100%); visibility: hidden }',
  ],
  'a question over a clear row of no height': [
    '<button class="opener">Can I cancel?</button><div class="rows"><div style="overflow: hidden">Folded</div></div>',
    '.rows { display: grid; grid-template-rows: 0fr; opacity: 0 }',
  ],
  'a tab that names no panel': [
    '<div><p role="tablist"><b role="tab" aria-selected="true">npm</b> <b role="tab" class="opener">Yarn</b></p><div><p role="tabpanel">First<p role="tabpanel" hidden>Folded</div></div>',
  ],
  'a handler that names it': [
    `<button class="opener" onclick="terms.showModal()">Terms</button><p>Text<p>Text</p><dialog id="terms">Folded</dialog>`,
  ],
  'a black bar that takes clicks': [
    '<p>It was <span class="opener link" style="color: #000; background: #000">Folded</span>',
  ],
  'a bare dot': [
    '<div><p>One<p hidden>Two<p hidden>Folded</div><div><button>•</button> <button>•</button> <button class="opener">•</button></div>',
  ],
  'a bare tab': [
    '<div><button>London</button><button id="opener">Paris</button><button>Tokyo</button></div><div>One</div><div hidden>Folded</div><div hidden>Three</div><div>Foot</div>',
  ],
  'the first of two marks': [
    '<p>Claim<sup class="opener link">1</sup> and more<sup class="link">2</sup>.</p><p hidden>Folded</p><p hidden>Second</p>',
  ],
  'a spoiler’s input': [
    '<div><b>Ending</b> <input class="opener" type="button" value="Show"></div><div><div style="display: none !important">Folded</div></div>',
  ],
  'a blurred spoiler': ['<p>It was <span class="spoiler opener">Folded</span>', '.spoiler { filter: blur(5px) }'],
  'a footnote’s mark': ['<p>A claim<sup class="opener">1</sup><span class="off">Folded</span> and more.'],
  'a mark for a hidden list': [
    '<p>A claim<sup><a class="opener" href="#n1">1</a></sup><hr><p>Text<hr><ol hidden><li id="n1">Folded</ol>',
  ],
  'a question': [
    '<h3 class="opener link">Is it free?</h3><div class="answer"><p>Folded</div>',
    '.answer { max-height: 0; overflow: hidden }',
  ],
  'a button under a cut box': [
    '<div class="cut"><p style="height: 50px">Start<p>Folded</div><button class="opener">Show more</button>',
    '.cut { max-height: 40px; overflow: hidden }',
  ],
  'a button under a list': [
    '<ul><li>One<li class="off">Two<li class="off">Folded</ul><button class="opener">See all</button>',
  ],
  'a row of no height': [
    '<button class="opener" aria-expanded="false">Part</button><div class="rows"><div style="overflow: hidden">Folded</div></div>',
    '.rows { display: grid; grid-template-rows: 0fr }',
  ],
  'a layered rule': [
    '<button class="opener" data-target="rest">Ingredients</button><hr><p>Text<p id="rest" hidden>Folded',
    '@layer base { [hidden] { display: none !important } }',
  ],
  'a drawer': [
    '<button class="opener" aria-expanded="false" aria-controls="side">Menu</button><nav id="side"><p>Folded</nav>',
    'nav { position: fixed; inset: 0 0 0 auto; width: 200px; transform: translateX(100%) }',
  ],
};

for (const [index, [name, [markup, css = '']]] of Object.entries(OPENERS).entries())
  test(`${name} opens its part`, async ({ shared: { server, extension } }) => {
    const url = `http://opener-${index}.test/`;
    server.serve({ [url]: tiles(markup, PAGE_STYLE + css) });
    const { copy, saved } = await saveFaithfully(extension, { url });
    expect([saved.problems, saved.summary.folded > 0, await isReadable(copy, 'Folded')]).toEqual([[], true, false]);
    expect(saved.html).not.toContain('Unrelated');
    await clickOn(copy.locator('.opener, #opener'));
    expect(await isReadable(copy, 'Folded')).toBe(true);
  });

test('the menu of a link to another page opens under the pointer', async ({ shared: { server, extension } }) => {
  server.serve({ 'http://menu.test/': tiles('<a href="/news" aria-expanded="false">News</a><p hidden>Folded') });
  const { copy } = await saveFaithfully(extension, { url: 'http://menu.test/' });
  await copy.getByRole('link').hover();
  await expect(copy.getByText('Folded')).toBeVisible();
  await expect(copy.getByRole('checkbox')).toHaveCount(0);
});

test('a dialog opens by its button and closes by its own', async ({ shared: { server, extension } }) => {
  server.serve({
    'http://modal.test/': tiles(
      `<button data-bs-toggle="modal" data-bs-target="#box">Project</button>
       <div id="box"><button data-bs-dismiss="modal">Done</button><p>Folded</p></div>`,
      '#box { display: none; position: fixed; inset: 0; z-index: 5; padding: 90px; background: #fff }',
    ),
  });
  const { copy } = await saveFaithfully(extension, { url: 'http://modal.test/' });
  await clickOn(copy.getByText('Project'));
  await expect(copy.getByText('Folded')).toBeVisible();
  await clickOn(copy.getByText('Done'));
  await expect(copy.getByText('Folded')).toBeHidden();
});

const SLIDES = ['One', 'Two', 'Three'];
const SHOWS: Record<string, string> = {
  'in a row':
    '.window { overflow: hidden } .track { display: flex; transform: translateX(-100%) } .slide { flex: 0 0 100% }',
  'hidden in turn': '.slide:not(.active) { display: none }',
  'faded in turn':
    '.track { position: relative; height: 99px } .slide { position: absolute; inset: 0 } .slide:not(.active) { opacity: 0 }',
};

for (const [index, [name, css]] of Object.entries(SHOWS).entries())
  for (const hasDots of [true, false])
    test(`slides ${name} turn by their arrows${hasDots ? ' and dots' : ''}`, async ({
      shared: { server, extension },
    }) => {
      const url = `http://slides-${index}-${hasDots}.test/`;
      const marked = (slide: string) => (slide === 'Two' ? 'active' : '');
      server.serve({
        [url]: tiles(
          `<div class="window"><div class="track">${SLIDES.map((slide) => `<div class="slide ${marked(slide)}">${slide}</div>`).join('')}</div></div>
           <a href="#" class="prev">Back</a> <button aria-label="Next slide">→</button>
           <ol class="dots">${hasDots ? SLIDES.map((slide) => `<li class="${marked(slide)}"></li>`).join('') : ''}</ol>`,
          `.window { width: 30% } li { width: 20px; height: 20px } li.active { background: ${GREEN} } ${css}`,
        ),
      });
      const { copy, saved } = await saveFaithfully(extension, { url });
      const shown = async () => {
        const readable = await Promise.all(SLIDES.map((slide) => isReadable(copy, slide)));
        return SLIDES.filter((_, at) => readable[at]);
      };
      expect([saved.summary.folded, await shown()]).toEqual([2, ['Two']]);
      await copy.setViewportSize({ width: 700, height: 800 });
      for (const [arrow, slide] of [
        ['→', 'Three'],
        ['→', 'One'],
        ['Back', 'Three'],
        ['Back', 'Two'],
      ]) {
        await clickOn(copy.getByText(arrow));
        expect(await shown()).toEqual([slide]);
      }
      if (!hasDots) {
        // A copy of the copy, as an import makes.
        server.serve({ [`${url}again`]: saved.html });
        const again = (await saveFaithfully(extension, { url: `${url}again` })).copy;
        await clickOn(again.getByText('→'));
        return expect(await isReadable(again, 'Three')).toBe(true);
      }
      await clickOn(copy.locator('li').first());
      expect(await shown()).toEqual(['One']);
      await expect(copy.locator('li').first()).toHaveCSS('background-color', 'rgb(11, 107, 58)');
    });

test('dots that are marked up as tabs move their row, and a disabled arrow comes to work', async ({ shared }) => {
  const tabs = SLIDES.map(
    (slide, at) => `<li><button role="tab" aria-controls="${slide}" aria-selected="${at === 0}">•</button>`,
  );
  shared.server.serve({
    'http://tab-dots.test/': tiles(
      `<section><button disabled>‹</button><button>›</button><div class="window">${SLIDES.map((slide) => `<p id="${slide}">${slide}</p>`).join('')}</div><ul role="tablist">${tabs.join('')}</ul></section>`,
      '.window { display: flex; width: 300px; overflow: hidden } p { flex: 0 0 100% } button { color: #000; background: #eee; border: 0 } :disabled { opacity: .3 }',
    ),
  });
  const { copy } = await saveFaithfully(shared.extension, { url: 'http://tab-dots.test/' });
  await clickOn(copy.getByRole('tab').last());
  expect(await isReadable(copy, 'Three')).toBe(true);
  await clickOn(copy.getByText('‹'));
  expect(await isReadable(copy, 'Two')).toBe(true);
});

test('a pane that only a script scrolled, and a line that is cut short, scroll under the pointer', async ({
  shared,
}) => {
  shared.server.serve({
    'http://pane.test/': tiles(
      '<div class="pane"><p style="height: 900px">Top<p>Bottom</div><p class="line">A line that is cut short',
      '.pane { height: 500px; overflow: hidden } .line { width: 90px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis }',
    ),
  });
  const { copy } = await saveFaithfully(shared.extension, { url: 'http://pane.test/', keeps: ['Bottom'] });
  for (const box of [copy.locator('.pane'), copy.locator('.line')]) {
    await expect(box).toHaveCSS('overflow', 'hidden');
    await box.hover();
    await expect(box).toHaveCSS('overflow', 'auto');
  }
});

test('the result says how many folded parts the copy has', async ({ shared: { server, extension } }) => {
  server.serve({
    'http://counted.test/': tiles(
      '<details><summary>One</summary>Text</details><p>Two <span hidden>text</span> <button>More</button><p hidden>None',
    ),
  });
  const page = await extension.open('http://counted.test/');
  await extension.save(page);
  const popup = await extension.popup(page);
  await popup.shows('2 folded parts');
  await popup.close();
});
