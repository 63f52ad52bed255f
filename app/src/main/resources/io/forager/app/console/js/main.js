// Shows the sign-in or the page that the address names.
import { auditPage } from './admin/audit.js';
import { principalsPage } from './admin/principals.js';
import { secretsPage } from './admin/secrets.js';
import { catalogPage } from './catalog/page.js';
import { currentPath } from './core/routes.js';
import { resume } from './core/session.js';
import { pipelinesPage } from './pipelines/page.js';
import { shell } from './shell.js';
import { signInPage } from './sign-in.js';
import { editorPage } from './sql/page.js';
import { failure, loading } from './ui/states.js';

/** A page is given the rest of the path, and a signal that tells it when it is left. */
const SECTIONS = [
  { path: 'catalog', title: 'Catalog', icon: 'catalog', page: catalogPage },
  { path: 'sql', title: 'SQL Editor', icon: 'terminal', page: editorPage },
  { path: 'pipelines', title: 'Jobs & Pipelines', icon: 'pipeline', page: pipelinesPage },
  { path: 'principals', title: 'Principals', icon: 'group', page: principalsPage, heading: 'Governance' },
  { path: 'secrets', title: 'Secrets', icon: 'key', page: secretsPage },
  { path: 'audit', title: 'Audit', icon: 'shield', page: auditPage },
];

const app = document.getElementById('app');

function start() {
  const frame = shell(SECTIONS);
  let visit = new AbortController();
  const show = () => {
    visit.abort();
    visit = new AbortController();
    document.querySelectorAll('dialog').forEach((dialog) => dialog.close());
    const [first, ...rest] = currentPath();
    const section = SECTIONS.find((each) => each.path === first) ?? SECTIONS[0];
    document.title = `${section.title} · Forager`;
    frame.show(section, loading(() => section.page(rest, visit.signal)));
  };
  app.replaceChildren(frame.element);
  window.addEventListener('hashchange', show);
  show();
}

try {
  if (await resume()) {
    start();
  } else {
    app.replaceChildren(signInPage(start));
    app.querySelector('input').focus();
  }
} catch (error) {
  app.replaceChildren(failure(error));
}
