// The list of names under the caret.
import { fill, h, newId } from '../core/dom.js';

const PAUSE_MILLIS = 120;
const STEPS = { ArrowDown: 1, ArrowUp: -1 };

/** `lookUp(text, cursor)` gives the `start` of the word at the cursor, and `offers` to replace it. */
export function addCompletion(editor, lookUp) {
  const { area } = editor;
  const list = h('ul.completions', { id: newId(), role: 'listbox', 'aria-label': 'Completions', hidden: true });
  let found = { start: 0, offers: [] };
  let active = -1;
  let turn = 0;
  let timer;

  function close() {
    clearTimeout(timer);
    turn++;
    list.hidden = true;
    area.removeAttribute('aria-activedescendant');
  }

  function activate(index) {
    active = index;
    [...list.children].forEach((item, position) => item.setAttribute('aria-selected', position === index));
    if (index < 0) return;
    list.children[index].scrollIntoView({ block: 'nearest' });
    area.setAttribute('aria-activedescendant', list.children[index].id);
  }

  function accept(index) {
    const offer = found.offers[index];
    editor.replace(found.start, area.selectionStart, offer);
    if (!offer.endsWith('.')) close();
  }

  /** A list that nobody asked for starts with no choice, so that Enter still ends the line. */
  async function open(wasAsked) {
    close();
    const mine = turn;
    const answer = await lookUp(area.value, area.selectionStart).catch(() => null);
    if (mine !== turn || !answer?.offers.length) return;
    found = answer;
    const typed = area.value.slice(found.start, area.selectionStart);
    const qualifier = typed.lastIndexOf('.') + 1;
    if (!wasAsked && found.offers.some((offer) => offer.toLowerCase() === typed.toLowerCase())) return;
    fill(list, found.offers.map((offer, index) =>
      h('li', { id: newId(), role: 'option', onclick: () => accept(index) }, offer.slice(qualifier))));
    const { left, top } = editor.below(found.start + qualifier);
    Object.assign(list.style, { left: `${left}px`, top: `${top}px` });
    list.hidden = false;
    activate(wasAsked ? 0 : -1);
  }

  function onKey(event) {
    const plain = !event.ctrlKey && !event.metaKey && !event.shiftKey;
    if (event.ctrlKey && event.key === ' ') {
      open(true);
    } else if (!list.hidden && plain && STEPS[event.key]) {
      activate(Math.min(found.offers.length - 1, Math.max(0, active + STEPS[event.key])));
    } else if (!list.hidden && plain && (event.key === 'Tab' || (event.key === 'Enter' && active >= 0))) {
      accept(Math.max(0, active));
    } else {
      close();
      return;
    }
    event.preventDefault();
  }

  area.setAttribute('aria-autocomplete', 'list');
  area.setAttribute('aria-controls', list.id);
  area.addEventListener('keydown', onKey);
  area.addEventListener('input', () => {
    close();
    const before = area.value.slice(Math.max(0, area.selectionStart - 2), area.selectionStart);
    if (/[A-Za-z_]\w$|[A-Za-z_`]\.$|\.\w$/.test(before)) timer = setTimeout(open, PAUSE_MILLIS, false);
  });
  ['blur', 'mousedown'].forEach((type) => area.addEventListener(type, close));
  // A click on an offer must leave the focus in the text.
  list.addEventListener('mousedown', (event) => event.preventDefault());
  editor.element.append(list);
}
