import { expect, test } from 'vitest';
import { readingMarkup } from './reading-markup.ts';

function convert(html: string) {
  const page = document.implementation.createHTMLDocument();
  page.body.append(
    ...readingMarkup(
      new DOMParser().parseFromString(html, 'text/html').body,
      page,
      (media) => media.cloneNode(true) as Element,
    ),
  );
  return page.body.innerHTML;
}

test.each([
  '<p>un<em>believ</em>able .NET 中文<a href="/a">链接</a>文字 👩‍🔬 10&nbsp;km</p>',
  '<p lang="ar" dir="rtl">نص<sup id="r1"><a href="#n1">1</a></sup></p><ol start="3"><li id="n1">Note</li></ol>',
  '<p><ruby>漢<rt>kan</rt></ruby><math><mi>x</mi></math></p><hr>',
])('leaves %s as it is', (html) => expect(convert(html)).toBe(html));

test.each([
  ['<div class=a><x-y><div>One <span class=b>two</span></div></x-y></div><div> </div>', '<p>One two</p>'],
  ['<p style="color:red;text-align:center">* * *</p>', '<p style="text-align: center;">* * *</p>'],
  [
    '<h2 id=a>Title<a href=#a>¶</a></h2><a name=b></a><button>Share</button>',
    '<h2 id="a">Title</h2><span id="b"></span>',
  ],
  ['<div class="admonition note"><p>Mind</p></div>', '<aside><p>Mind</p></aside>'],
  [
    '<pre><div><span class=lineno>1</span>if a &lt; b:</div><div></div><div>  c<br></div><button>Copy</button></pre>',
    '<pre><code>if a &lt; b:\n\n  c</code></pre>',
  ],
  ['<pre><span class=line>a</span>\n<span class=line>b</span></pre>', '<pre><code>a\nb</code></pre>'],
  ['<table><tr><td><pre>1\n2</pre><td><pre>a\nb</pre></table>', '<pre><code>a\nb</code></pre>'],
  ['<div class=highlight-python><pre>a</pre></div>', '<pre><code class="language-python">a</code></pre>'],
  ['<table><tr><td><p>Laid out</table>', '<p>Laid out</p>'],
  [
    '<table border=1><tr><th colspan=2>A<td></table>',
    '<div class="table"><table><tbody><tr><th colspan="2">A</th><td></td></tr></tbody></table></div>',
  ],
  ['<span class=copybutton>Copy</span><pre>a <img alt=1></pre>', '<pre><code>a (1)</code></pre>'],
])('makes %s plain', (html, plain) => expect(convert(html)).toBe(plain));
