import messages from '../../_locales/en/rules-file.json' with { type: 'json' };

/** Rules that cannot be read. The message is English; an interface looks `key` up in the user's language. */
export class RulesError extends Error {
  readonly key: keyof typeof messages;
  readonly values: string[];

  constructor(key: keyof typeof messages, ...values: string[]) {
    super(messages[key].replace(/\$(\d)/g, (_, place: string) => values[Number(place) - 1] ?? ''));
    this.key = key;
    this.values = values;
  }
}
