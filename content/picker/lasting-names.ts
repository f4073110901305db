const GENERATED_PREFIX = /^(_|(css|sc|jsx|jss|svelte|astro|emotion|ember|ng|radix|headlessui|mui|yui)[-_\d])/;
const STATE_WORDS = [
  'active|selected|current|hover|focus|focused',
  'open|opened|closed|expanded|collapsed|visible|shown?|hidden',
  'loaded|loading|lazyloaded|scrolled|stuck',
  'odd|even|first|last',
].join('|');
const STATE = new RegExp(`^(is|has)-|(^|[-_])(${STATE_WORDS})$`, 'i');
/** `Header_nav__a1B2c`, whose end changes with each build of the site. */
const CSS_MODULE = /^([a-z][a-z-]+_{1,2}[a-z][a-z-]+_{2,3})[\w-]{5,8}$/i;

/** Whether an id or class looks chosen by a person, and so will be the same on the site's next page and next release. */
export function isLasting(name: string): boolean {
  if (GENERATED_PREFIX.test(name) || STATE.test(name) || !/^[\p{L}][\p{L}\d_-]+$/u.test(name)) return false;
  return name.split(/[-_]+/).every((part) => {
    const words = part.split(/(?<=[a-z\d])(?=[A-Z])/);
    return words.length > 1 ? words.every(isCamelWord) : /^\p{L}*\d{0,2}$/u.test(part) && isSayable(part);
  });
}

/** The part of a generated class name that its author wrote, if there is one. */
export function lastingStem(name: string): string | undefined {
  return isLasting(name) ? undefined : CSS_MODULE.exec(name)?.[1];
}

const isSayable = (word: string): boolean => !/[b-df-hj-np-tv-xz]{6}/i.test(word);

/** Random letters change case every two or three, and lack vowels. */
const isCamelWord = (word: string): boolean =>
  /^(ad|to|of|on|[a-z]{3,})\d?$/i.test(word) && /^.[a-z\d]+$/.test(word) && /[aeiouy]/i.test(word) && isSayable(word);
