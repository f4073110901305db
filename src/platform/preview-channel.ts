import type { Preview } from '../model/library/preview.ts';
import { defineChannel } from './channel.ts';

/** From the library page to the worker, for a version whose preview is not stored yet. */
export const previewChannel = defineChannel<{ previewOf(versionId: number): Preview }>('preview');

/** From the worker to the offscreen document. */
export const drawingChannel = defineChannel<{ draw(versionId: number): Preview }>('drawing');
