import fs from 'node:fs';
import type { BrowserContext, Worker } from 'playwright';
import { expect } from 'playwright/test';

/** Opens the real toolbar popup. Playwright does not list it as a page, so this speaks the DevTools protocol. */
export async function openPopup(context: BrowserContext, opener: Pick<Worker, 'evaluate'>) {
  const devtools = await context.newCDPSession(context.pages()[0]);
  const find = async () =>
    (await devtools.send('Target.getTargets')).targetInfos.find(({ url }) => url.endsWith('/popup/index.html'));
  await expect(async () => {
    if (!(await find())) await opener.evaluate(() => chrome.action.openPopup());
    expect(await find()).toBeDefined();
  }).toPass({ timeout: 15_000 });
  const { targetId } = await find();
  const { sessionId } = await devtools.send('Target.attachToTarget', { targetId, flatten: false });

  const pending = new Map<number, (reply: any) => void>();
  devtools.on('Target.receivedMessageFromTarget', ({ message }) => {
    const reply = JSON.parse(message);
    pending.get(reply.id)?.(reply.result);
  });
  devtools.on('Target.detachedFromTarget', () => pending.forEach((resolve) => resolve({})));
  const send = (method: string, params = {}) =>
    new Promise<any>((resolve, reject) => {
      const id = pending.size + 1;
      pending.set(id, resolve);
      devtools
        .send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id, method, params }) })
        .catch(reject);
    });

  async function evaluate(code: string | ((argument: any) => unknown), argument?: unknown) {
    const expression = typeof code === 'string' ? code : `(${code.toString()})(${JSON.stringify(argument)})`;
    const reply = await send('Runtime.evaluate', {
      expression,
      awaitPromise: true,
      returnByValue: true,
      userGesture: true,
    });
    if (reply?.exceptionDetails) throw new Error(reply.exceptionDetails.exception?.description);
    return reply?.result?.value;
  }

  const text = () => evaluate(() => document.body?.innerText ?? '');
  await expect.poll(text).not.toBe('');
  return {
    evaluate,
    text,
    shows: (part: string | RegExp, timeout?: number) => expect.poll(text, { timeout }).toMatch(part),
    /** Clicks the button, link, label or summary with this text, once it is there. It unfolds what hides it first. */
    async click(label: string) {
      const has = (wanted: string, click: boolean) => {
        const controls = [...document.querySelectorAll<HTMLElement>('button:enabled, a, label, summary, .step-title')];
        const control = controls.find(({ innerText, textContent }) => (innerText || textContent).trim() === wanted);
        if (!click) return Boolean(control);
        if (!control.checkVisibility()) control.closest('details').querySelector('summary').click();
        control.click();
        return true;
      };
      const call = (click: boolean) => evaluate(`(${has.toString()})(${JSON.stringify(label)}, ${click})`);
      await expect.poll(() => call(false), { message: `a control "${label}"` }).toBe(true);
      await call(true);
    },
    async press(key: 'Enter' | 'Tab') {
      const event = { key, windowsVirtualKeyCode: key === 'Enter' ? 13 : 9 };
      await send('Input.dispatchKeyEvent', { type: 'keyDown', text: key === 'Enter' ? '\r' : undefined, ...event });
      await send('Input.dispatchKeyEvent', { type: 'keyUp', ...event });
    },
    setColorScheme: (value: 'light' | 'dark') =>
      send('Emulation.setEmulatedMedia', { features: [{ name: 'prefers-color-scheme', value }] }),
    async screenshot(file: string) {
      fs.writeFileSync(file, Buffer.from((await send('Page.captureScreenshot')).data, 'base64'));
    },
    async close() {
      await devtools.send('Target.closeTarget', { targetId }).catch(() => undefined);
      await expect.poll(find).toBeUndefined();
    },
  };
}
