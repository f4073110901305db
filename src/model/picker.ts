/** The one element that the picker adds to a page. A save that begins while it is open leaves it out. */
export const PICKER_TAG = 'stillpage-picker';
