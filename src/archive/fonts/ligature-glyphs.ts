import { Blob, Buffer, Face, Font, shape, Variation } from 'harfbuzzjs';

/**
 * An icon font draws each name as one glyph, and a few letters can spell thousands of names. These are the glyphs of
 * just the given words. Nothing for a font that does not work that way.
 */
export function ligatureGlyphs(sfnt: Uint8Array, words: string[]): number[] | undefined {
  const font = new Font(new Face(new Blob(sfnt)));
  const glyphsOf = (word: string): number[] => {
    const buffer = new Buffer();
    buffer.addText(word);
    buffer.guessSegmentProperties();
    shape(font, buffer);
    return buffer.getGlyphInfos().map(({ codepoint }) => codepoint);
  };
  if (!words.some((word) => /^[a-z_]{4,}$/.test(word) && glyphsOf(word).length === 1)) return undefined;
  // A variable icon font swaps in other glyphs for its filled style.
  return [0, 1].flatMap((fill) => {
    font.setVariations([new Variation('FILL', fill)]);
    return words.flatMap(glyphsOf);
  });
}
