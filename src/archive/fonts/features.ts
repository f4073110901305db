import { forEachDeclarationOf } from '../css/declarations-of.ts';
import type { Draft } from '../draft.ts';

/** The OpenType features behind CSS keywords, beyond those that are always on. */
const BY_KEYWORD: [keyword: RegExp, features: string][] = [
  [/-caps|unicase/, 'smcp c2sc pcap c2pc unic titl'],
  [/-nums|fractions|ordinal|slashed/, 'lnum onum pnum tnum afrc ordn zero'],
  [/-ligatures/, 'dlig hlig'],
  [/\b(sub|super)\b/, 'subs sups'],
  [/jis|simplified|traditional|-width|ruby/, 'jp78 jp83 jp90 jp04 smpl trad fwid pwid ruby'],
  [/historical|styl(istic|eset)\(|variant\(|swash\(|ornaments\(|annotation\(/, '*'],
];

/** The optional features that a draft's CSS may turn on. `*` stands for all. */
export function featuresNamedIn(draft: Draft): string[] {
  const features = new Set<string>();
  forEachDeclarationOf(draft, (declaration) => {
    if (!/^(font(-variant|-feature|\s*:)|--)/i.test(declaration)) return;
    const value = declaration.slice(declaration.indexOf(':'));
    for (const [, tag = ''] of value.matchAll(/["'](\w{4})["']/g)) features.add(tag);
    const isVariant = !declaration.startsWith('--') || /-(nums|caps|ligatures)/.test(value);
    for (const [keyword, tags] of isVariant ? BY_KEYWORD : [])
      if (keyword.test(value)) tags.split(' ').forEach((tag) => features.add(tag));
  });
  return [...features];
}
