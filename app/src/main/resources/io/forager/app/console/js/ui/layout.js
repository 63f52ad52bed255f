// The parts that pages are put together from.
import { h } from '../core/dom.js';
import { words } from '../core/format.js';
import { icon } from './icons.js';

const TONES = {
  good: ['COMPLETED', 'ALLOWED', 'ACTIVE'],
  bad: ['FAILED', 'DENIED', 'ERROR'],
  warn: ['WARN', 'SKIPPED', 'CANCELED', 'STOPPING', 'DISABLED'],
  busy: ['RUNNING', 'QUEUED', 'INITIALIZING', 'SETTING_UP_TABLES'],
};

export const tone = (state) => Object.keys(TONES).find((each) => TONES[each].includes(state)) ?? 'plain';

export const status = (state) => h('span.badge.status', { class: tone(state) }, words(state));

export const badge = (text) => h('span.badge', text);

export const named = (iconName, name) => h('span.named', icon(iconName), h('span', name));

/** `trail` holds pairs of a text and its address. */
export function pageHeader({ title, icon: iconName, trail = [], beside, text, actions }) {
  return h('div.page-header',
    h('div.page-title',
      trail.length > 0 && h('nav.trail', { 'aria-label': 'Breadcrumb' },
        trail.map(([name, href]) => [h('a', { href }, name), icon('chevron')])),
      h('div.title-line', iconName && h('span.title-icon', icon(iconName)), h('h1', title), beside),
      text ? h('p', text) : null),
    h('div.actions', actions));
}

/** Pairs of a name and a value, less those that have none. */
export function facts(pairs) {
  return h('dl.facts', pairs.filter(([, value]) => value).map(([name, value]) => h('div', h('dt', name), h('dd', value))));
}

export const toolbar = (...items) => h('div.toolbar', items);
