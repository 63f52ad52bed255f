// A page's address is its path after the #.
export const href = (...parts) => `#/${parts.map(encodeURIComponent).join('/')}`;

export function go(...parts) {
  if (location.hash === href(...parts)) {
    window.dispatchEvent(new HashChangeEvent('hashchange'));
  } else {
    location.hash = href(...parts);
  }
}

export function currentPath() {
  try {
    return location.hash.split('/').slice(1).filter(Boolean).map(decodeURIComponent);
  } catch {
    return [];
  }
}
