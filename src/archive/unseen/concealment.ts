import type { Concealment } from '../../model/archive/snapshot.ts';
import { FAINTEST } from '../check/visibility.ts';

/** In pixels. Text under this much blur, or smaller than this, cannot be read. */
const LEAST_BLUR = 2;
const SMALLEST_TEXT = 2;
/** An offset that is meant to put something out of sight, as in `left: -9999px`. A row of slides may be at `-2000px`. */
const FAR_OFF = /^-(999|[5-9]\d{3}|\d{5,}|[\d.]+e\+?\d+)(\.\d+)?px|^-\d{3,}r?em/;

/** Chromium gives no transform for an element without a box, so a probe repeats each in this property. */
export const WRITTEN_TRANSFORM = '--sp-transform';

const isNothing = (length: string): boolean => /^(0[a-z%]*|(0?\.\d+|1)px)$/.test(length);
const numbersIn = (value: string): number[] => value.match(/-?[\d.]+(e-?\d+)?/g)?.map(Number) ?? [];

/** For each property that can conceal: whether a value does, or helps to. It takes written and computed values. */
const CONCEALS = {
  display: (value) => value === 'none',
  'content-visibility': (value) => value === 'hidden',
  visibility: (value) => value === 'hidden' || value === 'collapse',
  opacity: (value) => parseFloat(value) < (value.endsWith('%') ? 100 : 1) * FAINTEST,
  filter: (value) => parseFloat(/blur\((.*)/.exec(value)?.[1] ?? '') >= LEAST_BLUR || value.includes('opacity(0)'),
  transform: (value) => /scale(x|y|3d)?\((0[,)]|[\d.]+, ?0\))|^matrix\((0, 0,|[^,]+, [^,]+, 0, 0,)/i.test(value),
  scale: (value) => value.split(' ').includes('0'),
  clip: (value) => value.startsWith('rect(') && !value.includes('auto') && Math.max(...numbersIn(value)) <= 1,
  'clip-path': (value) =>
    /^(inset\(([^r]* )?100%|inset\([5-9]\d%\)|circle\(0(px|%)?[ )]|polygon\([0px%, ]+\))/.test(value),
  height: isNothing,
  'max-height': isNothing,
  width: isNothing,
  'max-width': isNothing,
  overflow: (value) => /hidden|clip/.test(value),
  left: (value) => FAR_OFF.test(value),
  top: (value) => FAR_OFF.test(value),
  'text-indent': (value) => FAR_OFF.test(value) || parseFloat(value) <= -999,
  'font-size': (value) => isNothing(value) || (value.endsWith('px') && parseFloat(value) < SMALLEST_TEXT),
  color: (value) => value === 'transparent' || /^rgba\(.*, ?0(\.0[0-4]\d*)?\)$|\/ ?0\)$/.test(value),
  '-webkit-text-security': (value) => /disc|circle|square/.test(value),
} satisfies Record<string, (value: string) => boolean>;

/** Whether a declaration could keep something from showing. A custom property may end up in any of them. */
export function mayConceal(property: string, value: string): boolean {
  if (property.startsWith('--')) return /^(none|hidden|0|transparent|blur\(.*)$/.test(value);
  return Object.hasOwn(CONCEALS, property) && CONCEALS[property as keyof typeof CONCEALS](value);
}

/**
 * How a computed style conceals a box with all that is in it, wherever the box lies. This runs for every element of a
 * page, and each property is slow to read, so those that do nothing to an inline box are skipped.
 */
export function concealmentOfBox(style: CSSStyleDeclaration, display = style.display): Concealment | undefined {
  if (CONCEALS.display(display)) return 'undrawn';
  if (display === 'contents') return undefined;
  const isBlock = display !== 'inline';
  if (isBlock && CONCEALS['content-visibility'](style.contentVisibility)) return 'undrawn';
  if (CONCEALS.opacity(style.opacity)) return 'faded';
  const isShrunk =
    CONCEALS['clip-path'](style.clipPath) ||
    (isBlock && (isScaledAway(style) || (isOutOfFlow(style) && CONCEALS.clip(style.getPropertyValue('clip')))));
  if (isShrunk) return 'shrunk';
  const { filter } = style;
  if (filter === 'none' || !CONCEALS.filter(filter)) return undefined;
  return filter.includes('opacity(0)') ? 'faded' : 'blurred';
}

/** The same for a box's size and place, where they are so extreme that no layout is needed to tell. */
export function concealmentOfPlace(style: CSSStyleDeclaration): Concealment | undefined {
  if (isOutOfFlow(style) && (CONCEALS.left(style.left) || CONCEALS.top(style.top))) return 'off-page';
  if (style.overflow === 'visible' || /^(inline|contents|table.*)$/.test(style.display)) return undefined;
  // `width: 0; flex: 1` and `height: 0; padding-bottom: 56%` are common ways to size a box that shows.
  const isFlat = (size: string, most: string, least: string, ...paddings: string[]): boolean =>
    (isNothing(most) || (isNothing(size) && style.flexGrow === '0' && style.flexBasis === 'auto')) &&
    (least === 'auto' || isNothing(least)) &&
    paddings.every(isNothing);
  return isFlat(style.height, style.maxHeight, style.minHeight, style.paddingTop, style.paddingBottom) ||
    isFlat(style.width, style.maxWidth, style.minWidth, style.paddingLeft, style.paddingRight)
    ? 'flat'
    : undefined;
}

/** How a computed style conceals an element's own text. These are inherited, and an inner element may undo them. */
export function concealmentOfText(style: CSSStyleDeclaration): Concealment | undefined {
  if (isMasked(style)) return 'masked';
  if (CONCEALS['font-size'](style.fontSize) || CONCEALS['text-indent'](style.textIndent)) return 'inkless';
  const ink = style.webkitTextFillColor;
  if (!CONCEALS.color(ink))
    return ink === style.backgroundColor && style.backgroundImage === 'none' && !isOutlined(style)
      ? 'inkless'
      : undefined;
  if (parseFloat(style.webkitTextStrokeWidth) > 0) return undefined;
  if (style.textShadow === 'none') return 'inkless';
  // Clear letters with a soft shadow are the older way to blur.
  return parseFloat(style.textShadow.split(' ').at(-1) ?? '') >= 2 * LEAST_BLUR ? 'blurred' : undefined;
}

export function transformOf(style: CSSStyleDeclaration): string {
  return style.getPropertyValue(WRITTEN_TRANSFORM) || style.transform;
}

export function isScaledAway(style: CSSStyleDeclaration): boolean {
  return CONCEALS.transform(transformOf(style)) || CONCEALS.scale(style.scale);
}

export function isMasked(style: CSSStyleDeclaration): boolean {
  return CONCEALS['-webkit-text-security'](style.getPropertyValue('-webkit-text-security'));
}

export function isInvisible({ visibility }: CSSStyleDeclaration): boolean {
  return CONCEALS.visibility(visibility);
}

export function isOutOfFlow({ position }: CSSStyleDeclaration): boolean {
  return position === 'absolute' || position === 'fixed';
}

export function isOutlined(style: CSSStyleDeclaration): boolean {
  return style.textShadow !== 'none' || parseFloat(style.webkitTextStrokeWidth) > 0;
}

export function hasWords(node: Node): node is Text {
  return node instanceof Text && /\S/.test(node.data);
}
