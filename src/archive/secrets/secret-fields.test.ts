import { expect, test } from 'vitest';
import { recordField } from './secret-fields.ts';

/** What the first field's record holds once the values are typed into the fields in turn. */
function keptOf(markup, ...values) {
  document.body.innerHTML = markup;
  const fields = document.querySelectorAll('input, textarea');
  for (const [index, value] of values.entries()) fields[index].value = value;
  const record = { tag: fields[0].localName };
  recordField(fields[0], record, new Set());
  return record.children?.[0] ?? record.attributes?.[1];
}

function isPassword(markup) {
  return keptOf(markup, 'typed') === undefined;
}

test.each([
  '<input type="password">',
  '<input name="user[password]">',
  '<input autocomplete="one-time-code">',
  '<input style="-webkit-text-security: disc">',
  '<input placeholder="Mot de passe">',
  '<label for="first">Old password</label><input id="first">',
  '<span id="name">Пароль</span><p><input aria-labelledby="name">',
  '<label>PIN <input></label>',
  '<table><tr><td>Password:<td><input></table>',
  '<div><input><button aria-label="Hide password"></button></div>',
])('%s holds a password', (markup) => {
  expect(isPassword(markup)).toBe(true);
});

test.each([
  '<label>Name <input></label>',
  '<label>Password hint <input></label>',
  '<label>PIN code <input class="map-pin"></label>',
  '<h1>Reset your password</h1><input name="email">',
  '<div><input><input type="password"><button>Show password</button></div>',
])('%s holds none', (markup) => {
  expect(isPassword(markup)).toBe(false);
});

test.each([
  ['<input type="tel" style="-webkit-text-security: disc">', '4921'],
  ['<input type="number" style="-webkit-text-security: square">', '4921'],
  ['<input name="cvv">', '737'],
  ['<input name="securityCode">', '737'],
  ['<input type="tel" autocomplete="cc-csc">', '737'],
  ['<input type="tel" autocomplete="one-time-code">', '481516'],
  ['<label>Bestätigungscode <input></label>', '481516'],
  ['<input name="card_number">', '4000 1234'],
  ['<label>Enter the 6-digit code we texted you <input></label>', '481516'],
  ['<div><p>Security code</p></div><div><div><input></div></div>', '737'],
  [`<div>${'<div><div><input maxlength="1"></div></div>'.repeat(6)}`, '4', '8'],
  ['<input name="field7">', '4111 1111 1111 1111'],
  ['<input name="field8">', 'GB29 NWBK 6016 1331 9268 19'],
  ['<input name="accountNo">', '31926819'],
  [`<p>${'<input maxlength="1">'.repeat(6)}`, '4', '8'],
  [`<p>${'<span><input></span>'.repeat(4)}`, '5555', '5555', '5555', '4444'],
])('%s keeps nothing of %s', (markup, ...values) => {
  expect(keptOf(markup, ...values)).toBeUndefined();
});

test.each([
  ['<input name="order">', '4111 1111 1111 1112'],
  ['<input name="imei">', '490154203237518'],
  ['<label>One-time gift <input></label>', '1000'],
  ['<input name="credit_card[billing_address]">', '12 Mill Lane'],
  ['<input name="isbn">', '9780306406157'],
  ['<input type="tel" name="phone">', '+44 20 7946 0958'],
  ['<input name="postcode">', '10115'],
  ['<label>Name on card <input></label>', 'Ann Example'],
])('%s keeps %s', (markup, value) => {
  expect(keptOf(markup, value)).toBe(value);
});

test('a message loses only the numbers in it', () => {
  const message = 'Pay with 4111-1111-1111-1111 12/29 or to DE89 3704 0044 0532 0130 00 from home.';
  expect(keptOf('<textarea></textarea>', message)).toBe('Pay with  12/29 or to  from home.');
});
