/** What controls say, in each of the interface's languages and in a few more. */
const anyOf = (...lists: string[]): RegExp => new RegExp(lists.join('|'), 'iu');
/** For scripts that put spaces between words. */
const whole = (list: string): string => String.raw`(?<!\p{L})(?:${list})(?!\p{L})`;

export const MORE = anyOf(
  whole('more|keep reading|continue reading|read on|(see|view|read) (all|full|the rest)'),
  whole('full (story|text|post|article|review)|mehr|weiterlesen|plus|la suite|voir tout'),
  whole('más|seguir leyendo|ver (todo|tudo)|mais|continuar lendo|di più|leggi tutto'),
  whole('meer|lees verder|więcej|devamı|mer|lisää|více|ещё|еще|подробнее|далее|полностью'),
  'المزيد|أكثر|更多|全文|もっと|続き|더 ?보기',
  String.raw`^[[(]?(…|\.\.\.)[\])]?$`,
);

export const OPENS = anyOf(
  MORE.source,
  whole('show|expand|reveal|unfold|spoilers?|details|answer|solution|hint|transcript'),
  whole(String.raw`(see|view) \d+|open|menu|navigation|replies`),
  whole('anzeigen|einblenden|aufklappen|afficher|déplier|mostrar|mostra|pokaż|rozwiń|göster'),
  whole('показать|развернуть|спойлер|скрытый текст'),
  'عرض|إظهار|展开|展開|显示|顯示|剧透|表示|詳細|ネタバレ|펼치기|자세히|스포일러',
  String.raw`^[[(]?[+＋?ⓘℹ▸▶►▾▼⌄☰][\])]?$|[?？؟]$`,
);

/** In a class or an id. */
export const NAMED_AS_OPENER = anyOf(
  'more|toggl|expand|spoiler|collaps|accordion|faq|question|reveal|unfold|disclos',
  'dropdown|burger|footnote|noteref|tooltip|trigger',
);

/** These do something else than show a part, however they stand. */
export const ACTS = anyOf(
  whole('(log|sign) ?(in|out|up|off)|save|delete|remove|submit|send|pay|buy|order|add|copy|print|share'),
  whole('download|upload|edit|cancel|close|transfer|confirm|ok|accept|reject|search|subscribe|follow|like'),
  whole('reply|report|next|previous|back|refresh|update|apply|reset|export|theme|dark|light'),
  whole('abmelden|anmelden|speichern|löschen|senden|kopieren|schließen'),
  whole('déconnexion|enregistrer|supprimer|envoyer|copier|fermer|payer'),
  whole('salir|guardar|eliminar|enviar|copiar|cerrar|pagar|sair|salvar|excluir|fechar'),
  whole('выйти|сохранить|удалить|отправить|закрыть|копировать'),
  'خروج|حفظ|حذف|إرسال|نسخ|إغلاق',
  '退出|保存|删除|发送|复制|关闭|ログアウト|削除|送信|コピー|閉じる',
  '로그아웃|저장|삭제|복사|닫기',
);

export const FOOTNOTE_REFERENCE = /^[[(]?(\d{1,3}|[a-z]|[*†‡§]+)[\])]?$/;

export const CLOSES = anyOf('close|dismiss|schließen|fermer|cerrar|fechar', 'закрыть|إغلاق|关闭|閉じる|닫기|^[×✕✖x]$');

export const ARROWS = {
  previous: anyOf(
    'prev|arrow.?left|left.?arrow|chevron.?left|zurück|précédent|anterior',
    'назад|предыдущ|السابق|上一|前へ|이전|^[‹«<←❮◀◄⟨]$',
  ),
  next: anyOf(
    'next|arrow.?right|right.?arrow|chevron.?right|weiter|nächste|suivant|siguiente|próximo',
    'впер[её]д|следующ|التالي|下一|次へ|다음|^[›»>→❯▶►⟩]$',
  ),
};
