import { addSheet } from '../css/sheet-owners.ts';
import { string } from '../css/tokens.ts';
import type { Pass } from '../pass.ts';

/** Writes as rules what scripts gave the page's styles by other means: font faces and registered properties. */
export const addScriptedFaces: Pass = (draft, { report }) => {
  const { live } = draft.snapshot;
  const rules = (live?.registeredProperties ?? []).map(
    ({ name, initial, inherits }) =>
      `@property ${CSS.escape(name)}{syntax:"*";inherits:${inherits};initial-value:${initial}}`,
  );
  for (const { scripted, family, weight, style, stretch, unicodeRange, descriptors = [] } of live?.fonts.faces ?? []) {
    if (scripted?.url) {
      const choice = `font-weight:${weight};font-style:${style};font-stretch:${stretch};unicode-range:${unicodeRange}`;
      rules.push(
        `@font-face{font-family:${string.encode(family)};src:url(${string.encode(scripted.url)});${choice};${descriptors.join(';')}}`,
      );
    } else if (scripted && live?.fonts.uses.some(({ families }) => families.includes(family))) {
      report({ subject: 'font', reason: 'unreadable', weight: 'lost' });
    }
  }
  if (rules.length > 0) addSheet(draft, draft.document, rules.join(''));
};
