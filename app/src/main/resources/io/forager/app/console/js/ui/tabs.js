import { fill, h, newId } from '../core/dom.js';
import { loading } from './states.js';

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

/** `panels` maps each title to a function that loads its content, as `loading` takes it. */
export function tabs(panels, { first, extra } = {}) {
  const titles = Object.keys(panels);
  const panel = h('div.tab-panel', { role: 'tabpanel' });
  const buttons = titles.map((title) => h('button', { type: 'button', role: 'tab', id: newId(), onclick: () => choose(title) }, title));
  let chosen;

  function choose(title) {
    chosen = title;
    buttons.forEach((each, index) => {
      each.setAttribute('aria-selected', titles[index] === title);
      each.tabIndex = titles[index] === title ? 0 : -1;
    });
    panel.setAttribute('aria-labelledby', buttons[titles.indexOf(title)].id);
    fill(panel, loading(panels[title]));
  }

  function onkeydown(event) {
    if (!STEPS[event.key]) return;
    const index = (titles.indexOf(chosen) + STEPS[event.key] + titles.length) % titles.length;
    choose(titles[index]);
    buttons[index].focus();
  }

  choose(titles.includes(first) ? first : titles[0]);
  const element = h('div.tabs', h('div.tab-bar', h('div', { role: 'tablist', onkeydown }, buttons), extra), panel);
  return { element, reload: () => panel.firstChild.reload() };
}
