import { makeElement } from '../make-element.ts';

const TYPESET = '.katex, mjx-container, .MathJax, .MathJax_SVG, .MathJax_CHTML, .mwe-math-element';
const ON_ITS_OWN_LINE =
  '.katex-display, mjx-container[display=true], .MathJax_Display, .MathJax_SVG_Display, .MJXc-display, .mwe-math-element-block';
/** KaTeX stacks the parts of a fraction, or a pair of indices, from the bottom up. */
const LEVELS = ':scope > .vlist-t > .vlist-r > .vlist > span';

/** KaTeX, MathJax and MediaWiki draw a formula with the page's CSS and fonts, and mostly keep its MathML beside it. */
export function revealFormulas(root: Element): void {
  for (const typeset of root.querySelectorAll(TYPESET)) {
    const source = typeset.getAttribute('data-mathml');
    const math = (source ? new DOMParser().parseFromString(source, 'text/html') : typeset).querySelector('math');
    if (!math) {
      writeOnOneLine(typeset);
      continue;
    }
    if (typeset.closest(ON_ITS_OWN_LINE)) math.setAttribute('display', 'block');
    if (typeset.id) math.id = typeset.id;
    typeset.replaceWith(math);
  }
  for (const preview of root.querySelectorAll('.MathJax_Preview')) preview.remove();
}

/** Whether there is a formula whose signs only the page's CSS draws. */
export function hasBlankFormula(content: Element): boolean {
  return [...content.querySelectorAll(TYPESET)].some(
    (typeset) => typeset.textContent.trim() === '' && !typeset.querySelector('svg, img'),
  );
}

/** Without its CSS, KaTeX's half would read "21", and its x squared "x2". */
function writeOnOneLine(typeset: Element): void {
  for (const stack of typeset.querySelectorAll('.mfrac, .msupsub, .op-limits, .sqrt')) {
    const levels = [...stack.querySelectorAll(LEVELS)].filter(({ textContent }) => textContent.trim());
    const [lowest, highest] = [levels[0], levels.at(-1)];
    if (!lowest || !highest) continue;
    if (stack.matches('.sqrt')) stack.replaceChildren('√(', lowest, ')');
    else if (stack.matches('.mfrac')) stack.replaceChildren('(', highest, ')/(', lowest, ')');
    else {
      const operator = levels.filter(
        (level) => stack.matches('.op-limits') && level.querySelector(':scope > * > .mop'),
      );
      const indices = levels.filter((level) => !operator.includes(level));
      // Only a stack that reaches below the line has a second row.
      const hasSubscript = stack.querySelector(':scope > .vlist-t2') !== null;
      const tagOf = (index: Element): string => (hasSubscript && index === lowest ? 'sub' : 'sup');
      const wrapped = indices.map((index) => makeElement(typeset.ownerDocument, tagOf(index), {}, index));
      stack.replaceChildren(...operator, ...wrapped);
    }
  }
}
