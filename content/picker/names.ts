const GENERATED_PREFIX = /^(_|(css|sc|jsx|jss|svelte|astro|emotion|ember|ng|radix|headlessui|mui|yui)[-_\d])/;
const STATE_WORDS = [
  'active|selected|current|hover|focus|focused',
  'open|opened|closed|expanded|collapsed|visible|shown?|hidden',
  'loaded|loading|lazyloaded|scrolled|stuck',
  'odd|even|first|last|checked|disabled|hydrated|focusable|activatable|sortable|notranslate|noprint',
].join('|');
const STATE = new RegExp(`^(is|has)-|(^|[-_])(${STATE_WORDS})$`, 'i');
/** `Header_nav__a1B2c` and `navBar_Xe31`, whose ends change with each build of the site. */
const CSS_MODULES = [
  /^([a-zA-Z][a-zA-Z-]+_{1,2}[a-zA-Z][\da-zA-Z-]+_{2,3})(?![a-z]+$)[\w-]{5,8}$/,
  /^([a-z][a-zA-Z]+_)(?=.*[A-Z])(?![A-Z][a-z]{3}$)[\w-]{4}$/,
];
/** `div-gpt-ad-1720-0`. Only an advert's stem is taken: `post-` or `comment-` would be every one of those. */
const NUMBERED = /^([a-z][a-z_-]*[_-])[\d/]/i;
export const ADVERT = /(^|[^a-z])(ads?|advert\w*|sponsor\w*|dfp|gpt)([^a-z]|$)/i;

/** Whether an id or class looks chosen by a person, and so will be the same on the site's next page and next release. */
export function isLasting(name: string): boolean {
  if (GENERATED_PREFIX.test(name) || STATE.test(name) || !/^[\p{L}][\p{L}\d_-]+$/u.test(name)) return false;
  if (CSS_MODULES.some((pattern) => pattern.test(name))) return false;
  return name.split(/[-_]+/).every((part) => {
    const words = part.split(/(?<=[a-z\d])(?=[A-Z])/);
    return words.length > 1 ? words.every(isCamelWord) : /^\p{L}*\d{0,2}$/u.test(part) && isSayable(part);
  });
}

/** The part of a generated id or class that its author wrote, if there is one. */
export function lastingStem(name: string): string | undefined {
  if (isLasting(name)) return undefined;
  const numbered = NUMBERED.exec(name)?.[1];
  const written = CSS_MODULES.map((pattern) => pattern.exec(name)?.[1]).find(Boolean);
  return written ?? (numbered && ADVERT.test(numbered) ? numbered : undefined);
}

const isSayable = (word: string): boolean => !/[b-df-hj-np-tv-xz]{6}/i.test(word);

/** Random letters change case every two or three, and lack vowels. */
const isCamelWord = (word: string): boolean =>
  /^(ad|to|of|on|[a-z]{3,})\d?$/i.test(word) && /^.[a-z\d]+$/.test(word) && /[aeiouy]/i.test(word) && isSayable(word);

/** Classes that set one property, as in Tailwind, Bootstrap, Bulma and Tachyons. */
const UTILITY_PREFIXES = [
  '[mp][trblxyseavh]?|[wh]|min|max|size|basis|aspect|gap|space', // Spacing and size: `mt-4`, `w-full`.
  'd|display|flex|grid|col|cols|row|justify|items|self|align|place|order|offset|float|pull|z|inset|position|overflow',
  'text|font|fw|fs|leading|tracking|whitespace|break|line',
  'bg|border|rounded|shadow|opacity|ring|divide|fill|stroke|from|to|via|object',
  'cursor|pointer|select|transition|duration|ease|animate|translate|scale|rotate',
  'fa[srb]?|bi|mdi|u|sr|visually|no|not|with', // Icon fonts and helpers: `fa-home`, `sr-only`.
];
const UTILITY = new RegExp(`^(${UTILITY_PREFIXES.join('|')})(-|\\d|$)`);
/** The names that a library of components gives each of its buttons, slides or lists. */
const LIBRARY = /^(Mui[A-Z]|(ion|mat|mdc|ant|chakra|swiper|slick|owl|ui|uk|v|el|cm)-)/;
const POSITION = /(item|position|slide|index|row|col|column|block|section|link)[-_]?\d+$/i;
const GENERIC_WORDS = new Set(
  `container wrapper wrap inner outer holder content contents main body page root app site layout area region section box block
  blocks panel pane card tile cell item items element el component module widget entry node unit part group stack cluster
  flow flex grid row rows col column columns span div inline paper surface base default primary secondary common global
  left right top bottom center centered middle start end full half wide narrow width height fluid responsive auto clear
  clearfix relative absolute fixed sticky static grow shrink truncate spacer spacing padding margin gutter gutters divider
  small medium large big tiny huge mini sm md lg xl xs xxl dark light white black gray grey red green blue muted bold
  italic underline uppercase lowercase capitalize antialiased prose typography rounded outline outlined elevation fade lazy
  lazyload mobile desktop tablet only hide invisible styled style styles theme color custom variant size type view new
  align aligncenter alignleft alignright alignwide alignfull alignnone attachment
  text title heading subtitle paragraph link button btn icon img image images picture photo figure caption thumb thumbnail
  media embed iframe frame table list label quote blockquote code post article story description
  internal external txt btns wp elementor views field true false`.split(/\s+/),
);

/** Whether a lasting name says what a thing is, as `newsletter-box` does, and not just how it looks or is laid out. */
export function isMeaningful(name: string): boolean {
  const words = name.split(/[^\p{L}]+|(?<=\p{Ll})(?=\p{Lu})/u).map((word) => word.toLowerCase());
  const means = (word: string): boolean =>
    word === 'ad' || ((word.length > 2 || /\P{ASCII}/u.test(word)) && !GENERIC_WORDS.has(word));
  if (UTILITY.test(name) || LIBRARY.test(name) || (POSITION.test(name) && !ADVERT.test(name))) return false;
  return words.some(means);
}
