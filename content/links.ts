import { readContents } from '../src/extract/contents.ts';
import { linksChannel } from '../src/platform/series-channel.ts';

// Injected for one question, so it leaves no listener behind.
const stop = linksChannel.serve({
  read(descriptor) {
    stop();
    return readContents(document, location.href, descriptor);
  },
});
