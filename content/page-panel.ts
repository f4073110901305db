import { h, render, type ComponentChild } from 'preact';
import baseCss from '../src/ui/base.css?inline';
import panelCss from './page-panel.css?inline';

/** Adds a shadow root's host to the page, and draws the picker or the highlighter in it. */
export function showPanel(root: ShadowRoot, css: string, panel: ComponentChild): void {
  // While a modal dialog is open, nothing outside it takes clicks.
  ([...document.querySelectorAll('dialog:modal')].at(-1) ?? document.documentElement).append(root.host);
  render([styleElement(baseCss.replaceAll(':root', ':host > *') + panelCss + css), panel], root);
}

/** A page's policy does not apply to a content script's style element. In Firefox, only if `textContent` fills it. */
export function styleElement(css: string): ComponentChild {
  return h('style', { textContent: css });
}
