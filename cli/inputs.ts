import fs from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { parseUrlList, type UrlList } from '../src/extract/url-list.ts';
import { LIMITS } from '../src/model/limits.ts';
import type { Rule } from '../src/model/rules/rule.ts';
import type { TypedAddress } from '../src/model/save.ts';
import { MEGABYTE } from '../src/model/rules/settings.ts';
import { parseRulesFile } from '../src/rules/rules-file.ts';
import { printRemark } from './print.ts';
import { reasonOf } from './system-error.ts';
import { UsageError } from './usage-error.ts';

/** A real ad-blocker list has tens of thousands of network filters. */
const SKIPPED_LINES_SHOWN = 10;

export function addressOf(typed: string): TypedAddress {
  const text = typed.trim();
  const hasScheme = /^https?:\/\//i.test(text);
  if (hasScheme && URL.canParse(text)) return { url: new URL(text).href };
  const [address] = hasScheme || /\s/.test(text) ? [] : addressesOf(parseUrlList(text));
  if (!address) throw new UsageError(`"${typed}" is not a web address. Start it with https:// or http://.`);
  return address;
}

function addressesOf({ urls, guessed }: UrlList): TypedAddress[] {
  return urls.map((url) => ({ url, isSchemeGuessed: guessed.has(url) }));
}

export async function readList(file: string): Promise<TypedAddress[]> {
  const list = parseUrlList((await readText(file)).replace(/^[ \t]*#.*/gm, ''));
  for (const { line, text } of list.skipped) printRemark(`${file}:${line}: no web address in "${text}"`);
  if (list.urls.length === 0) throw new UsageError(`${file} holds no web address.`);
  return addressesOf(list);
}

export async function readRules(file: string): Promise<Rule[]> {
  const text = await readText(file);
  try {
    const { rules, skipped } = parseRulesFile(text);
    if (skipped.length > 0) printRemark(`${file}: lines skipped for not being site##selector: ${skipped.length}`);
    for (const { line, text: skippedText } of skipped.slice(0, SKIPPED_LINES_SHOWN))
      printRemark(`${file}:${line}: skipped "${skippedText}"`);
    return rules;
  } catch (error) {
    throw new UsageError(`${file}: ${(error as Error).message}`);
  }
}

/** In chunks, since neither stdin nor a pipe has a size to ask for. */
export async function readText(file: string): Promise<string> {
  const chunks: Buffer[] = [];
  let left = LIMITS.textFile * MEGABYTE;
  try {
    for await (const chunk of (file === '-' ? process.stdin : fs.createReadStream(file)) as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      left -= chunk.length;
      if (left < 0) break;
    }
  } catch (error) {
    throw new UsageError(`Cannot read ${file}: ${reasonOf(error)}.`);
  }
  if (left < 0) throw new UsageError(`${file} is over ${LIMITS.textFile} MB, the most that such a file may have.`);
  return legacyHookDecode(Buffer.concat(chunks));
}
