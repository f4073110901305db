import pLimit from 'p-limit';
import { useEffect, useState } from 'preact/hooks';
import type { Preview } from '../../../src/model/library/preview.ts';
import { libraryChannel } from '../../../src/platform/library-channel.ts';
import { loadPreview } from '../../../src/store/library/previews.ts';

const NO_PREVIEW: Preview = { summary: '' };

/** Previews are drawn one at a time, so that a card which is no longer shown can be skipped. */
const inTurn = pLimit(1);

/** A version's preview, or undefined while it loads. A missing one is drawn, unless `draws` is false. */
export function usePreview(versionId: number | undefined, { draws = true } = {}): Preview | undefined {
  const [preview, setPreview] = useState<Preview>();
  useEffect(() => {
    if (versionId === undefined) return undefined;
    let isWanted = true;
    const drawn = async (): Promise<Preview | undefined> =>
      isWanted && draws ? libraryChannel.call('previewOf', versionId) : undefined;
    void loadPreview(versionId)
      .then((stored) => stored ?? inTurn(drawn))
      // The reader says what is wrong with a version that cannot be read.
      .catch(() => NO_PREVIEW)
      .then((loaded) => isWanted && setPreview(loaded));
    return () => {
      isWanted = false;
    };
  }, [versionId, draws]);
  return versionId === undefined ? NO_PREVIEW : preview;
}
