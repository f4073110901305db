import { render } from 'preact';
import browser from 'webextension-polyfill';
import { Popup } from './popup.tsx';

const [tab] = await browser.tabs.query({ active: true, currentWindow: true });
const { id = -1, url = '', title = '', incognito = false } = tab ?? {};
render(<Popup tab={{ id, url, title, incognito }} />, document.body);
