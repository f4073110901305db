import { xmlCharacters } from '../markup.ts';

const MATHML = 'http://www.w3.org/1998/Math/MathML';

const TOKENS = ['mi', 'mn', 'mo', 'ms', 'mtext'];
const GROUPS = ['mrow', 'msqrt', 'mstyle', 'mpadded', 'mphantom', 'menclose', 'mfenced'];
const ARITY = new Map([
  ...['mfrac', 'mroot', 'msub', 'msup', 'munder', 'mover'].map((name) => [name, 2] as const),
  ...['msubsup', 'munderover'].map((name) => [name, 3] as const),
  ['mspace', 0],
]);

/** The attributes that change what a formula says: where they are valid, and with what values. */
const ATTRIBUTES: [name: string, on: RegExp, value: RegExp][] = [
  ['display', /^math$/, /^(block|inline)$/],
  ['alttext', /^math$/, /./],
  ['mathvariant', /^m[ino]$|^mtext$/, /^(normal|bold|italic|bold-italic|double-struck|script|fraktur|monospace)$/],
  ['stretchy', /^mo$/, /^(true|false)$/],
  ['linethickness', /^mfrac$/, /^0(px|pt|em)?$/],
  ['width', /^mspace$/, /^\d*\.?\d+em$/],
  ['open', /^mfenced$/, /^/],
  ['close', /^mfenced$/, /^/],
];

/** A formula as presentation MathML that the EPUB schema accepts. */
export function validMath(math: Element, output: Document): Element {
  function rebuild(source: Element, name: string): Element {
    const element = output.createElementNS(MATHML, name);
    for (const [attribute, on, valid] of ATTRIBUTES) {
      const value = source.getAttribute(attribute);
      if (value !== null && on.test(name) && valid.test(value)) element.setAttribute(attribute, xmlCharacters(value));
    }
    if (TOKENS.includes(name)) element.append(xmlCharacters(source.textContent));
    else element.append(...partsOf(source).map((part) => rebuild(part, nameFor(part, name))));
    return element;
  }
  return rebuild(math, 'math');
}

function partsOf(element: Element): Element[] {
  return [...element.children].filter(({ localName }) => !localName.startsWith('annotation'));
}

function nameFor(element: Element, parent: string): string {
  const name = element.localName;
  if (parent === 'mtable') return 'mtr';
  if (parent === 'mtr') return 'mtd';
  const isValid = [...TOKENS, ...GROUPS, 'mtable'].includes(name) || ARITY.get(name) === partsOf(element).length;
  if (isValid) return name;
  return element.childElementCount > 0 ? 'mrow' : 'mtext';
}
