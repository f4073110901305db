/** The tab that the popup was opened on. */
export interface PopupTab {
  id: number;
  url: string;
  /** Without a fragment that only scrolls. */
  address: string;
  title: string;
  incognito: boolean;
}
