/** A "PIN code" is a postcode. */
const IN_ENGLISH = String.raw`pass(w|code|phrase)|pwd|one-time-code|cc-csc|(?<![\w-])pin(?![\w-]| code)`;
const IN_LATIN_LETTERS =
  'kennwort|mot de passe|contraseña|senha|wachtwoord|lösenord|hasło|heslo|şifre|kata sandi|mật khẩu';
const IN_OTHER_SCRIPTS = 'пароль|كلمة (المرور|السر)|पासवर्ड|密码|密碼|パスワード|비밀번호';

/** What a form calls a secret, in a field's attributes and in the most used languages. */
export const PASSWORD_SIGN = new RegExp([IN_ENGLISH, IN_LATIN_LETTERS, IN_OTHER_SCRIPTS].join('|'), 'i');
