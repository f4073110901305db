import fs from 'node:fs';
import path from 'node:path';
import type { Plugin } from 'vite';

const LOCALES = '_locales';

/** Each language keeps one flat file for each part of the interface; browsers want them as one messages.json. */
export function locales(): Plugin {
  return {
    name: 'stillpage:locales',
    generateBundle() {
      for (const language of fs.readdirSync(LOCALES)) {
        const source = JSON.stringify(messagesOf(path.join(LOCALES, language)));
        this.emitFile({ type: 'asset', fileName: `${LOCALES}/${language}/messages.json`, source });
      }
    },
  };
}

function messagesOf(folder: string): Record<string, { message: string }> {
  const messages: Record<string, { message: string }> = {};
  for (const file of fs.readdirSync(folder)) {
    const texts = JSON.parse(fs.readFileSync(path.join(folder, file), 'utf8')) as Record<string, string>;
    for (const [key, message] of Object.entries(texts)) {
      // Browsers ignore the case of message names.
      const name = key.toLowerCase();
      if (name in messages) throw new Error(`The message "${key}" is defined twice in ${folder}.`);
      messages[name] = { message };
    }
  }
  return messages;
}
