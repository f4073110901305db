import { defineChannel } from './channel.ts';
import type { Answer, Question } from './command-line.ts';

/** From the worker to the offscreen document. */
export const extractionChannel = defineChannel<{
  extract(request: { html: Blob; url: string; question: Question }): Answer;
}>('extraction');
