import { render } from 'preact';
import browser from 'webextension-polyfill';
import { addressInTab } from '../src/platform/tab-address.ts';
import { interfaceLanguage } from '../src/platform/text.ts';
import { Popup } from './popup.tsx';

const [tab] = await browser.tabs.query({ active: true, currentWindow: true });
const { id = -1, url = '', title = '', incognito = false } = tab ?? {};
Object.assign(document.documentElement, interfaceLanguage());
render(<Popup tab={{ id, url, address: await addressInTab(id, url), title, incognito }} />, document.body);
