/** What notices say, in the languages of most of the web. Words alone decide nothing: see `suspicions.ts`. */

/** The patterns are set apart by two or more spaces, or by lines. A tilde stands for a few words of the same sentence. */
function anyOf(patterns: TemplateStringsArray): RegExp {
  const sources = patterns.raw
    .join('')
    .trim()
    .split(/\s{2,}/);
  return new RegExp(sources.join('|').replaceAll('~', '[^.!?。\\n]{0,40}?').replaceAll("'", "['’]"), 'i');
}

const ERROR = anyOf`
  error  erreur  fehler  erro  errore  fout  błąd  chyba  hiba  eroare  fel  fejl  feil  virhe  hata  lỗi
  ошибка  помилка  σφάλμα  خطأ  خطا  שגיאה  错误  錯誤  エラー  오류  에러
`.source;

/** A whole clause, such as "404" or "Fehler 503". */
export const STATUS = new RegExp(
  String.raw`^(404|(http|${ERROR}) ?(40[0-4]|410|429|50[0-4])|(40[0-4]|410|429|50[0-4]) ?(${ERROR}))$`,
  'i',
);

export const FAULT = anyOf`
  \b(page|file|article|post|content|url)\b~(not|n't|cannot|no longer) (be )?(found|exists?|available)
  (we )?(can't|cannot|couldn't|could not) find (that|this|the) page( you.*for)?  ^(404 |object )?not found$
  ^nothing found$  ^something went wrong$
  (internal server|^server|^runtime) error  bad gateway  gateway time-?out  service (temporarily )?unavailable  ^403 forbidden$
  ^access denied$  too many requests  error establishing a database connection  database (connection )?error
  seite~(nicht gefunden|existiert nicht|nicht (mehr )?verfügbar)  interner serverfehler  zugriff verweigert
  página~no (encontrada|existe|se (ha )?encontr\S+|está disponible)  no (se |se ha |hemos )?encontr\S+ la página
  error interno del servidor  acceso denegado  servicio no disponible
  page~(introuvable|non trouvée|n'existe (pas|plus))  erreur interne du serveur  service~indisponible  accès refusé
  não encontramos~página  página~não (foi )?(encontrada|existe)  erro interno do servidor  serviço~indisponível  acesso negado
  страниц~(не найдена|не существует)  такой страницы нет  внутренняя ошибка сервера  сервис~недоступен  доступ запрещ[её]н
  الصفحة~غير (موجودة|متوفرة|متاحة)  (لم يتم|تعذر) العثور على الصفحة  خطأ (داخلي )?في الخادم
  (お探しの)?ページ~(見つかりません|存在しません)(でした)?  サーバーエラー
  페이지~(찾을 수 없|존재하지 않)\S*  서버 오류
  (页面|頁面|网页|網頁)~(不存在|未找到|找不到)  (找不到|未找到)~(页面|頁面|网页|網頁)  服务器(内部)?错误  (内容|文章)~(删除|不存在)
  pagina~(non trovata|non esiste|niet gevonden|bestaat niet|nu a fost găsită)  nie znaleziono strony
  strona~(nie istnieje|nie została znaleziona)  stránka~(nenalezena|nebyla nalezena)  oldal nem található
  sidan~(hittades inte|inte hittas|finns inte)  siden~(ikke fundet|ikke funnet)  sivua ei löy\S+  sayfa bulunamadı
  сторінку не знайдено  σελίδα δεν βρέθηκε  (הדף|העמוד) לא נמצא  صفحه~(پیدا|یافت) نشد  halaman tidak ditemukan
  không tìm thấy trang  ไม่พบหน้า\S*  (पृष्ठ|पेज) नहीं मिला
`;

/** Bicycles and swimming pools have it too. */
export const MAINTENANCE = anyOf`
  ((down|closed|offline) for |under(going)? |scheduled |en |em |in )?(maintenance|mantenimiento|manutenção|manutenzione)( mode)?
  (upgrading|updating) our  (scheduled|planned) downtime  wartung(sarbeiten|smodus)?  (ведутся )?техническ\S+ (работ|обслуживани)\S*  технічні роботи  (تحت |قيد )?(ال)?صيانة
  メンテナンス(中(です)?|のお知らせ)?  (시스템 |서버 |서비스 )?점검( ?중(입니다)?| 안내)?  (系统|系統|正在)?(维护|維護)中?
  onderhoud  przerwa techniczna  prace (techniczne|konserwacyjne)  údržb\S+  karbantartás  mentenanță  underhåll\S*
  vedlikehold  vedligeholdelse  huolto(katko|tila)\S*  bakım(da| çalışması| modu)\S*  συντήρηση  תחזוקה  pemeliharaan
  bảo trì  ปิดปรับปรุง  रखरखाव
`;

export const SITE = anyOf`
  \b(web ?)?(site|sitio|sito|seite)\b  \bserv(er|eur|idor)  сайт  сервер  موقع  サイト  サーバ  사이트  서버  서비스  网站  網站  服务器
  stron[ay]  serwis  \bwebu?\b  webbplats  nettsted  sivusto  \bsitemiz  \bsitus  ιστότοπ  אתר  เว็บไซต์  साइट
`;

export const BACK_SOON = anyOf`
  \bback (soon|shortly|online|in a)  right back  (check back|try again)  (bald|in kürze|gleich) (wieder|zurück)  später
  volve(re)?mos  más tarde  bientôt  plus tard  volta(re)?mos  mais tarde  скоро  позже  سنعود  لاحق  しばらく  잠시  稍后  稍後
  torneremo  più tardi  (snel|zo) (weer )?terug  wkrótce  wracamy  brzy  snart  palaamme  yakında  segera  quay lại
`;

export const CHALLENGE = anyOf`
  (verify|verifying|confirm|prove|making sure)~you('re| are) (a |not a )?(human|robot|bot)  are you (a )?(human|robot)
  (checking|verifying) your browser( before accessing)?  think you (are|were) a bot  安全验证  unusual traffic from your  human verification
  dass sie (ein mensch|kein roboter) sind  que (usted )?(eres|es) (un )?(ser )?humano  que no (eres|es) un robot
  que vous (êtes (un )?humain|n'êtes pas un robot)  que (você )?(é humano|não é um robô)  что вы (не робот|человек)
  request is being verified  проверка (вашего )?браузера  أنك (إنسان|لست (روبوت|برنامج روبوت))  (人間である|ロボットではない)ことを確認\S*
  (사람인지|로봇이 아님을|로봇이 아닌지) 확인\S*  人机验证  (验证|确认)您(是否)?是真人  di (non essere un robot|essere umano)
  dat (je|u) (een mens|geen robot) bent  że (nie jesteś robotem|jesteś człowiekiem)  (robot olmadığınızı|insan olduğunuzu)
`;

export const PARKED = anyOf`
  (this|the) domain~(for sale|has expired|is parked|registration has expired)  buy this domain  domain (is )?(for sale|parked|expired)
  parked domain( name)?
  domain~(zum verkauf|zu verkaufen|geparkt|kaufen)  dominio~(en venta|a la venta|ha expirado|ha caducado|in vendita)
  domaine~(à vendre|en vente|a expiré)  domínio~(à venda|expirou)  домен~(прода[её]тся|припаркован|ист[её]к)
  срок регистрации домена ист[её]к  (النطاق|الدومين)~للبيع  ドメイン~(販売|売り出|有効期限が切れ)  도메인~(판매|만료)
  域名~(出售|转让|过期|到期)  domein~te koop  domena~na sprzedaż  doména~na prodej  domän~till salu  alan adı~satılık
`;

export const DOMAIN = anyOf`
  dom[aeéäí]+i?n  домен  النطاق  ドメイン  販売用  도메인  域名  alan adı  tên miền
`;

export const PAYWALL = anyOf`
  subscribe~to (continue|keep reading|unlock|read (the|this))  to (continue|keep) reading~(subscri|member)  (subscribers|members|patrons)[ -]only
  (only|exclusively|reserved) (available )?(for|to) (our |paid |paying )*(subscribers|members|patrons)  is for paid subscribers
  reached your~(article|free)~limit  (chapter|content|episode) is locked  unlock this (chapter|article|post|episode)
  (nur|exklusiv) für~abonnenten  weiterlesen mit  abonnieren~weiterzulesen  weiterzulesen~abo
  (exclusivo|solo|sólo) para suscriptores  suscr[ií]b~(seguir|continuar) leyendo  (seguir|continuar) leyendo~suscr[ií]b
  réservée? (aux|à nos) abonnés  abonnez-vous pour (lire|continuer)  exclusiv[oa] para assinantes  assine~continuar lendo
  только (для |по )?подпис(чик|к)  оформите подписку  للمشتركين فقط  حصري~للمشتركين  اشترك~(لمتابعة|لمواصلة|لقراءة)
  (有料)?会員限定  有料(会員|記事)  続きを読むには  (유료 ?회원|구독자) ?(전용|만)  (付费|订阅|开通会员)后~(阅读|查看)  仅限(订阅|付费|会员)
  riservat[oa] agli abbonati  abbonati per (continuare|leggere)  alleen voor abonnees  (tylko )?dla (prenumeratorów|subskrybentów)
  pro předplatitele  för prenumeranter  for abonnenter  (vain )?tilaajille  abonelere özel  khusus pelanggan
`;

/** A demand to sign in for the content, as opposed to the heading of a sign-in form. */
export const SIGN_IN_WALL = anyOf`
  (log|sign)(ged|ed)? ?in to (read|view|see|access) (this|the (full|rest|content|page|article|chapter))  (content|post|page|chapter) is password.protected
  (angemeldet sein|melden sie sich an|anmelden),? um~zu (lesen|sehen)  iniciar? sesión para (leer|ver)
  connect(ez-vous|er|é) pour (lire|voir|accéder à ce)  (login|logado|entre) para (ler|ver)
  (войдите|авторизуйтесь),? чтобы (про)?(читать|честь|смотреть)  الدخول (لقراءة|لعرض|لمشاهدة)
  (読む|閲覧|表示)(する)?には、?ログイン  로그인 후 (열람|읽|볼)  登录后~(阅读|查看)  accedi per (leggere|vedere)
`;
