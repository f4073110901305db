import { MathMLToLaTeX } from 'mathml-to-latex';
import { collapseSpace } from '../../extract/text.ts';
import { orNothing } from '../../model/or-nothing.ts';

/** A formula as one line of TeX: the writer's own, where the MathML carries it. */
export function texOf(math: Element): string {
  const written = math.querySelector('annotation[encoding="application/x-tex"]')?.textContent;
  const tex = written?.replace(/(?<!\\)%.*/g, '') ?? converted(math);
  // TeX ignores these spaces. They keep a parser that knows no formulas from finding a tag, a link or an image.
  return collapseSpace(tex.replace(/<(?=\S)|\](?=[([])/g, '$& '));
}

/** The converter throws on MathML that browsers still show, such as a power without its exponent. */
function converted(math: Element): string {
  return orNothing(() => MathMLToLaTeX.convert(new XMLSerializer().serializeToString(math))) ?? math.textContent;
}

/** The same formula with the names of its bars. */
export function withoutBars(tex: string): string {
  return tex.replace(/\\\\|\\?\|/g, (sign) => ({ '|': '\\vert ', '\\|': '\\Vert ' })[sign] ?? sign);
}
