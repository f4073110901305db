/** What the rest of Stillpage must know about a format. Its writer is apart, so that nothing here loads one. */
interface FormatTraits {
  /** How highlights and notes are written in: with styles of their own, as plain elements, or not at all. */
  marks: 'laid-out' | 'flowing' | 'none';
  /** What a save of the whole page takes, where that is not the page. */
  wholePageMode?: 'images';
  /** Its images are as the settings say. Otherwise they are the originals, unless the order chooses. */
  shrinksImages?: true;
  /** A save downloads the cover of the work that the page is part of. */
  hasCover?: true;
  /** An archive is kept in this form, so a file without marks needs no writer. */
  isKeptForm?: true;
  /** A text that comes in a ZIP with its images, where it has some. */
  zipsImages?: true;
  /** An extension that names it too. */
  alias?: string;
}

/** By name, which is also the extension of the files and the name of the writer in src/export/formats/. */
export const FORMAT_TRAITS = {
  html: { marks: 'laid-out', shrinksImages: true, isKeptForm: true, alias: 'htm' },
  zip: { marks: 'laid-out' },
  epub: { marks: 'flowing', hasCover: true },
  cbz: { marks: 'none', wholePageMode: 'images' },
  md: { marks: 'flowing', zipsImages: true },
} satisfies Record<string, FormatTraits>;

export const traitsOf = (format: keyof typeof FORMAT_TRAITS): FormatTraits => FORMAT_TRAITS[format];
