import browser from 'webextension-polyfill';

const UNUSED_RULE_LIFE_MS = 10_000;

interface Rule {
  id: number;
  installed: Promise<void>;
  users: number;
  removal?: ReturnType<typeof setTimeout>;
}

const rules = new Map<string, Rule>();
let lastId = 0;
const tagOf = (id: number): string => `stillpage-${id}-`;

/** A worker's fetch cannot set Referer. A header rule does, for requests whose fragment starts with the given tag. */
export async function withReferrerRule<Result>(
  referrer: string | undefined,
  send: (tag: string) => Promise<Result>,
): Promise<Result> {
  if (!referrer) return send(tagOf(0));
  const rule = rules.get(referrer) ?? install(referrer);
  clearTimeout(rule.removal);
  rule.users++;
  try {
    await rule.installed;
    return await send(tagOf(rule.id));
  } finally {
    if (--rule.users === 0) rule.removal = setTimeout(() => remove(referrer, rule), UNUSED_RULE_LIFE_MS);
  }
}

function install(referrer: string): Rule {
  const id = ++lastId;
  const installed = browser.declarativeNetRequest.updateSessionRules({
    // An earlier worker may have left a rule with this id.
    removeRuleIds: [id],
    addRules: [
      {
        id,
        condition: { urlFilter: `#${tagOf(id)}`, initiatorDomains: [location.hostname], tabIds: [-1] },
        action: { type: 'modifyHeaders', requestHeaders: [{ header: 'referer', operation: 'set', value: referrer }] },
      },
    ],
  });
  const rule = { id, installed, users: 0 };
  rules.set(referrer, rule);
  return rule;
}

function remove(referrer: string, { id }: Rule): void {
  rules.delete(referrer);
  void browser.declarativeNetRequest.updateSessionRules({ removeRuleIds: [id] });
}
