// The SQL editor. It is made once, so a statement goes on while other pages are looked at.
import { fill, h } from '../core/dom.js';
import { count } from '../core/format.js';
import { go } from '../core/routes.js';
import { me } from '../core/session.js';
import { button } from '../ui/controls.js';
import { badge, named, pageHeader } from '../ui/layout.js';
import { empty, failure, spinner } from '../ui/states.js';
import { codeEditor } from './code-editor.js';
import { addCompletion } from './completion.js';
import { editorSession } from './editor-session.js';
import { loadKeywords } from './highlight.js';
import { explained } from './plan.js';
import { resultView } from './results.js';

let page;

export async function editorPage() {
  await loadKeywords();
  page ??= build();
  setTimeout(page.focus);
  return page.element;
}

/** Adds a statement under what the editor holds, and selects it. */
export async function openInEditor(text) {
  await editorPage();
  page.append(text);
  go('sql');
}

function build() {
  const draftKey = `forager.draft.${me.name}`;
  const session = editorSession();
  const editor = codeEditor('SQL', sessionStorage.getItem(draftKey) ?? '');
  const { area } = editor;
  const context = h('div.context');
  const output = h('section.output', { 'aria-label': 'Output' },
    empty('terminal', 'Nothing has run yet', 'Ctrl+Enter runs the selection, or else everything. Ctrl+Space completes a name.'));
  const runButton = button('Run', () => perform(runAll), { icon: 'play', kind: 'primary', title: 'Ctrl+Enter' });
  const explainButton = button('Explain', () => perform(explainLast), { icon: 'pipeline' });
  const cancelButton = button('Cancel', cancel, { icon: 'stop', disabled: true });
  let running = false;
  let cancelled = false;

  function cancel() {
    cancelled = true;
    return session.cancel();
  }

  /** The selection, placed where it stands in the editor, so that errors name the right line. */
  function script() {
    const { value, selectionStart: start, selectionEnd: end } = area;
    return start === end ? value : value.slice(0, start).replace(/[^\n]/g, ' ') + value.slice(start, end);
  }

  function setRunning(now) {
    running = now;
    runButton.disabled = explainButton.disabled = now;
    cancelButton.disabled = !now;
  }

  async function perform(work) {
    if (running) return;
    cancelled = false;
    setRunning(true);
    fill(output, spinner('Running…'));
    try {
      const statements = await session.split(script());
      fill(output, statements.length > 0 ? await work(statements) : empty('terminal', 'There is no statement to run'));
    } catch (error) {
      fill(output, failure(error));
    }
    setRunning(false);
  }

  async function runAll(statements) {
    let result;
    for (const [index, statement] of statements.entries()) {
      if (index > 0) fill(output, spinner(`Running statement ${index + 1} of ${statements.length}…`));
      try {
        if (cancelled) throw new Error('The statement was cancelled');
        result = await session.run(statement);
      } catch (error) {
        throw index > 0 ? new Error(`${error.message}\n\n${count(index, 'statement')} before this one ran.`) : error;
      }
      fill(context, result.in_transaction && badge('In a transaction'), named('schema', result.database));
    }
    return resultView(session, statements.at(-1), result);
  }

  async function explainLast(statements) {
    const statement = explained(statements.at(-1), false);
    return resultView(session, statement, await session.run(statement));
  }

  addCompletion(editor, async (text, cursor) => (running ? null : session.complete(text, cursor)));
  area.placeholder = 'SELECT …';
  area.addEventListener('input', () => sessionStorage.setItem(draftKey, area.value));
  area.addEventListener('keydown', (event) => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      perform(runAll);
    }
  });

  return {
    element: h('div.page.sql-page',
      pageHeader({ title: 'SQL Editor', beside: context, actions: [cancelButton, explainButton, runButton] }),
      editor.element,
      output),
    focus: () => area.focus(),
    append(text) {
      const kept = area.value.trimEnd();
      const before = kept && `${kept}${kept.endsWith(';') ? '' : ';'}\n\n`;
      area.value = before + text;
      area.dispatchEvent(new Event('input'));
      area.setSelectionRange(before ? before.length : area.value.length, area.value.length);
    },
  };
}
