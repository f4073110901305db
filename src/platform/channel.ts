import * as v from 'valibot';
import browser from 'webextension-polyfill';
import { type Failure, failureFrom, SaveError } from '../model/failure.ts';

export type Sender = browser.Runtime.MessageSender;

/** Each method takes one payload, or none. */
type Methods<Api> = { [Name in keyof Api]: (payload: never) => unknown };
type Answer<Method extends (payload: never) => unknown> = Awaited<ReturnType<Method>>;
export type Handlers<Api extends Methods<Api>> = {
  [Name in keyof Api]: (
    payload: Parameters<Api[Name]>[0],
    sender: Sender,
  ) => Answer<Api[Name]> | Promise<Answer<Api[Name]>>;
};
type Call<Api extends Methods<Api>> = <Name extends keyof Api & string>(
  method: Name,
  ...payload: Parameters<Api[Name]>
) => Promise<Answer<Api[Name]>>;
type Reply = { value: unknown } | { failure: Failure };

export interface Channel<Api extends Methods<Api>> {
  /** Calls the extension context that serves this channel. */
  call: Call<Api>;
  /** Calls the script that serves this channel in one frame of a tab. */
  inFrame(tabId: number, frameId?: number): { call: Call<Api> };
  /** Answers calls until the returned function is called. */
  serve(handlers: Handlers<Api>): () => void;
}

const EnvelopeSchema = v.object({ channel: v.string(), method: v.string(), payload: v.optional(v.unknown()) });

/**
 * Typed calls between contexts. A handler's error reaches its caller as a SaveError.
 * Scripts in web pages may call only a channel that is `openToPages`, whose handlers must parse what they get.
 */
export function defineChannel<Api extends Methods<Api>>(channel: string, { openToPages = false } = {}): Channel<Api> {
  const caller = (send: (message: unknown) => Promise<Reply | undefined>): Call<Api> =>
    (async (method: string, payload?: unknown) => {
      const reply = await send({ channel, method, payload });
      if (!reply) throw new Error(`Nothing answered ${channel}.${method}.`);
      if ('failure' in reply) throw new SaveError(reply.failure);
      return reply.value;
    }) as Call<Api>;

  return {
    call: caller((message) => browser.runtime.sendMessage(message)),
    inFrame: (tabId, frameId = 0) => ({
      call: caller((message) => browser.tabs.sendMessage(tabId, message, { frameId })),
    }),
    serve(handlers) {
      const listener = (message: unknown, sender: Sender): Promise<Reply> | undefined => {
        if (!v.is(EnvelopeSchema, message) || message.channel !== channel) return undefined;
        if (!Object.hasOwn(handlers, message.method) || (!openToPages && isWebPage(sender))) return undefined;
        const handler = handlers[message.method as keyof Api] as (payload: unknown, sender: Sender) => unknown;
        return reply(() => handler(message.payload, sender));
      };
      browser.runtime.onMessage.addListener(listener);
      return () => browser.runtime.onMessage.removeListener(listener);
    },
  };
}

function isWebPage(sender: Sender): boolean {
  return sender.tab !== undefined && !sender.url?.startsWith(browser.runtime.getURL(''));
}

async function reply(handle: () => unknown): Promise<Reply> {
  try {
    return { value: await handle() };
  } catch (error) {
    const failure = failureFrom(error);
    if (failure.code === 'unexpected') console.error(error);
    return { failure };
  }
}
