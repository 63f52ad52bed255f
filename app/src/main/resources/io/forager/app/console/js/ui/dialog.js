import { h, newId } from '../core/dom.js';
import { button, form, iconButton, submitButton } from './controls.js';

function open(title, content) {
  const heading = h('h2', { id: newId() }, title);
  const element = h('dialog', { 'aria-labelledby': heading.id, onclose: () => element.remove() });
  const close = () => element.close();
  element.append(h('header', heading, iconButton('close', 'Close', close)), content(close));
  document.body.append(element);
  element.showModal();
  element.querySelector('input, select, textarea')?.focus();
}

/** A modal form, which closes once `submit` has succeeded. */
export function formDialog({ title, fields, action, kind, submit }) {
  open(title, (close) =>
    form(async () => {
      await submit();
      close();
    }, fields, [button('Cancel', close), submitButton(action, kind)]));
}

export function confirmDialog(title, consequence, action, submit) {
  formDialog({ title, fields: h('p', consequence), action, kind: 'danger', submit });
}

export function infoDialog(title, content) {
  open(title, (close) => h('div.form', content, h('div.form-buttons', button('Done', close, { kind: 'primary' }))));
}
