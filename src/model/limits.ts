/** How large an input may be, where no setting says. docs/limits.md lists them. Sizes are in megabytes. */
export const LIMITS = {
  importedFile: 100,
  /** Of that file, what is left without its embedded pictures and fonts. Cleaning takes many times this in memory. */
  importedMarkup: 20,
  importedElements: 300_000,
  /** The files in a page's folder or ZIP, together. */
  importedParts: 500,
  zippedFiles: 65_535,
  /** A ZIP's files together. Well above a part of a backup, which has 3 GB of pages. */
  unpackedZip: 10_000,
  /** A tab's page. An embedded picture stands in it twice: as the attribute, and as what the browser showed. */
  snapshot: 160,
  /** Of that page, the markup and text. */
  snapshotMarkup: 32,
  pdf: 200,
  /** A list of addresses, or a file of rules. */
  textFile: 20,
  addressesAtOnce: 50_000,
  backupIndex: 100,
  /** Above the HTML file of a save that has used up its default size limit. */
  backedUpFile: 1000,
};
