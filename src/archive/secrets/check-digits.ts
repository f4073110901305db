const CARD = /(?<![\d.,])[2-6](?:[ -]?\d){12,18}(?![\d]|[.,]\d)/g;
/** The lengths that card schemes issue. A phone's IMEI, or a bar code, may pass the same check. */
const ISSUED = /^(\d{16,19}|3[47]\d{13}|3[0689]\d{12})$/;
const IBAN = /\b[a-z]{2}\d{2}(?: ?[a-z\d]{4}){2,7}(?: ?[a-z\d]{1,3})?\b/gi;
const SHORTEST = { card: 14, iban: 15 };

/** The payment card numbers in a text, as they are written there. */
export function cardNumbersIn(text: string): string[] {
  return validStarts(text, CARD, SHORTEST.card, (digits) => ISSUED.test(digits) && passesLuhn(digits));
}

export function accountNumbersIn(text: string): string[] {
  return validStarts(text, IBAN, SHORTEST.iban, passesMod97);
}

/** A number may run on into the next word or group, such as an expiry date. */
function validStarts(text: string, shape: RegExp, shortest: number, isValid: (compact: string) => boolean): string[] {
  return (text.match(shape) ?? []).flatMap((found) => {
    const ends = [found.length, ...Array.from(found.matchAll(/ /g), ({ index }) => index).reverse()];
    const starts = ends.map((end) => found.slice(0, end));
    const isNumber = (start: string): boolean => {
      const compact = start.replace(/[ -]/g, '');
      return compact.length >= shortest && isValid(compact);
    };
    return starts.find(isNumber) ?? [];
  });
}

/** ISO/IEC 7812-1. */
function passesLuhn(digits: string): boolean {
  const weighted = Array.from(digits, Number)
    .reverse()
    .map((digit, place) => digit * (1 + (place % 2)));
  return weighted.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}

/** ISO 13616. */
function passesMod97(iban: string): boolean {
  const digits = Array.from(iban.slice(4) + iban.slice(0, 4), (sign) => parseInt(sign, 36)).join('');
  return BigInt(digits) % 97n === 1n;
}
