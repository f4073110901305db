import { drawnWithin } from '../drawn-parent.ts';
import { emphasis } from './emphasis.ts';
import { keptLineBreaks, lineOfItsOwn } from './lines.ts';
import { listMarkers } from './list-markers.ts';
import { paint } from './paint.ts';
import type { Meaning, StyleOf } from './style-of.ts';

/** In this order, since `emphasis` wraps the very text nodes that `keptLineBreaks` replaces. */
const OF_TEXT: Meaning[] = [emphasis, keptLineBreaks, lineOfItsOwn, listMarkers];
const NOT_TEXT = 'math, select, textarea, style, script, template, noscript';

/**
 * A reading copy, an EPUB and Markdown have none of the page's CSS. This writes what that CSS means, as opposed to how
 * it looks, into the markup.
 */
export function writeMeaning(body: Element, computedStyleOf: StyleOf): void {
  const styles = new Map<Element, CSSStyleDeclaration>();
  const styleOf: StyleOf = (element) => styles.getOrInsertComputed(element, computedStyleOf);
  const changes = drawnWithin(body).flatMap((element) => {
    if (element instanceof SVGElement) return paint(element, styleOf);
    return element.closest(NOT_TEXT) ? [] : OF_TEXT.flatMap((meaning) => meaning(element, styleOf));
  });
  for (const change of changes) change();
}
