import { collapseSpace } from '../../extract/text.ts';
import { drawnParent } from '../drawn-parent.ts';
import type { StyleProbe } from '../unseen/style-probe.ts';

const CLICKABLE = 'button, a, label, input[type=button], [role=button], [role=tab], [onclick], [tabindex="0"]';
const TAKEN_BY_SCRIPT =
  '[role=tab], :is([data-toggle], [data-bs-toggle]):not([data-toggle=dropdown], [data-bs-toggle=dropdown])[href*="#"]';
const OWN_CONTROLS = 'a[href], button, input, select, textarea, [data-sp-for]';
/** In characters. A control says less than this about itself. */
const LONGEST_LABEL = 160;

/** What a control says in each of the interface's languages, and in a few more. */
const words = (...lists: string[]): RegExp => new RegExp(lists.join('|'), 'iu');
const whole = (list: string): string => String.raw`(?<!\p{L})(?:${list})(?!\p{L})`;

const MORE = words(
  whole(
    'more|keep reading|continue reading|read on|(see|view|read) (all|full|the rest)|full (story|text|post|article|review)',
  ),
  whole(
    'mehr|weiterlesen|plus|la suite|voir tout|más|seguir leyendo|ver (todo|tudo)|mais|continuar lendo|di più|leggi tutto',
  ),
  whole('meer|lees verder|więcej|devamı|mer|lisää|více|ещё|еще|подробнее|далее|полностью'),
  'المزيد|أكثر|更多|全文|もっと|続き|더 ?보기',
  String.raw`^[[(]?(…|\.\.\.)[\])]?$`,
);
const OPENS = words(
  MORE.source,
  whole(
    'show|expand|reveal|unfold|spoilers?|details|answer|solution|hint|transcript|(see|view) \\d+|open|menu|navigation|replies',
  ),
  whole(
    'anzeigen|einblenden|aufklappen|afficher|déplier|mostrar|mostra|pokaż|rozwiń|göster|показать|развернуть|спойлер|скрытый текст',
  ),
  'عرض|إظهار|展开|展開|显示|顯示|剧透|表示|詳細|ネタバレ|펼치기|자세히|스포일러',
  String.raw`^[[(]?[+＋?ⓘℹ▸▶►▾▼⌄☰][\])]?$|[?？؟]$`,
);
const NAMED_AS_OPENER =
  /more|toggl|expand|spoiler|collaps|accordion|faq|question|reveal|unfold|disclos|dropdown|burger|footnote|noteref|tooltip|trigger/i;
/** These do something else than show a part, however they stand. */
const ACTS = words(
  whole(
    '(log|sign) ?(in|out|up|off)|save|delete|remove|submit|send|pay|buy|order|add|copy|print|share|download|upload|edit|cancel|close',
  ),
  whole(
    'transfer|confirm|ok|accept|reject|search|subscribe|follow|like|reply|report|next|previous|back|refresh|update|apply|reset|export|theme|dark|light',
  ),
  whole(
    'abmelden|anmelden|speichern|löschen|senden|kopieren|schließen|déconnexion|enregistrer|supprimer|envoyer|copier|fermer|payer',
  ),
  whole(
    'salir|guardar|eliminar|enviar|copiar|cerrar|pagar|sair|salvar|excluir|fechar|выйти|сохранить|удалить|отправить|закрыть|копировать',
  ),
  'خروج|حفظ|حذف|إرسال|نسخ|إغلاق|退出|保存|删除|发送|复制|关闭|ログアウト|削除|送信|コピー|閉じる|로그아웃|저장|삭제|복사|닫기',
);
const FOOTNOTE_MARK = /^[[(]?(\d{1,3}|[a-z]|[*†‡§]+)[\])]?$/;
const CLOSES = /close|dismiss|schließen|fermer|cerrar|fechar|закрыть|إغلاق|关闭|閉じる|닫기|^[×✕✖x]$/i;
const ARROWS = {
  previous:
    /prev|arrow.?left|left.?arrow|chevron.?left|zurück|précédent|anterior|назад|предыдущ|السابق|上一|前へ|이전|^[‹«<←❮◀◄⟨]$/i,
  next: /next|arrow.?right|right.?arrow|chevron.?right|weiter|nächste|suivant|siguiente|próximo|впер[её]д|следующ|التالي|下一|次へ|다음|^[›»>→❯▶►⟩]$/i,
};

export function isClickable(element: Element, probe: StyleProbe): boolean {
  if (element.matches(CLICKABLE)) return true;
  const parent = drawnParent(element);
  return probe.styleOf(element).cursor === 'pointer' && !(parent && probe.styleOf(parent).cursor === 'pointer');
}

/** A link to another page is worth more than a menu, unless its markup says that a script takes the click. */
export function leadsAway(element: Element): boolean {
  const link = element.closest('a[href]');
  return (
    link !== null && /^(?!#|javascript:|$)/i.test(link.getAttribute('href') ?? '') && !link.matches(TAKEN_BY_SCRIPT)
  );
}

/** Whether a switch over an element takes nothing from a reader. */
export function takesSwitch(element: Element): boolean {
  return (
    !leadsAway(element) &&
    !element.querySelector(OWN_CONTROLS) &&
    !element.matches('summary, summary *, table, thead, tbody, tr')
  );
}

/** The outermost controls at or in an element, in order. */
export function controlsIn(element: Element, probe: StyleProbe): Element[] {
  if (takesSwitch(element) && isClickable(element, probe)) return [element];
  return element.matches('a, svg') ? [] : [...element.children].flatMap((child) => controlsIn(child, probe));
}

/** The checkbox or radio button that a label works, which may be all that a page without scripts needs. */
export function ownSwitchOf(control: Element): Element | undefined {
  const input = control instanceof HTMLLabelElement ? control.control : null;
  return input?.matches('[type=checkbox i], [type=radio i]') ? input : undefined;
}

export function saysOpen(control: Element): boolean {
  const labels = labelsOf(control);
  const isMark =
    FOOTNOTE_MARK.test(labels[0] ?? '') && control.matches('sup, sup *, :has(sup), [class*=note i], [class*=ref i]');
  return (
    isMark || labels.some((label) => OPENS.test(label)) || (NAMED_AS_OPENER.test(namesOf(control)) && !saysAct(control))
  );
}

export function saysMore(control: Element): boolean {
  return labelsOf(control).some((label) => MORE.test(label));
}

export function saysAct(control: Element): boolean {
  const submits = control.matches('form button:not([type=button])');
  return (
    submits ||
    /copy|clip|theme/i.test(namesOf(control)) ||
    labelsOf(control).some((label) => label.length < 50 && ACTS.test(label))
  );
}

export function saysClose(control: Element): boolean {
  return control.matches('[data-dismiss], [data-bs-dismiss]') || says(control, CLOSES);
}

export function saysTurn(control: Element, way: keyof typeof ARROWS): boolean {
  return says(control, ARROWS[way]);
}

function says(control: Element, wording: RegExp): boolean {
  return [...labelsOf(control), namesOf(control).replace(/preview/gi, '')].some((text) => wording.test(text));
}

function labelsOf(control: Element): string[] {
  const attributes = ['value', 'aria-label', 'title'].map((name) => control.getAttribute(name));
  const texts = [control.textContent, ...attributes, control.querySelector('img')?.alt];
  return texts.map((text) => collapseSpace(text ?? '')).filter((text) => text && text.length <= LONGEST_LABEL);
}

function namesOf(control: Element): string {
  const icon = control.querySelector('i, svg');
  return [
    control.getAttribute('class'),
    control.id,
    control.getAttribute('data-slide'),
    icon?.getAttribute('class'),
  ].join(' ');
}
