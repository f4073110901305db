import { makeElement } from '../make-element.ts';
import { proseLength } from './prose.ts';

const ROLE = /^(user|human|you|assistant|bot|ai|model|agent)$/i;
const ROLE_ATTRIBUTE = /^data-(.+-)?(role|author|sender|speaker|turn|from)$/;
const TURN = /^(message|msg|turn|bubble|query|response|chat)$/i;

/**
 * The turns of a chat with an AI, each now headed by who speaks. A chat shows that by colour and side alone, and has it
 * in an attribute or a class. Nothing for a page that is not mostly a chat.
 */
export function labelledChatTurns(document: Document): Element[] {
  const marked = [...document.body.querySelectorAll('*')].filter(roleOf);
  const turns = marked.filter((turn) => !marked.some((other) => other !== turn && other.contains(turn)));
  const said = turns.reduce((sum, turn) => sum + proseLength(turn), 0);
  if (new Set(turns.map(roleOf)).size < 2 || said * 2 < proseLength(document.body)) return [];
  for (const turn of turns) {
    const role = roleOf(turn) ?? '';
    const speaker = role === 'ai' ? 'AI' : role.charAt(0).toUpperCase() + role.slice(1);
    turn.prepend(makeElement(document, 'p', {}, makeElement(document, 'strong', {}, speaker)));
  }
  return turns;
}

function roleOf(element: Element): string | undefined {
  for (const name of element.getAttributeNames()) {
    const value = ROLE_ATTRIBUTE.test(name) ? (element.getAttribute(name) ?? '') : '';
    if (ROLE.test(value)) return value.toLowerCase();
  }
  const names = `${element.localName} ${element.getAttribute('class')} ${element.getAttribute('data-testid')}`;
  if (!/user|human|assistant|bot\b|\bai\b|model/i.test(names)) return undefined;
  const words = names.split(/[\s_-]+/);
  return words.some((word) => TURN.test(word)) ? words.find((word) => ROLE.test(word))?.toLowerCase() : undefined;
}
