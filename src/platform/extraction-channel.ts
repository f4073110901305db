import type { Contents } from '../extract/contents.ts';
import type { Descriptor } from '../model/rules/descriptor.ts';
import { defineChannel } from './channel.ts';
import type { Answer, Question } from './command-line.ts';

/** From the worker to the offscreen document. */
export const extractionChannel = defineChannel<{
  extract(request: { html: Blob; url: string; question: Question }): Answer;
  readContents(request: { html: Blob; url: string; descriptor?: Descriptor }): Contents;
}>('extraction');
