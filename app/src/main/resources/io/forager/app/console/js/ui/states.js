// What stands in for content: waiting, failure and emptiness.
import { fill, h } from '../core/dom.js';
import { icon } from './icons.js';

const TOAST_MILLIS = 5000;

export const failure = (error) => h('div.failure', { role: 'alert' }, icon('alert'), h('pre', error.message));

export const spinner = (text = 'Loading…') => h('div.waiting', h('span.spinner'), text);

export function empty(iconName, title, text, action) {
  return h('div.empty', icon(iconName), h('strong', title), text && h('p', text), action);
}

/** An element that fills itself with what `load` gives. Its `reload`, which `load` is passed, does so again. */
export function loading(load) {
  const element = h('div.contents', spinner());
  let latest = 0;
  const reload = async () => {
    const turn = ++latest;
    let content;
    try {
      content = await load(reload);
    } catch (error) {
      content = failure(error);
    }
    if (turn === latest) fill(element, content);
  };
  reload();
  return Object.assign(element, { reload });
}

export function toast(message, isFailure = false) {
  const element = h('div.toast', { class: isFailure && 'bad' }, icon(isFailure ? 'alert' : 'check'), h('span', message));
  document.getElementById('toasts').append(element);
  setTimeout(() => element.remove(), isFailure ? 2 * TOAST_MILLIS : TOAST_MILLIS);
}
