/** What forms call their secret fields, in the interface's languages. Names are read with spaces between their words. */
const anyOf = (...lists: string[]): RegExp => new RegExp(lists.join('|'), 'i');

export const CARD_OR_CODE = anyOf(
  String.raw`\b(cvv2?|cvc2?|csc|cvn|cid|blik|digit code|t?otp|2 ?fa|mfa|tan|cc ?(num|number))\b`,
  '(security|verification|verify|auth|authentication|authenticator|sms|card|recovery|backup|login|access) ?code',
  String.raw`one ?time ?(code|pass|pin)|two ?factor|card ?(number|num|no|verification)\b|credit ?card`,
  'kartennummer|prüf(nummer|ziffer)|(sicherheits|bestätigungs|einmal)code',
  'numéro de carte|cryptogramme|code de (sécurité|vérification)|codice di (sicurezza|verifica)',
  'número d[eo] (la )?(tarjeta|cartão)|código de (segur|verifica)',
  'номер карты|код (подтверждения|безопасности|из смс)',
  'رقم البطاقة|رمز (التحقق|الأمان)',
  '卡号|验证码|安全码|カード番号|(セキュリティ|確認|認証)コード',
  '카드 ?번호|인증 ?번호|보안 ?코드',
);

export const ACCOUNT = anyOf(
  String.raw`\biban\b|(account|acct) ?(number|num|no)\b|bank ?account`,
  'kontonummer|numéro de compte|número d[ae] (cuenta|conta)',
  'номер сч[её]та|رقم الحساب|银行账号|口座番号|계좌 ?번호',
);
