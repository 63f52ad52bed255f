// Who is signed in.
import { get, post, proof, send } from './api.js';

const SESSION = 'console/session';

/** Has `name`, `workspaceAdmin` and `metastoreAdmin`, once signed in. */
export const me = {};

function become(user) {
  Object.assign(me, { name: user.name, workspaceAdmin: user.workspace_admin, metastoreAdmin: user.metastore_admin });
  // Reloading drops all that the pages hold of this user's.
  window.addEventListener('signedout', () => location.reload(), { once: true });
  // Another tab has signed in or out.
  window.addEventListener('storage', () => location.reload());
}

export async function resume() {
  if (!proof.get()) return false;
  try {
    become(await get(SESSION));
    return true;
  } catch (error) {
    if (error.status === 401 || error.status === 403) return false;
    throw error;
  }
}

export async function signIn(user, secret) {
  proof.set((await post(SESSION, { user, secret })).csrf);
  become(await get(SESSION));
}

export async function signOut() {
  await send('DELETE', SESSION);
  proof.clear();
  sessionStorage.clear();
  location.reload();
}
