import { sha256 } from '../../model/archive/checksum.ts';
import { padded } from '../numbering.ts';
import { type Picture, pictureIn } from '../pictures.ts';

/** What every reading system shows. Many cannot show WebP or AVIF, and few drawings from the web are valid SVG. */
const MEDIA_TYPES: Record<string, string> = { jpg: 'image/jpeg', png: 'image/png', gif: 'image/gif' };

/** As wide as the screen of a large e-reader. */
const MAX_WIDTH = 1600;

export interface BookPicture extends Picture {
  path: string;
  type: string;
}

export interface BookPictures {
  /** Nothing for an image that does not decode. */
  add(body: Blob): Promise<BookPicture | undefined>;
  all(): BookPicture[];
}

/** The images of one book. One that is in every chapter is stored once. */
export function bookPictures(): BookPictures {
  const byChecksum = new Map<string, BookPicture | undefined>();
  return {
    async add(body) {
      const checksum = await sha256(body);
      if (!byChecksum.has(checksum)) {
        const picture = await pictureIn(Object.keys(MEDIA_TYPES), body, MAX_WIDTH);
        const path = `images/${padded(byChecksum.size, 0)}.${picture?.extension}`;
        byChecksum.set(checksum, picture && { ...picture, path, type: MEDIA_TYPES[picture.extension] ?? '' });
      }
      return byChecksum.get(checksum);
    },
    all: () => [...byChecksum.values()].filter((picture) => picture !== undefined),
  };
}
