/** What a card shows of a version. It is made from the archive, so no backup holds it. */
export interface Preview {
  /** WebP. Absent where the copy could not be drawn. */
  thumbnail?: ArrayBuffer;
  /** The site's icon, as a data: URL. */
  icon?: string;
  summary: string;
}

export function thumbnailAddress(preview: Preview | undefined): string | undefined {
  return preview?.thumbnail && `data:image/webp;base64,${new Uint8Array(preview.thumbnail).toBase64()}`;
}
