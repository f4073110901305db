const TYPESET = '.katex, mjx-container, .MathJax, .MathJax_SVG, .MathJax_CHTML, .mwe-math-element';
const ON_ITS_OWN_LINE =
  '.katex-display, mjx-container[display=true], .MathJax_Display, .MathJax_SVG_Display, .MJXc-display, .mwe-math-element-block';

/** KaTeX, MathJax and MediaWiki draw a formula with the page's CSS and fonts, and keep its MathML beside it. */
export function revealFormulas(document: Document): void {
  for (const typeset of document.querySelectorAll(TYPESET)) {
    const source = typeset.getAttribute('data-mathml');
    const math = (source ? new DOMParser().parseFromString(source, 'text/html') : typeset).querySelector('math');
    if (!math) continue;
    if (typeset.closest(ON_ITS_OWN_LINE)) math.setAttribute('display', 'block');
    if (typeset.id) math.id = typeset.id;
    typeset.replaceWith(math);
  }
  for (const preview of document.querySelectorAll('.MathJax_Preview')) preview.remove();
}
