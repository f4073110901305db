import { collapseSpace } from '../../extract/text.ts';

const COOKIES = /cookie|ciasteczk|çerez|eväste|kakor|куки|クッキー|쿠키|ملفات تعريف الارتباط/i;
const PRIVACY = /your privacy|personal data/i;
const USES_COOKIES = /\b(uses?|using|use of) (\S+ ){0,3}cookies\b|\bcookies? (policy|settings|notice)\b/i;
const WHOLE_WORDS = 'accept|agree|allow|reject|decline|understand';
const WORD_STARTS = [
  'accepte|akzeptier|zustimm|einverstanden|verstanden|ablehnen|acept[ao]|aceit[ao]|accett|akcept|akkoord',
  'godk|hyväksy|kabul|принять|принимаю|согла[сш][еаи][нюмт](?!ие)',
].join('|');
const ANYWHERE = '同意|接受|동의|موافق|قبول';
/** A button's label that accepts or refuses. Word edges count, so that "Marshmallow" does not match "allow". */
const DECISION = new RegExp(String.raw`(?<!\p{L})((${WHOLE_WORDS})(?!\p{L})|${WORD_STARTS})|${ANYWHERE}`, 'iu');
const DISMISSAL = /^(ok(ay)?|yes|got it|close|dismiss|continue|[×✕x])?\W*$/i;
const LONGEST_LABEL = 40;
const CONTROLS = 'button, a, [role=button], input[type=button], input[type=submit]';

/** What a box asks its reader to consent to, if it does. */
export function consentAskedBy(box: Element, isNamedSo: boolean): 'cookies' | 'privacy' | undefined {
  const text = collapseSpace(box.textContent);
  const controls = [...box.querySelectorAll(CONTROLS)];
  const labels = controls.filter(isAnswer).map(labelOf);
  const hasWords =
    text.length > controls.reduce((sum, control) => sum + collapseSpace(control.textContent).length + 1, 0);
  // Any box can be closed, a recipe for cookies too.
  const canAnswer =
    labels.some((label) => label.length < LONGEST_LABEL && DECISION.test(label)) ||
    (labels.some((label) => DISMISSAL.test(label)) && (isNamedSo || USES_COOKIES.test(text)));
  if (!hasWords || !canAnswer) return undefined;
  if (COOKIES.test(text)) return 'cookies';
  return PRIVACY.test(text) ? 'privacy' : undefined;
}

/** A button without a label is a cross drawn in CSS. A link without one is a picture. */
const isAnswer = (control: Element): boolean => control.localName !== 'a' || labelOf(control) !== '';

function labelOf(control: Element): string {
  const shown = collapseSpace(control.textContent) || control.getAttribute('value') || control.getAttribute('title');
  return control.getAttribute('aria-label') ?? shown ?? '';
}
