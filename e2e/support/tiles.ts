import fs from 'node:fs';
import path from 'node:path';
import { png } from './pictures.ts';

const fixture = (file: string) => fs.readFileSync(path.join(import.meta.dirname, '../pages', file));

export const GREEN = '#0b6b3a';
export const PICTURE = png(200, 150, (x, y) => (Math.hypot(x - 100, y - 75) < 50 ? [255, 213, 79] : [13, 71, 161]));
export const OTHER_PICTURE = png(200, 150, [120, 20, 140]);
export const LATIN_FONT = fixture('font-face-api/fonts/latin.woff2');
export const CYRILLIC_FONT = fixture('font-face-api/fonts/cyrillic.woff2');
export const CLIP = fixture('video-poster/clip.webm');

/** A page of large red tiles, which turn green or show a picture when the thing under test works. */
export function tiles(body: string, css = '', script = '') {
  return `<!doctype html><meta charset="utf-8"><title>Tiles</title>
    <style>@layer tiles { body { margin: 0; font: bold 28px sans-serif } .tile { display: inline-block; vertical-align: top; width: 300px; height: 220px; margin: 8px; border: 0; background: #ff8a80 } }</style>
    <style>${css}</style>${body}${script && `<script>${script}</script>`}`;
}
