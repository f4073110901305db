import fs from 'node:fs';
import pixelmatch from 'pixelmatch';
import { expect } from 'playwright/test';
import { PNG } from 'pngjs';
import { driversOf, test } from './support/both-browsers.ts';
import { APPEARANCE_KINDS } from './support/appearance-kinds.ts';
import { GREEN, tiles } from './support/tiles.ts';

// Each test runs in both browsers, and each browser's copy is compared with its own live page.

const WINDOW = { width: 1280, height: 1300 };
/** Pixels. Less than one letter of the test fonts. */
const MOST_DIFFERENT = 800;

async function screenshotsOf(page, driver, widths: number[]) {
  const shots: PNG[] = [];
  await page.bringToFront();
  for (const width of widths) {
    await driver.resize(page, { ...WINDOW, width });
    await page.evaluate(async () => {
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      await Promise.allSettled([document.fonts.ready, ...[...document.images].map((image) => image.decode())]);
    });
    shots.push(PNG.sync.read(Buffer.from(await page.screenshot())));
  }
  return shots;
}

const SELECTABLE = tiles(
  `<p>Outside</p><textarea id="area">One line\nand another</textarea><input id="box" value="Unpicked boxed words">
   <input id="secret" type="password" value="hunter2"><div id="host"><b>Slotted</b></div><p id="last">After that</p>`,
  '',
  `window.root = host.attachShadow({ mode: 'closed' });
   root.innerHTML = '<style>p { color: ${GREEN} }</style><slot></slot><p>Unpicked shadowed words</p><input value="Unpicked inner words">';
   const choose = (box, start, end) => { box.focus(); box.setSelectionRange(start, end); };
   const range = (...ends) => { (root.activeElement ?? document.activeElement).blur(); getSelection().setBaseAndExtent(...ends); };
   const words = root.querySelector('p').firstChild;`,
);

const SELECTIONS: [script: string, keeps: RegExp, drops?: RegExp][] = [
  ['choose(area, 4, 12)', />line\nand</, /One|another/],
  ['choose(box, 9, 14)', /value="?boxed[">]/],
  ['choose(secret, 0, 6)', /type="?password/],
  ['choose(root.querySelector("input"), 9, 14)', /value="?inner[">]/],
  ['range(words, 9, words, 17)', new RegExp(`${GREEN}.*>shadowed<`, 's'), /words|After/],
  ['range(words, 9, words, 23)', />shadowed words</, /After/],
];

for (const browser of ['Chromium', 'Firefox'] as const) {
  for (const [index, [name, kind]] of Object.entries(APPEARANCE_KINDS).entries()) {
    test(`${browser}: ${name}`, async ({ shared, firefox }) => {
      const driver = driversOf(shared, firefox)[browser];
      // Only a secure page may have a service worker, and these names count as secure.
      const [origin, far] = ['near', 'far'].map((host) => `http://${host}-${index}.localhost`);
      const placed = (text) => (typeof text === 'string' ? text.replaceAll('FAR/', `${far}/`) : text);
      for (const [path, answer] of Object.entries(kind.files))
        shared.server.serve({ [new URL(placed(path), origin).href]: placed(answer) });

      const live = await driver.open(`${origin}/`);
      // Firefox resolves a srcset anew when the window's size changes, so that comes before any change of route.
      await driver.resize(live, WINDOW);
      await live.evaluate('prepare()');
      const saved = await driver.save(live);
      const expected = (browser === 'Firefox' && kind.problemsInFirefox) || (kind.problems ?? []);
      const problems = saved.problems.map(({ subject, reason, weight }) => `${subject} ${reason} ${weight}`);
      expect(problems.toSorted()).toEqual(expected);
      for (const bytes of kind.untouched ?? []) expect(saved.html.includes(bytes.toString('base64'))).toBe(true);

      const widths = expected.some((problem) => problem.endsWith('lost'))
        ? []
        : [WINDOW.width, kind.alsoWidth].filter(Boolean);
      const liveShots = await screenshotsOf(live, driver, widths);
      await live.close();
      const copy = await driver.openCopy(saved.fileName);
      for (const [at, shot] of (await screenshotsOf(copy, driver, widths)).entries()) {
        for (const [label, picture] of Object.entries({ live: liveShots[at], copy: shot }))
          fs.writeFileSync(test.info().outputPath(`${label}.png`), PNG.sync.write(picture));
        expect(pixelmatch(liveShots[at].data, shot.data, undefined, shot.width, shot.height)).toBeLessThan(
          MOST_DIFFERENT,
        );
      }
      await copy.close();
    });
  }

  test(`${browser}: a selection in a text box or a shadow root`, async ({ shared, firefox }) => {
    const driver = driversOf(shared, firefox)[browser];
    shared.server.serve({ 'http://selections.test/': SELECTABLE });
    const live = await driver.open('http://selections.test/');
    for (const [script, keeps, drops = /After/] of SELECTIONS) {
      await live.evaluate(script);
      const { status, problems, html } = await driver.saveSelection(live);
      expect({ script, status, problems }).toEqual({ script, status: 'saved', problems: [] });
      expect(html).toMatch(keeps);
      expect(html).not.toMatch(drops);
      expect(html).not.toMatch(/Outside|Unpicked|Slotted|hunter/);
    }
    await live.close();
  });

  test(`${browser}: a control that only names a panel never hides it`, async ({ shared, firefox }) => {
    const driver = driversOf(shared, firefox)[browser];
    shared.server.serve({
      'http://controls.test/': tiles(
        `<button id="next" aria-controls="track">Next</button><div id="track">Slides</div>
         <button id="more" aria-controls="rest">More</button><div id="rest" hidden>The rest</div>`,
      ),
    });
    const live = await driver.open('http://controls.test/');
    const { fileName, problems } = await driver.save(live);
    const copy = await driver.openCopy(fileName);
    for (const button of ['#next', '#more']) await copy.click(button);
    expect(await copy.evaluate('document.body.innerText')).toMatch(/Slides.*The rest/s);
    expect(problems).toEqual([]);
    await Promise.all([live.close(), copy.close()]);
  });
}
