import { HTML } from '../../../src/archive/namespaces.ts';

/** A canvas that is not in the page, kept in memory since its pixels are about to be read. */
export function canvasOf(width: number, height: number): HTMLCanvasElement {
  const canvas = Object.assign(document.createElementNS(HTML, 'canvas') as HTMLCanvasElement, { width, height });
  canvas.getContext('2d', { willReadFrequently: true });
  return canvas;
}

/** Chromium's toBlob() waits for idle time, up to a second on a busy page. toDataURL() does not. */
export function fileOf(canvas: HTMLCanvasElement, type = 'image/png'): Blob {
  return new Blob([Uint8Array.fromBase64(canvas.toDataURL(type, 0.92).split(',')[1] ?? '')], { type });
}
