// This tab's SQL session on the server, which keeps what USE, SET and BEGIN have done.
import { post, request, send } from '../core/api.js';

const GONE = 410;

export function editorSession() {
  let opening;

  function opened() {
    opening ??= post('console/sql/open').catch((error) => {
      opening = undefined;
      throw error;
    });
    return opening;
  }

  const call = async (route, body) => request('POST', `console/sql/${route}`, { ...(await opened()), ...body });

  /** The user is told once that the session has ended, and the next statement starts another. */
  const execute = (route, statement) => call(route, statement).catch((error) => {
    if (error.status === GONE) opening = undefined;
    throw error;
  });

  window.addEventListener('pagehide', () =>
    opening?.then((editor) => send('POST', 'console/sql/close', editor, { keepalive: true })).catch(() => {}));
  return {
    split: async (text) => (await post('console/sql/split', { text })).statements,
    run: async (statement) => (await execute('run', statement)).json(),
    csv: async (statement) => (await execute('csv', statement)).blob(),
    complete: async (text, cursor) => (await call('complete', { text, cursor })).json(),
    cancel: () => call('cancel'),
  };
}
