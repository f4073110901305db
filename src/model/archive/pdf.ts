export const PDF_TYPE = 'application/pdf';

/** A document that is kept as it came. */
export interface Pdf {
  pdf: Blob;
  url: string;
}
