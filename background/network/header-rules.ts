import browser from 'webextension-polyfill';

const UNUSED_RULE_LIFE_MS = 10_000;

/**
 * Headers that fetch() may not set. An empty one is taken off the request.
 * https://fetch.spec.whatwg.org/#forbidden-request-header
 */
export interface ForbiddenHeaders {
  referer?: string;
  cookie?: string;
}

type HeaderValues = ForbiddenHeaders | Record<string, string>;
type Condition = browser.DeclarativeNetRequest.RuleConditionType;

interface SharedRule {
  id: number;
  installed: Promise<void>;
  users: number;
  removal?: ReturnType<typeof setTimeout>;
}

const sharedRules = new Map<string, SharedRule>();
/** The origin of each rule that adds headers which the user gave, by the rule's id. */
const originsWithHeaders = new Map<number, string>();
let lastId = 0;
const tagOf = (id: number): string => `stillpage-${id}-`;

/** Sets headers on those of the worker's own requests whose fragment starts with the tag that `send` is given. */
export async function withOwnHeaders<Result>(
  headers: ForbiddenHeaders,
  send: (tag: string) => Promise<Result>,
): Promise<Result> {
  if (changesFor(headers).length === 0) return send(tagOf(0));
  const key = JSON.stringify(headers);
  const rule = sharedRules.getOrInsertComputed(key, () => newSharedRule(headers));
  clearTimeout(rule.removal);
  rule.users++;
  try {
    await rule.installed;
    return await send(tagOf(rule.id));
  } finally {
    const forget = (): void => {
      sharedRules.delete(key);
      void removeRule(rule.id);
    };
    rule.users--;
    if (rule.users === 0) rule.removal = setTimeout(forget, UNUSED_RULE_LIFE_MS);
  }
}

/** Sets headers on the pages of one origin that the extension opens in a tab, until `use` is done. */
export async function withVisitHeaders<Result>(
  { origin }: URL,
  headers: ForbiddenHeaders,
  use: () => Promise<Result>,
): Promise<Result> {
  if (changesFor(headers).length === 0) return use();
  const id = ++lastId;
  const condition: Condition = {
    urlFilter: `|${origin}/`,
    resourceTypes: ['main_frame'],
    initiatorDomains: [location.hostname],
  };
  await install(id, condition, headers);
  return use().finally(() => removeRule(id));
}

/** Sets headers on every request of the browser, or on those to one origin. Gives the rule to remove. */
export async function setHeaders(headers: Record<string, string>, origin?: string): Promise<number> {
  const id = ++lastId;
  if (origin) originsWithHeaders.set(id, origin);
  // A rule that names no types leaves out the page itself.
  const resourceTypes = Object.values(chrome.declarativeNetRequest.ResourceType) as Condition['resourceTypes'];
  await install(id, { urlFilter: origin && `|${origin}/`, resourceTypes }, headers);
  return id;
}

export function hasAddedHeaders({ origin }: URL): boolean {
  return [...originsWithHeaders.values()].includes(origin);
}

function newSharedRule(headers: ForbiddenHeaders): SharedRule {
  const id = ++lastId;
  const condition = { urlFilter: `#${tagOf(id)}`, initiatorDomains: [location.hostname], tabIds: [-1] };
  return { id, installed: install(id, condition, headers), users: 0 };
}

function install(id: number, condition: Condition, headers: HeaderValues): Promise<void> {
  return browser.declarativeNetRequest.updateSessionRules({
    // An earlier worker may have left a rule with this id.
    removeRuleIds: [id],
    addRules: [{ id, condition, action: { type: 'modifyHeaders', requestHeaders: changesFor(headers) } }],
  });
}

export async function removeRule(id: number): Promise<void> {
  await browser.declarativeNetRequest.updateSessionRules({ removeRuleIds: [id] });
  originsWithHeaders.delete(id);
}

function changesFor(headers: HeaderValues): browser.DeclarativeNetRequest.RuleActionRequestHeadersItemType[] {
  return Object.entries(headers)
    .filter(([, value]) => value !== undefined)
    .map(([header, value]: [string, string]) =>
      value === '' ? { header, operation: 'remove' } : { header, operation: 'set', value },
    );
}
