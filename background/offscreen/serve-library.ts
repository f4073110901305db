import { isEmptyShell } from '../../src/fetch/empty-shell.ts';
import { markupChannel } from '../../src/platform/queue-channel.ts';

export function serveLibrary(): void {
  markupChannel.serve({ isEmptyShell: async (html) => isEmptyShell(await html.text()) });
}
