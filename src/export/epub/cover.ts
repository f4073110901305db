import { canvasOf, encode } from '../pictures.ts';

const [WIDTH, HEIGHT, MARGIN] = [800, 1200, 80];

/** A plain cover in type, so that a book without a picture can still be told apart on a shelf. */
export function drawCover(title: string, byline: string): Blob {
  const context = canvasOf(WIDTH, HEIGHT);
  context.fillStyle = '#14625c';
  context.fillRect(0, 0, WIDTH, HEIGHT);
  context.fillStyle = '#fbfaf7';
  context.textAlign = 'center';
  const write = (text: string, size: number, top: number, maxLines: number): void => {
    context.font = `${size}px serif`;
    const lines = wrap(context, text);
    for (const [index, line] of lines.slice(0, maxLines).entries()) {
      const isCut = index === maxLines - 1 && lines.length > maxLines;
      context.fillText(isCut ? `${line}…` : line, WIDTH / 2, top + index * size * 1.25, WIDTH - MARGIN);
    }
  };
  write(title, 68, 300, 7);
  write(byline, 38, 1020, 2);
  return encode(context, true).body;
}

function wrap(context: CanvasRenderingContext2D, text: string): string[] {
  const lines = [''];
  for (const { segment, isWordLike } of new Intl.Segmenter(undefined, { granularity: 'word' }).segment(text)) {
    const line = lines.pop() ?? '';
    const overflows = line && isWordLike && context.measureText(line + segment).width > WIDTH - 2 * MARGIN;
    lines.push(...(overflows ? [line.trim(), segment] : [line + segment]));
  }
  return lines;
}
