import { FORMATS } from '../src/model/archive/archive.ts';

export const HELP = `Save web pages as single files that open offline, run nothing and load nothing.

Usage:
  stillpage save <url>... [options]
  stillpage series <url> [--format epub|cbz|html] [-o DIR/] [--article] [--dry-run]
  stillpage extract <url> (--images | --links | --hits | --field SELECTOR) [options]
  stillpage library [QUERY] --profile DIR [--json]
  stillpage import FILE|DIR... --profile DIR [--no-fetch] [--json]
  stillpage export [QUERY] --profile DIR -o DIR/ [--format FORMAT] [--with-notes] [--json]
  stillpage open [<url>...] [--profile DIR]

save: write a copy of each page, and print where it went
  -o, --output FILE|DIR|-  a file (replaced if it exists), a folder, or - for stdout;
                           by default the current folder, under a name that is free
      --list FILE          more addresses, one a line; - for stdin
      --article            only the article, as a reading copy
      --format FORMAT      ${FORMATS.join(', ')}; by default as FILE ends, or html
      --original-images    keep the images as served; the default for all formats but html
      --small-images       shrink them; the default for html
      --rules FILE         site rules from the options page, or lines like example.com##.ad
      --strict             count a copy that lacks something as a failure
      --jobs N             save N pages at a time (default: 1)
      --if-changed         write no file for a page that is as the profile last saw it
      --with-notes         put the profile's highlights and notes into the files

series: save the chapters that a page lists into a folder; with --profile, only new ones
  -o, --output DIR/        where that folder goes; by default into the current one
      --format FORMAT      epub for one book, cbz for a file a chapter, or html (default)
      --article            html as reading copies
      --dry-run            only print the chapters, each as a title, a tab and an address

extract: print what a page holds, one result a line
      --images             the addresses of its images
      --links              the addresses of its links
      --hits               its links, each as a title, a tab and an address
      --field SELECTOR     one value: meta:og:title, class:price, label:Author:, css:h1
      --contains TEXT      only addresses that contain TEXT
      --prefer ATTR        the attribute of an image to read first (default: data-src)

library: list the profile's pages, or those that hold the words of QUERY

import: add saved pages, bookmark exports and backups to the profile's library
      --no-fetch           only list the bookmarks, and ask the network for nothing

export: write the newest version of each such page into a folder, as save would

open: show a browser with Stillpage in it, to log in or to see the library

Loading pages, for save and extract; series takes the first six:
      --cookies FILE       cookies in the Netscape format (cookies.txt)
      --header 'N: value'  a header for the page's own origin; repeatable
      --user-agent TEXT    the name that the browser gives
      --proxy URL          http://[user:password@]host:port, or socks5://host:port
      --viewport WxH       the size of the window (default: 1280x800)
      --dark               tell the page that the user prefers dark colours
      --wait-for SELECTOR  read the page only once this CSS selector matches
      --timeout SECONDS    the time limit for each page (default: 90)
      --no-render          fetch the page's HTML and run none of its scripts

Options:
      --profile DIR        keep logins, settings and the library in DIR between runs
      --json               print the results as JSON
  -h, --help               print this
      --version            print the version

Examples:
  stillpage save https://example.com -o page.html
  stillpage save --list reading.txt --article --format epub -o books/
  stillpage extract https://example.com --links --contains /chapter/

Progress goes to stderr. The exit status is 0 when all went well, 1 when a page
failed (the others are still saved) and 2 for bad usage. The browser is the one
that CHROMIUM names, or else an installed Chromium, Chrome, Edge or Brave.`;
