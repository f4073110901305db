import type { Worker } from 'playwright-core';
import type { CommandLine, CommandLineScope } from '../src/platform/command-line.ts';

/** Calls the extension's worker. */
export type Call = <Name extends keyof CommandLine>(
  name: Name,
  payload: Parameters<CommandLine[Name]>[0],
) => ReturnType<CommandLine[Name]>;

/** Calls go through a handle, which fails once the worker has stopped. `worker.evaluate` would wait for another start. */
export async function callerOf(worker: Worker): Promise<Call> {
  const commandLine = await worker.evaluateHandle(() => (globalThis as CommandLineScope).commandLine);
  const explain = async (error: unknown): Promise<never> => {
    const isRunning = await commandLine.evaluate(() => true).catch(() => false);
    throw isRunning ? error : new Error("The extension's worker stopped before the command had ended.");
  };
  return ((name, payload) =>
    commandLine
      .evaluate((methods, [method, argument]) => methods[method](argument as never) as unknown, [
        name as keyof CommandLine,
        payload as unknown,
      ] as const)
      .catch(explain)) as Call;
}
