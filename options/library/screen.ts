import { createContext, type JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { Page, Version } from '../../src/model/library/library-page.ts';
import { rejectionText } from '../../src/ui/failure-text.ts';
import type { Catalogue } from './list/catalogue.ts';
import type { Notify } from './notices.tsx';

/** What every part of the library page can reach. */
export interface Screen {
  /** Absent while it loads. */
  catalogue?: Catalogue;
  notify: Notify;
  /** Shows a `Dialog` over the list or the reader. Without one, closes it. */
  showDialog: (dialog: JSX.Element | undefined) => void;
}

export const ScreenContext = createContext<Screen>({ notify: () => undefined, showDialog: () => undefined });

export const useScreen = (): Screen => useContext(ScreenContext);

/** Shows a notice if the work fails. Does not wait for it. */
export function reportFailure(work: unknown, notify: Notify): void {
  Promise.resolve(work).catch((error: unknown) => notify({ text: rejectionText(error), bad: true }));
}

/** At least one page. */
export type Pages = [Page, ...Page[]];

export interface ActionContext extends Screen {
  pages: Pages;
  /** In the reader: the one that is being read. */
  version?: Version;
}
