import { h, render } from 'preact';
import { PICKER_TAG } from '../src/model/rules/picker.ts';
import { showPanel } from './page-panel.ts';
import { Picker } from './picker/picker.tsx';
import pickerCss from './picker/picker.css?inline';

if (!document.querySelector(PICKER_TAG)) openPicker();

function openPicker(): void {
  const focused = document.activeElement;
  const host = document.createElement(PICKER_TAG);
  const root = host.attachShadow({ mode: 'open' });
  const close = (): void => {
    render(null, root);
    host.remove();
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  };
  showPanel(root, pickerCss, h(Picker, { onClose: close }));
}
