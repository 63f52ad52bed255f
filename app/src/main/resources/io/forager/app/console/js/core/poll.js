// Keeps a page current.
const RETRY_MILLIS = 5000;

/**
 * Calls `onChange` with what `load` gives, now and whenever that differs, until the signal aborts.
 * The first failure is thrown, and later ones go to `onFailure`. Gives a function that looks again at once.
 */
export async function poll(signal, load, pauseAfter, onChange, onFailure = () => {}) {
  let last;
  let timer;
  let turn = 0;

  function accept(value) {
    if (signal.aborted) return;
    const text = JSON.stringify(value);
    if (text !== last) onChange(value);
    last = text;
    timer = setTimeout(look, pauseAfter(value));
  }

  async function look() {
    clearTimeout(timer);
    if (signal.aborted) return;
    const mine = ++turn;
    try {
      const value = await load();
      if (mine === turn) accept(value);
    } catch (error) {
      if (mine !== turn) return;
      last = undefined;
      onFailure(error);
      timer = setTimeout(look, RETRY_MILLIS);
    }
  }

  accept(await load());
  return look;
}
