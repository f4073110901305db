import browser from 'webextension-polyfill';
import { fragmentOf, onlyScrolls, withoutFragment } from '../model/address/fragment.ts';
import { untilAborted } from '../model/until-aborted.ts';

const PATIENCE_MS = 2000;

/** An address without its fragment, if that only scrolls in this tab. A tab that does not answer keeps it. */
export async function addressInTab(
  tabId: number,
  url: string,
  { frameId = 0, signal = AbortSignal.timeout(PATIENCE_MS) } = {},
): Promise<string> {
  const fragment = fragmentOf(url);
  if (!fragment) return withoutFragment(url);
  const asked = browser.scripting.executeScript({
    target: { tabId, frameIds: [frameId] },
    func: onlyScrolls,
    args: [fragment],
    injectImmediately: true,
  });
  const [answer] = await untilAborted(asked, signal).catch(() => []);
  return answer?.result ? withoutFragment(url) : url;
}
