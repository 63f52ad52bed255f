// The navigation around every page.
import { h } from './core/dom.js';
import { href } from './core/routes.js';
import { me, signOut } from './core/session.js';
import { iconButton } from './ui/controls.js';
import { icon } from './ui/icons.js';

export function brand() {
  return h('div.brand', h('img', { src: 'console/files/logo.svg', alt: '' }), h('span', 'Forager'));
}

function role() {
  if (me.workspaceAdmin && me.metastoreAdmin) return 'Administrator';
  if (me.workspaceAdmin) return 'Workspace admin';
  return me.metastoreAdmin ? 'Metastore admin' : 'Signed in';
}

export function shell(sections) {
  const main = h('main', { tabindex: -1 });
  const links = sections.map((section) =>
    h('a', { href: href(section.path), title: section.title }, icon(section.icon), h('span', section.title)));
  const element = h('div.shell',
    h('button.skip', { type: 'button', onclick: () => main.focus() }, 'Skip to the page'),
    h('header.sidebar',
      brand(),
      h('nav', { 'aria-label': 'Sections' },
        sections.map((section, index) => [section.heading && h('div.nav-heading', section.heading), links[index]])),
      h('div.account',
        h('div.avatar', { 'aria-hidden': 'true' }, [...me.name][0].toUpperCase()),
        h('div.who', h('strong', { title: me.name }, me.name), h('small', role())),
        iconButton('exit', 'Sign out', signOut))),
    main);
  return {
    element,
    show(current, page) {
      links.forEach((link, index) => link.setAttribute('aria-current', sections[index] === current ? 'page' : 'false'));
      main.replaceChildren(page);
    },
  };
}
