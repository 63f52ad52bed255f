// A plain text area over a coloured copy of its text, so that undo, paste and screen readers work.
import { fill, h } from '../core/dom.js';
import { highlight } from './highlight.js';

export function codeEditor(label, text) {
  const colours = h('pre', { 'aria-hidden': 'true' });
  const gutter = h('pre.gutter', { 'aria-hidden': 'true' });
  const area = h('textarea', {
    'aria-label': label, spellcheck: 'false', autocapitalize: 'none', autocomplete: 'off', wrap: 'off', oninput: paint, onscroll: follow,
  });
  const surface = h('div.surface', colours, area);

  function paint() {
    fill(colours, highlight(`${area.value}\n`));
    gutter.textContent = area.value.split('\n').map((line, index) => index + 1).join('\n');
    follow();
  }

  function follow() {
    colours.style.translate = `${-area.scrollLeft}px ${-area.scrollTop}px`;
    gutter.style.translate = `0 ${-area.scrollTop}px`;
  }

  area.value = text;
  paint();
  return {
    element: h('div.code-editor', gutter, surface),
    area,

    replace(start, end, replacement) {
      area.focus();
      area.setSelectionRange(start, end);
      // Only this command keeps the browser's undo history.
      if (!document.execCommand('insertText', false, replacement)) {
        area.setRangeText(replacement, start, end, 'end');
        area.dispatchEvent(new Event('input'));
      }
    },

    /** Where on the screen the line under a position begins. */
    below(position) {
      const marker = h('span', ' ');
      const copy = h('pre', { style: { translate: colours.style.translate } }, area.value.slice(0, position), marker);
      surface.append(copy);
      const { left, bottom } = marker.getBoundingClientRect();
      copy.remove();
      return { left, top: bottom };
    },
  };
}
