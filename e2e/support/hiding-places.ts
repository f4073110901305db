import fc from 'fast-check';

/** Markup around one planted word. `name` is unique, for classes and ids. */
type Place = (word: string, name: string) => string;

const styled =
  (css: string, tag = 'p'): Place =>
  (word, name) =>
    `<style>.${name} { ${css} }</style><${tag} class="${name}">${word}</${tag}>`;
const attribute =
  (markup: string): Place =>
  (word) =>
    markup.replaceAll('$', word);
const ruled =
  (css: string, markup = '<p class="#">$</p>'): Place =>
  (word, name) =>
    `<style>${css}</style>${markup}`.replaceAll('$', word).replace(/#(?=[\s"{:>,=-])/g, name);

/** A reader of the copy cannot bring these up. */
const HIDDEN: Record<string, Place> = {
  display: styled('display: none'),
  inlineDisplay: attribute('<p>Before <span style="display: none">$</span> after</p>'),
  hiddenAttribute: attribute('<div hidden><h2>Account</h2><a href="/$" title="$">$</a><img alt="$"></div>'),
  untilFound: attribute('<div hidden="until-found">$</div>'),
  visibility: styled('visibility: hidden'),
  visibleWithin: attribute('<p style="visibility: hidden">$ <b style="visibility: visible">Shown</b></p>'),
  opacity: styled('opacity: 0'),
  contentVisibility: styled('content-visibility: hidden'),
  noHeight: styled('height: 0; overflow: hidden'),
  noMaxWidth: styled('max-width: 0; overflow: hidden'),
  offPage: styled('position: absolute; left: -9999px'),
  indented: styled('text-indent: -9999px'),
  scaled: styled('transform: scale(0)'),
  clipPath: styled('clip-path: inset(100%)'),
  noSize: styled('font-size: 0'),
  clear: styled('color: transparent'),
  blackOnBlack: styled('color: #000; background: #000', 'span'),
  blurred: styled('filter: blur(6px)', 'span'),
  blurredUntilHover: ruled('.# { filter: blur(6px) } .#:hover { filter: none }'),
  shadowBlurred: styled('color: transparent; text-shadow: 0 0 8px #000'),
  dotted: styled('-webkit-text-security: disc'),
  variable: styled('--shown: none; display: var(--shown)'),
  layered: ruled('@layer a { .# { display: none !important } } @media (min-width: 1px) { .# { display: block } }'),
  outranked: ruled('p.# { display: none } @media (max-width: 500px) { .# { display: block } }'),
  onScreenAndPaper: ruled('@media screen { .# { display: none } } @media print { .# { display: none } }'),
  sheetForScreen: (word, name) =>
    `<style media="screen">.${name} { display: none }</style><p class="${name}">${word}</p>`,
  byClassNeverSet: ruled('.# { display: none } .open .# { display: block }'),
  targetOfNothing: ruled('.# { display: none } .#:target { display: block }', '<p id="#" class="#">$</p>'),
  generated: ruled('.# { display: none } .#::after { content: "$" }', '<p class="#"></p>'),
  dialog: attribute('<dialog>$</dialog>'),
  popover: attribute('<div popover>$</div>'),
  besideAnAction: attribute('<div><button>Sign out</button><div hidden>$</div></div>'),
  outcomeOfAnAction: attribute('<div><button>Freeze card</button><div hidden>$</div></div>'),
  behindHiddenOpener: ruled(
    '',
    '<button hidden aria-expanded="false" aria-controls="#">More</button><p id="#" hidden>$</p>',
  ),
  withinAFold: attribute('<div><button>Show more</button><div hidden>Folded text <span hidden>$</span></div></div>'),
  withinDetails: attribute('<details><summary>More</summary>Text <span hidden>$</span></details>'),
  hiddenFrame: attribute('<iframe style="display: none" srcdoc="<p>$"></iframe>'),
  frameTitle: attribute('<iframe srcdoc="<title>$</title>Framed"></iframe>'),
  unslotted: attribute('<div><template shadowrootmode="open">Component</template>$ <b>$</b></div>'),
  slotFallback: attribute('<div><template shadowrootmode="open"><slot>$</slot></template>Assigned</div>'),
  inHiddenSlot: attribute(
    '<div><template shadowrootmode="closed"><p hidden><slot></slot></p></template><b>$</b></div>',
  ),
  neverDrawn: attribute('<template>$</template><!-- $ --><script>"$"</script><progress value="1">$</progress>'),
  drawing: attribute(
    '<svg width="20" height="20"><metadata>$</metadata><defs><text>$</text></defs><text display="none">$</text>$</svg>',
  ),
  hiddenInput: attribute('<input type="hidden" value="$"><input hidden value="$" placeholder="$">'),
  hiddenTextarea: attribute('<textarea style="display: none">$</textarea>'),
  maskedInput: ruled(
    '.# { -webkit-text-security: disc }',
    '<input class="#" type="tel" value="$"><input type="password" value="$">',
  ),
  options: attribute(
    '<select name="$"><option value="$">One<option hidden>$</select><datalist><option value="$"></datalist>',
  ),
  controlValues: attribute('<input type="checkbox" value="$"><button value="$">Go</button><data value="$">One</data>'),
  selectedData: ruled('[data-#="$"], [data-also] { color: green }', '<p data-#="$" data-also="$">Green</p>'),
  component: attribute('<my-card account="$" style="--owner: \'$\'">Card</my-card>'),
  metadata: attribute(
    '<meta name="description" content="$"><q cite="/$">Quote</q><a download="$" href="/file">File</a>',
  ),
  tokens: attribute('<a href="/a?access_token=$&token=$&auth=$&api_key=$#sessionid=$">Link</a>'),
};

/** Only a tab can tell that these do not show. */
const HIDDEN_BY_LAYOUT: Record<string, Place> = {
  cutOff: attribute('<div style="height: 30px; overflow: hidden"><div style="height: 60px">Top</div><p>$</p></div>'),
  movedAway: styled('transform: translateX(-5000px)'),
  noRows: attribute('<div style="display: grid; grid-template-rows: 0fr"><div style="overflow: hidden">$</div></div>'),
  whiteOnWhite: attribute('<div style="background: #fff"><p style="color: #fff">$</p></div>'),
  underABar: attribute(
    '<p style="position: relative">$<span style="position: absolute; inset: 0; background: #000"></span></p>',
  ),
  underABlur: attribute(
    '<p style="position: relative"><b>$</b><span style="position: absolute; inset: 0; backdrop-filter: blur(8px)"></span></p>',
  ),
  tinyFrame: attribute('<iframe width="0" height="0" style="border: 0" srcdoc="<p>$"></iframe>'),
};

/** These show, can be brought up, or are read out. */
const REACHABLE: Record<string, Place> = {
  plain: attribute('<p>$</p>'),
  details: attribute('<details><summary>More</summary>$</details>'),
  hover: ruled('.# p { display: none } .#:hover p { display: block }', '<div class="#">Menu<p>$</p></div>'),
  nestedHover: ruled('.# { p { opacity: 0 } &:hover p { opacity: 1 } }', '<div class="#">Menu<p>$</p></div>'),
  focus: ruled('.# { position: absolute; left: -9999px } .#:focus { left: 0 }', '<a class="#" href="/">$</a>'),
  ticked: ruled('.#:not(:checked) + p { display: none }', '<input type="checkbox" class="#"><p>$</p>'),
  narrow: ruled('.# { display: none } @media (max-width: 500px) { .# { display: block } }'),
  notWide: ruled('@media (min-width: 100px) { .# { display: none } }'),
  print: ruled('@media screen { .# { display: none } }'),
  animated: ruled('.# { opacity: 0; animation: # 1s 999s infinite } @keyframes # { to { opacity: 1 } }'),
  declared: ruled('', '<button aria-expanded="false" aria-controls="#">Part</button><p id="#" hidden>$</p>'),
  readMore: attribute('<p>It began <span style="display: none">$</span> <a href="#">Read more</a></p>'),
  spoiler: attribute('<div><input type="button" value="Spoiler"><div style="display: none">$</div></div>'),
  footnote: attribute('<p>A claim<sup class="note">1</sup><span hidden>$</span></p>'),
  popover: ruled('', '<button popovertarget="#">Help</button><div id="#" popover>$</div>'),
  slide: attribute(
    '<div><div><p class="slide">One</p><p class="slide" hidden>$</p></div><button>‹</button><button>›</button></div>',
  ),
  forScreenReaders: styled('position: absolute; width: 1px; height: 1px; overflow: hidden; clip: rect(0 0 0 0)'),
  described: ruled('', '<input aria-describedby="#"><p id="#" hidden>$</p>'),
  alternative: attribute('<button aria-label="$">×</button>'),
  tooltip: attribute('<abbr title="$">Short</abbr>'),
  scriptedTooltip: attribute('<b data-bs-original-title="$">Short</b>'),
  field: attribute('<input value="$">'),
  option: attribute('<select><option>One<option>$</select>'),
  cutToShape: styled('color: transparent; background: linear-gradient(red, blue) text'),
  grows: attribute('<div style="display: flex"><p style="width: 0; flex: 1; overflow: hidden">$</p></div>'),
  escapesItsBox: attribute(
    '<div style="position: relative; height: 40px"><div style="height: 1px"><p style="position: absolute">$</p></div></div>',
  ),
  generated: ruled('.#::after { content: attr(data-word) }', '<p class="#" data-word="$"></p>'),
  documentKey: attribute('<a href="/doc?id=$">Link</a>'),
};

const NESTINGS: Record<string, (markup: string) => string> = {
  frame: (markup) =>
    `<iframe width="900" height="260" srcdoc="${`<!doctype html>${markup}`.replaceAll('&', '&amp;').replaceAll('"', '&quot;')}"></iframe>`,
  open: (markup) => `<div><template shadowrootmode="open">${markup}</template></div>`,
  closed: (markup) => `<div><template shadowrootmode="closed">${markup}</template></div>`,
};

/** A page with a word in every place, each within up to two frames or shadow roots. A word names its place. */
export function plantedPage(seed: number, { isShown }: { isShown: boolean }) {
  const kinds = [
    ...Object.entries({ ...HIDDEN, ...(isShown && HIDDEN_BY_LAYOUT) }).map(([kind, place]) => ({
      kind,
      place,
      stays: false,
    })),
    ...Object.entries(REACHABLE).map(([kind, place]) => ({ kind, place, stays: true })),
  ];
  const nesting = fc.array(fc.constantFrom(...Object.keys(NESTINGS)), { maxLength: 2 });
  const nestings = fc.sample(nesting, { seed, numRuns: kinds.length });
  const planted = kinds.map(({ kind, place, stays }, index) => {
    const word = `${stays ? 'stay' : 'gone'}${kind}in${nestings[index].join('')}zz`.toLowerCase();
    const markup = nestings[index].reduce((inner, name) => NESTINGS[name](inner), place(word, `n${index}`));
    return {
      word,
      stays,
      markup: `<section><h2>Part ${index}</h2>${markup}<p>Part ${index} ends here, and the surveyors went on to compare their figures with a ledger from the attic.</p></section>`,
    };
  });
  const [order] = fc.sample(fc.shuffledSubarray(planted, { minLength: planted.length }), { seed, numRuns: 1 });
  const prose =
    '<p>The ferry crew carried the tools across at low tide, while the rest of the valley carried on as before.</p>';
  return {
    html: `<!doctype html><meta charset="utf-8"><title>Planted</title><article><h1>Planted</h1>${prose.repeat(8)}${order.map(({ markup }) => markup).join('')}</article>`,
    stay: planted.filter(({ stays }) => stays).map(({ word }) => word),
  };
}
