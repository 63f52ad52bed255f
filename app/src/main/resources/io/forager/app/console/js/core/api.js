// Calls the server. Paths are relative, so that a proxy may serve the console under a prefix.
const PROOF_HEADER = 'X-Forager-Csrf';
const PROOF_KEY = 'forager.csrf';

/** The cookie counts only together with this value, which no other origin can read. */
export const proof = {
  get: () => localStorage.getItem(PROOF_KEY),
  set: (value) => localStorage.setItem(PROOF_KEY, value),
  clear: () => localStorage.removeItem(PROOF_KEY),
};

export class ApiError extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** A template tag that keeps each value within one segment of the path. */
export const path = (texts, ...values) => String.raw(texts, ...values.map(encodeURIComponent));

/** Gives the response of a call that succeeded. A 401 fires the window's `signedout` event. */
export async function request(method, url, body, options = {}) {
  const response = await fetch(url, {
    method,
    headers: { [PROOF_HEADER]: proof.get() ?? 'none', ...(body && { 'Content-Type': 'application/json' }) },
    body: body && JSON.stringify(body),
    ...options,
  }).catch(() => {
    throw new ApiError(0, 'The server does not answer.');
  });
  if (response.ok) return response;
  if (response.status === 401) window.dispatchEvent(new Event('signedout'));
  const problem = await response.json().catch(() => ({}));
  throw new ApiError(response.status, problem.message ?? problem.detail ?? `The server answered ${response.status}.`);
}

export async function send(method, url, body, options) {
  const text = await (await request(method, url, body, options)).text();
  return text ? JSON.parse(text) : {};
}

export function get(url, query = {}) {
  const given = new URLSearchParams(Object.entries(query).filter(([, value]) => value !== undefined)).toString();
  return send('GET', given ? `${url}?${given}` : url);
}

export const post = (url, body = {}) => send('POST', url, body);
