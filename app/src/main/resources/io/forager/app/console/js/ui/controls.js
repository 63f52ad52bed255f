// Buttons, fields and forms.
import { fill, h, newId } from '../core/dom.js';
import { icon } from './icons.js';
import { failure, toast } from './states.js';

/** Ignores a second press while the first is at work, and tells of a failure. */
function guarded(action) {
  let busy = false;
  return async () => {
    if (busy) return;
    busy = true;
    try {
      await action();
    } catch (error) {
      toast(error.message, true);
    } finally {
      busy = false;
    }
  };
}

/** `kind` is `primary` or `danger`. */
export function button(text, action, { icon: iconName, kind, ...attributes } = {}) {
  return h('button.button', { type: 'button', class: kind, onclick: guarded(action), ...attributes }, iconName && icon(iconName), text);
}

export function iconButton(iconName, label, action) {
  return h('button.icon-button', { type: 'button', 'aria-label': label, title: label, onclick: guarded(action) }, icon(iconName));
}

export const submitButton = (text, kind = 'primary') => h('button.button', { type: 'submit', class: kind }, text);

export const input = (attributes = {}) => h('input', { type: 'text', autocomplete: 'off', spellcheck: 'false', ...attributes });

export function searchBox(label, onInput) {
  const box = input({ type: 'search', placeholder: label, 'aria-label': label, oninput: () => onInput(box.value.trim().toLowerCase()) });
  return h('div.search', icon('search'), box);
}

/** `choices` are pairs of a value and its text. */
export function select(choices, chosen, attributes = {}) {
  return h('select', attributes, choices.map(([value, text]) => h('option', { value, selected: value === chosen }, text)));
}

/** A labelled control, or an element that holds one. */
export function field(label, content, hint) {
  const control = content.querySelector('input, textarea') ?? content;
  control.id = newId();
  const note = hint && h('small', { id: newId() }, hint);
  if (note) control.setAttribute('aria-describedby', note.id);
  return h('div.field', h('label', { for: control.id }, label), content, note);
}

/** Shows the failure of `submit` above the buttons. */
export function form(submit, fields, buttons) {
  const problem = h('div.contents');
  const run = guarded(async () => {
    fill(problem);
    element.setAttribute('aria-busy', 'true');
    try {
      await submit();
    } catch (error) {
      fill(problem, failure(error));
    }
    element.removeAttribute('aria-busy');
  });
  const onsubmit = (event) => {
    event.preventDefault();
    run();
  };
  const element = h('form.form', { onsubmit }, fields, problem, buttons && h('div.form-buttons', buttons));
  return element;
}
