/** The tab that the popup was opened on. */
export interface PopupTab {
  id: number;
  url: string;
  title: string;
  incognito: boolean;
}
