import { h, render } from 'preact';
import { PICKER_TAG } from '../src/model/rules/picker.ts';
import baseCss from '../src/ui/base.css?inline';
import { Picker } from './picker/picker.tsx';
import pickerCss from './picker/picker.css?inline';

if (!document.querySelector(PICKER_TAG)) openPicker();

function openPicker(): void {
  const focused = document.activeElement;
  const host = document.createElement(PICKER_TAG);
  const root = host.attachShadow({ mode: 'open' });
  // A page's policy does not apply to a style element that a content script adds.
  const css = baseCss.replaceAll(':root', ':host > *') + pickerCss;
  const close = (): void => {
    render(null, root);
    host.remove();
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  };
  // While a modal dialog is open, nothing outside it takes clicks.
  ([...document.querySelectorAll('dialog:modal')].at(-1) ?? document.documentElement).append(host);
  render([h('style', null, css), h(Picker, { onClose: close })], root);
}
